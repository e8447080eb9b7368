"""When a league's rules let a team add and drop, and how often."""

from collections.abc import Collection, Sequence
from datetime import date, timedelta
from functools import cached_property

import numpy as np

from engine.advice.league.reserve import has_begun, is_locked
from engine.advice.valuation.league_forecast import MOST_ADDS
from engine.advice.valuation.team_values import TeamValues
from engine.domain.league import Rostered
from engine.domain.league_calendar import calendar_week
from engine.domain.league_rules import INJURED


class AddWindow:
    """The turns of one period in which a new player could still play. *Turns* here count from the first of them.

    An add is taken to count against the limit of the period in which it takes effect.
    """

    def __init__(self, values: TeamValues, from_period: int = 0) -> None:
        self.values, self.league, self.rules = values, values.league, values.league.rules
        league, table, waivers = self.league, values.table, self.rules.waivers
        self.today, self.weekly = league.forecast.today, self.rules.lock.weekly or self.rules.one_game_a_week
        waits = not waivers.add_counts_today or (waivers.adds_lock_at_first_game and bool(league.teams_under_way))
        # Whether an add made now misses the turn under way.
        self.late = league.locked or (waits and not self.weekly)
        under_way = any(day <= self.today for day in table.days[league.turn :][:1])
        first = max(league.turn + (self.late and under_way), table.turns(from_period).start)
        with_games = np.flatnonzero(table.scheduled[:, first:].any(axis=0))
        self.period = int(table.period[first + with_games[0]]) if len(with_games) else 0
        whole = table.turns(self.period)
        self.first = max(first, whole.start)
        self.days = table.days[self.first : whole.stop] if len(with_games) else []
        self.turns = slice(self.first, self.first + len(self.days))
        self.adds_left = league.league.adds_left(values.team, self.period)

    @cached_property
    def adds(self) -> int:
        """To plan with. A limit for the season is spread over the periods left."""
        pace = None if self._season_left is None else 1 + self._season_left // len(self.league.periods)
        return min(one for one in (MOST_ADDS, self.adds_left, pace) if one is not None)

    @cached_property
    def spare_adds(self) -> int:
        """Those of the current period, where the next is planned and one made today would count against them."""
        if self.period == 0 or self.late or self._season_left is not None:
            return 0
        return self.league.league.adds_left(self.values.team) or 0

    def allowed(
        self, spots: Sequence[Rostered | None], newcomers: Sequence[Rostered], keep: Collection[int]
    ) -> np.ndarray:
        """[spot, newcomer, turn]: whether he may take that spot from that turn."""
        joins = [[self._day_to_join(one, turn) is not None for turn in range(len(self.days))] for one in newcomers]
        opens = [[self._opens(spot, keep, day) for day in self._usual_days] for spot in spots]
        return np.array(opens, bool)[:, None] & np.array(joins, bool).reshape(len(newcomers), len(self.days))

    def day_to_add(self, newcomer: Rostered, turn: int) -> date:
        """For an add that is `allowed`."""
        return self._day_to_join(newcomer, turn) or self._usual_days[turn]

    def could_be_today(self, newcomer: Rostered, dropped: Rostered | None) -> bool:
        """Whether an add for the first turn of a period that has not begun could be made now, at no cost in games."""
        league = self.league
        if self.today >= league.periods[self.period].first_day or self.must_claim(newcomer):
            return False
        if has_begun(self.values, newcomer) or (dropped and has_begun(self.values, dropped)):
            return False
        if dropped is None or (league.locked and dropped.slot is not None and not dropped.starting):
            return True
        in_hand = self.rules.one_game_a_week and self.period and league.score_in_hand(dropped)
        return not (league.locked or in_hand or league.table.scheduled[league.row(dropped), : self.first].any())

    def must_claim(self, newcomer: Rostered) -> bool:
        return self.rules.waivers.continuous or self._first_day_free(newcomer) > self.today

    @cached_property
    def _season_left(self) -> int | None:
        limit = self.rules.limits.adds_per_season
        return None if limit is None else max(0, limit - self.values.team.adds_this_season)

    @cached_property
    def _usual_days(self) -> list[date]:
        """[turn]: the day on which to add a free agent for it."""
        ahead = timedelta(days=not (self.rules.waivers.add_counts_today or self.weekly))
        return [max(self.today, day - ahead) for day in self.days]

    def _first_day_free(self, newcomer: Rostered) -> date:
        return self.league.league.first_day_free(newcomer.athlete_id or 0, self.league.forecast.now)

    def _day_to_join(self, newcomer: Rostered, turn: int) -> date | None:
        waivers, usual = self.rules.waivers, self._usual_days[turn]
        day = max(usual, self._first_day_free(newcomer), self.today + timedelta(days=has_begun(self.values, newcomer)))
        if waivers.continuous:
            day += timedelta(days=min(((one - day.weekday()) % 7 for one in waivers.clear_days), default=0))
        # Where one game a week counts, he can join on any day of it that leaves him a game.
        if day > usual and self.rules.one_game_a_week:
            games = self.league.game_days(self.league.row(newcomer), np.array([self.first + turn]))
            return day if day <= min(max(games, default=usual), calendar_week(usual)[1]) else None
        return day if day == usual else None

    def _opens(self, spot: Rostered | None, keep: Collection[int], day: date) -> bool:
        if spot is None:
            return True
        if spot.slot == INJURED or spot.athlete_id is None or spot.athlete_id in keep:
            return False
        return day > self.today or not is_locked(self.values, spot)
