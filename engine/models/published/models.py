"""The four published models, shown beside our projection, in DraftKings points if he plays."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd

from engine.domain.counts import stat_lines_of
from engine.domain.scoring import DRAFTKINGS
from engine.features.slate import past_slate
from engine.features.ten_games import ten_game_form, ten_game_inputs
from engine.models.base.model import Model
from engine.models.published.preparation import Preparation
from engine.models.published.regressors import Regressor, Rows, regressors
from engine.store.history import History
from engine.store.tables import SALARIES

SEASONS = 3


@dataclass(frozen=True)
class TrainingRows:
    """What the published models are trained and tuned on. Salaries are left out, because tonight's are not known."""

    form: pd.DataFrame
    inputs: pd.DataFrame
    average: np.ndarray
    points: np.ndarray

    @classmethod
    def of(cls, history: History) -> "TrainingRows":
        last = history.box.season.max()
        history = replace(history.since(last - SEASONS), salaries=SALARIES.empty())
        box, form = history.box, ten_game_form(history)
        inputs, before = ten_game_inputs(form, past_slate(history), history.players, history.salaries)
        keep = (box.played & before.owner.notna() & (box.season > last - SEASONS)).to_numpy()
        return cls(
            form,
            inputs[keep],
            before.average_when_playing.to_numpy()[keep],
            DRAFTKINGS.points(stat_lines_of(box))[keep],
        )


@dataclass(frozen=True)
class PublishedModels(Model[pd.DataFrame]):
    """From its own `inputs`, a column of points for each model; missing for a player with no past game."""

    form: pd.DataFrame
    preparation: Preparation
    models: dict[str, Regressor]

    @classmethod
    def fit(cls, history: History, settings: Mapping[str, float]) -> Self:
        past = TrainingRows.of(history)
        preparation = Preparation.screened(past.inputs, past.points)
        rows = Rows(preparation(past.inputs), past.average)
        models = {name: model.fit(rows, past.points) for name, model in regressors(settings).items()}
        return cls(past.form.drop_duplicates("owner", keep="last", ignore_index=True), preparation, models)

    @property
    def input_names(self) -> Sequence[str]:
        return [*self.preparation.inputs.index, "average_when_playing"]

    def inputs(self, slate: pd.DataFrame, bios: pd.DataFrame) -> pd.DataFrame:
        """A row for each row of `slate`, from the ten-game form that these models were saved with."""
        inputs, before = ten_game_inputs(self.form, slate, bios, SALARIES.empty())
        return inputs.assign(average_when_playing=before.average_when_playing)[list(self.input_names)]

    def _predict(self, slate: pd.DataFrame, inputs: pd.DataFrame) -> pd.DataFrame:
        rows = Rows(self.preparation(inputs), inputs.average_when_playing.to_numpy())
        points = pd.DataFrame({name: model.predict(rows) for name, model in self.models.items()}, slate.index)
        return points.clip(lower=0).where(inputs.average_when_playing.notna())

    def save(self, folder: Path) -> None:
        self.form.to_parquet(folder / "published_form.parquet")
        self.preparation.inputs.to_parquet(folder / "published_inputs.parquet")
        for model in self.models.values():
            model.save(folder)

    @classmethod
    def load(cls, folder: Path) -> Self:
        form, inputs = (pd.read_parquet(folder / f"published_{name}.parquet") for name in ("form", "inputs"))
        return cls(form, Preparation(inputs), {name: model.load(folder) for name, model in regressors().items()})
