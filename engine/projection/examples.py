"""What the player models learn from, and what each of them gives back."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from engine.features.counts import PRODUCTION, counts_of
from engine.features.decay import relevance
from engine.features.form import Form
from engine.features.inputs import slate_inputs
from engine.features.player_form import has_minutes
from engine.features.slate import Knowing, past_slate
from engine.store.history import History

# A game's weight in training halves over this many years.
RELEVANCE_YEARS = 8


@dataclass(frozen=True)
class Examples:
    """Past slates with their inputs and outcomes, row for row.

    They know in hindsight who sat hurt, so that a model learns what an absence does and not what a doubt does.
    A forecast must be made from the slate that `Fitness.foreseen` gives.
    """

    slate: pd.DataFrame
    inputs: pd.DataFrame
    started: np.ndarray
    played: np.ndarray
    # He played and his minutes are on record.
    timed: np.ndarray
    minutes: np.ndarray
    counts: np.ndarray

    @classmethod
    def of(cls, history: History, form: Form, knowing: Knowing) -> "Examples":
        slate, box = form.in_hindsight(past_slate(history, knowing)), history.box
        minutes = box.minutes.fillna(0).to_numpy(np.float32)
        started, played = box.starter.to_numpy(), box.played.to_numpy()
        return cls(slate, slate_inputs(form, slate), started, played, has_minutes(box), minutes, counts_of(box))

    def where(self, keep: pd.Series | np.ndarray) -> "Examples":
        rows = np.flatnonzero(keep)
        # An unbroken run, such as all before some day, is taken as a view: the inputs are hundreds of megabytes.
        taken = slice(rows[0], rows[-1] + 1) if len(rows) and rows[-1] - rows[0] < len(rows) else rows
        parts: dict[str, Any] = {name: getattr(part, "iloc", part)[taken] for name, part in vars(self).items()}
        return Examples(**parts)

    def __len__(self) -> int:
        return len(self.played)

    @property
    def production(self) -> np.ndarray:
        return self.counts @ PRODUCTION

    @property
    def relevance(self) -> np.ndarray:
        return relevance(self.slate.day, RELEVANCE_YEARS)


@dataclass(frozen=True)
class Expectation:
    """For each row: the chance that he plays if he dresses, and his mean minutes and counts if he plays."""

    plays: np.ndarray
    minutes: np.ndarray
    counts: np.ndarray
    # The standard deviation of his minutes.
    spread: np.ndarray

    def __getitem__(self, rows: np.ndarray | slice) -> "Expectation":
        return Expectation(**{name: part[rows] for name, part in vars(self).items()})

    @property
    def production(self) -> np.ndarray:
        return self.counts @ PRODUCTION
