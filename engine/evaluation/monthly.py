"""The bot retrains every day. A backtest has no time for that, so it brings its models up to date each month."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

import pandas as pd

from engine.features.form import Form
from engine.features.inputs import slate_inputs
from engine.projection.examples import Examples, Expectation
from engine.projection.fitness import Fitness
from engine.projection.model import PlayerModel

if TYPE_CHECKING:
    from engine.projection.network_fitting import Refresher


class MonthlyModels:
    """`opening` was fitted before the season. Each month's models know the examples of earlier months only."""

    def __init__(self, form: Form, examples: Examples, opening: PlayerModel, season: int) -> None:
        self._form, self._opening, self._season = form, opening, season
        self._examples = opening.starters.with_lineups(examples)
        self._fitted: dict[pd.Timestamp, tuple[PlayerModel, Fitness]] = {}

    def on(self, day: pd.Timestamp) -> tuple[PlayerModel, Fitness]:
        first = day.replace(day=1)
        if first not in self._fitted:
            past, model = self._examples.where(self._examples.slate.day < first), self._opening
            if past.slate.season.max() == self._season:
                model = replace(model, network=self._refresher.refreshed(past))
            self._fitted[first] = model, Fitness.fit(self._form, past.slate)
        return self._fitted[first]

    def forecasts(self, wanted: pd.Series) -> Iterator[tuple[pd.DataFrame, Expectation]]:
        """For those rows of the examples, month by month: the slate as it looked before tip-off, and its forecast."""
        hindsight = self._examples.slate[wanted]
        for _, month in hindsight.groupby(hindsight.day.dt.to_period("M")):
            model, fitness = self.on(month.day.iloc[0])
            slate = fitness.foreseen(self._form, month)
            yield slate, model.expect(slate, slate_inputs(self._form, slate))

    @cached_property
    def _refresher(self) -> "Refresher":
        from engine.projection.network_fitting import Refresher

        return Refresher(self._opening.network)
