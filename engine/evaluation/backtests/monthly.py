"""Monthly walk-forward refits. The bot retrains every day, which would be too slow in a backtest."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

import pandas as pd

from engine.core.caching import Cache
from engine.features.form import Form
from engine.features.inputs import slate_inputs
from engine.models.availability.health import HealthModel
from engine.models.player.examples import Examples, Expectation
from engine.models.player.model import PlayerModel

if TYPE_CHECKING:
    from engine.models.player.network_fitting import Refresher


class MonthlyModels:
    """`opening` was fitted before the season. Each month's models are updated on earlier months' examples only."""

    def __init__(self, form: Form, examples: Examples, opening: PlayerModel, season: int) -> None:
        self._form, self._opening, self._season = form, opening, season
        self._examples = opening.starters.with_lineups(examples)
        self._fitted: Cache[pd.Timestamp, tuple[PlayerModel, HealthModel]] = Cache(12)

    def on(self, day: pd.Timestamp) -> tuple[PlayerModel, HealthModel]:
        first = day.replace(day=1)
        return self._fitted.get_or_make(first, lambda: self._fit(first))

    def _fit(self, before: pd.Timestamp) -> tuple[PlayerModel, HealthModel]:
        past, model = self._examples.where(self._examples.slate.day < before), self._opening
        if past.slate.season.max() == self._season:
            model = replace(model, network=self._refresher.refreshed(past))
        return model, HealthModel.fit(self._form, past.slate)

    def forecasts(self, wanted: pd.Series) -> Iterator[tuple[pd.DataFrame, Expectation]]:
        """For those rows of the examples, month by month: the slate as it looked before tip-off, and its forecast."""
        hindsight = self._examples.slate[wanted]
        for _, month in hindsight.groupby(hindsight.day.dt.to_period("M")):
            model, health_model = self.on(month.day.iloc[0])
            slate = health_model.before_tip_off(self._form, month)
            yield slate, model.predict(slate, slate_inputs(self._form, slate))

    @cached_property
    def _refresher(self) -> "Refresher":
        from engine.models.player.network_fitting import Refresher

        return Refresher(self._opening.network)
