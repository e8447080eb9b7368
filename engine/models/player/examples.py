"""The player models' training data, and the type of their predictions."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from engine.domain.counts import FANTASY_WEIGHTS, counts_of
from engine.features.decay import recency_weights
from engine.features.form import Form
from engine.features.inputs import slate_inputs
from engine.features.player_form import has_minutes
from engine.features.slate import Knowing, past_slate
from engine.store.history import History

# A game's weight in training halves over this many years.
HALF_LIFE_YEARS = 8


@dataclass(frozen=True)
class Examples:
    """Past slates with their inputs and outcomes, row for row. `counts` is [row, count]; the other arrays are [row].

    Availability is in hindsight (0 for those who sat hurt), so that a model learns the effect of a real absence and not
    of an uncertain one. A forecast must be made from the slate that `HealthModel.before_tip_off` gives.
    """

    slate: pd.DataFrame
    inputs: pd.DataFrame
    started: np.ndarray
    played: np.ndarray
    # He played and his minutes are on record.
    minutes_known: np.ndarray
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
        # Contiguous rows, such as all before some day, are taken as a view: the inputs are hundreds of megabytes.
        taken = slice(rows[0], rows[-1] + 1) if len(rows) and rows[-1] - rows[0] < len(rows) else rows
        parts: dict[str, Any] = {name: getattr(part, "iloc", part)[taken] for name, part in vars(self).items()}
        return Examples(**parts)

    def __len__(self) -> int:
        return len(self.played)

    @property
    def fantasy_points(self) -> np.ndarray:
        return self.counts @ FANTASY_WEIGHTS

    @property
    def sample_weight(self) -> np.ndarray:
        return recency_weights(self.slate.day, HALF_LIFE_YEARS)


@dataclass(frozen=True)
class Expectation:
    """For each row: the chance that he plays if he dresses, and his mean minutes and counts if he plays.

    `counts` is [row, count], in the order of COUNTS; the other arrays are [row].
    """

    plays: np.ndarray
    minutes: np.ndarray
    counts: np.ndarray
    # The standard deviation of his minutes.
    minutes_std: np.ndarray

    def __getitem__(self, rows: np.ndarray | slice) -> "Expectation":
        return Expectation(**{name: part[rows] for name, part in vars(self).items()})

    @property
    def fantasy_points(self) -> np.ndarray:
        return self.counts @ FANTASY_WEIGHTS
