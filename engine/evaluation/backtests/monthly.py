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
from engine.models.availability.next_game import AvailabilityModel
from engine.models.player.examples import Examples, Expectation
from engine.models.player.model import PlayerModel

if TYPE_CHECKING:
    from engine.models.player.network_fitting import Refresher


def month_of(days: pd.Series) -> pd.Series:
    """The first day of each one's month."""
    return days.dt.to_period("M").dt.start_time


class MonthlyModels:
    """`opening` was fitted before the season. Each month's models are updated on earlier months' examples only."""

    def __init__(self, form: Form, examples: Examples, opening: PlayerModel, season: int) -> None:
        self._form, self._opening, self._season = form, opening, season
        self._examples = opening.starters.with_lineups(examples)
        self._players: Cache[pd.Timestamp, PlayerModel] = Cache(12)

    def player_model(self, month: pd.Timestamp) -> PlayerModel:
        """For the month that begins on that day."""

        def refreshed() -> PlayerModel:
            past = self._examples.where(self._examples.slate.day < month)
            if past.slate.season.max() < self._season:
                return self._opening
            return replace(self._opening, network=self._refresher.refreshed(past))

        return self._players.get_or_make(month, refreshed)

    def live_models(self, month: pd.Timestamp, listings: pd.DataFrame) -> tuple[object, ...]:
        """The models of the live path that the season so far changes. `listings` is `History.listings`."""
        past = self._examples.slate[self._examples.slate.day < month]
        if past.season.max() < self._season:
            return ()
        return self.player_model(month), AvailabilityModel.fit(listings, self._form, past)

    def forecasts(self, wanted: pd.Series) -> Iterator[tuple[pd.DataFrame, Expectation]]:
        """For those rows of the examples, month by month: the slate as it looked before tip-off, and its forecast."""
        hindsight = self._examples.slate[wanted]
        past = self._examples.slate
        for month, rows in hindsight.groupby(month_of(hindsight.day)):
            slate = HealthModel.fit(self._form, past[past.day < month]).before_tip_off(self._form, rows)
            yield slate, self.player_model(month).predict(slate, slate_inputs(self._form, slate))

    @cached_property
    def _refresher(self) -> "Refresher":
        from engine.models.player.network_fitting import Refresher

        return Refresher(self._opening.network)
