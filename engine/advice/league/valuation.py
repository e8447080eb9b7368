"""What players and rosters are worth under a league's rules, counting only games that there is room to start."""

from collections.abc import Collection, Sequence
from datetime import UTC, date, datetime, timedelta
from functools import cached_property

import numpy as np

from engine.core.caching import Cache
from engine.domain.league import League, Rostered
from engine.domain.league_calendar import calendar_week
from engine.domain.league_rules import TAXI, Category, Format, Lock, points_scoring
from engine.domain.scoring import DRAFTKINGS, Scoring
from engine.domain.slots import fill_slots
from engine.forecast.current import Forecast
from engine.forecast.projection_table import ProjectionTable
from engine.forecast.rest_of_season import RestOfSeason, still_to_start

# Category values are measured against this many of the best players.
DRAFTED = 156
# Draws are sorted from worst game to best, so every 20th makes a small stratified sample.
_SAMPLE = slice(10, None, 20)


def item_measure(item: str) -> Scoring:
    return points_scoring(item, {item: 1})


def category_values(projections: ProjectionTable, categories: Sequence[Category]) -> np.ndarray:
    """[row, category]: a game's worth, in standard deviations among drafted players.

    A percentage is worth the makes beyond what a drafted player would get from the same attempts.
    """
    drafted = drafted_rows(projections)
    columns = []
    for category in categories:
        parts = [projections.means(item_measure(item)) for item in category.parts]
        worth = parts[0] if len(parts) == 1 else parts[0] - parts[1] * parts[0][drafted].sum() / parts[1][drafted].sum()
        columns.append(worth / max(worth[drafted].std(), 1e-3) * (-1 if category.fewer_wins else 1))
    return np.column_stack(columns)


def drafted_rows(projections: ProjectionTable) -> np.ndarray:
    likely = projections.column("is_next") & (projections.column("availability") > 0.2)
    return np.argsort(-DRAFTKINGS.weighted(projections.stat_lines) * likely)[:DRAFTED]


class Valuation:
    """Worth is fantasy points, or in a category league the sum of `category_values` less the punted."""

    def __init__(
        self, forecast: Forecast, league: League, punts: Collection[str] = (), ahead: RestOfSeason | None = None
    ) -> None:
        self.forecast, self.league, self.rules, self.projections = forecast, league, league.rules, forecast.projections
        self.ahead = ahead or still_to_start(forecast)
        self.categories = [category for category in self.rules.categories if category.name not in punts]
        if self.rules.scoring:
            self.per_game = self.projections.means(self.rules.scoring)
        else:
            self.by_category = category_values(self.projections, self.categories)
            self.drafted_average = self.by_category[drafted_rows(self.projections)].mean(axis=0)
            self.per_game = self.by_category.sum(axis=1)
        self.daily = self.per_game[:, None] * self.ahead.level * self.ahead.chance
        self.week = self.ahead.days(league.period.first_day, league.period.last_day)
        self.season = self.ahead.days(self.ahead.today, league.periods[-1].last_day)
        self._periods: Cache[range, np.ndarray] = Cache(8)

    def row(self, spot: Rostered) -> int | None:
        return self.projections.row_of.get(spot.athlete_id or 0)

    def rows(self, roster: Sequence[Rostered]) -> list[int]:
        """Of `active` players."""
        return [self.projections.row_of[spot.athlete_id or 0] for spot in roster]

    def active(self, roster: Sequence[Rostered], *, with_injured: bool = False) -> list[Rostered]:
        counted = (spot for spot in roster if spot.takes_a_spot or (with_injured and spot.slot != TAXI))
        return [spot for spot in counted if self.row(spot) is not None]

    @cached_property
    def week_locked(self) -> bool:
        """Whether lineups lock weekly and this week's are set.

        Where each player locks at his own first game, that is taken to be from the week's second day of games.
        """
        if not self.rules.lock.weekly:
            return False
        today = self.ahead.today
        if any(calendar_week(today)[0] <= day < today for day in self.forecast.nba.game_days):
            return True
        return self.rules.lock == Lock.FIRST_GAME_WEEKLY and bool(self.forecast.teams_under_way)

    def next_week_tip(self) -> datetime | None:
        """The first tip-off after this calendar week, unless the league has ended by then."""
        monday = calendar_week(self.ahead.today)[1] + timedelta(days=1)
        tips = self.ahead.tips[:, self.ahead.days(monday, self.league.periods[-1].last_day)]
        return datetime.fromtimestamp(np.nanmin(tips), UTC) if np.isfinite(tips).any() else None

    def by_period(self, days: range) -> np.ndarray:
        """[row, period]: worth for each time that a lineup is set, which is daily, or weekly where one game counts."""
        if not self.rules.one_game_a_week:
            return self.daily[:, days.start : days.stop]
        return self._periods.get_or_make(days, lambda: self._by_week(days))

    def calendar_weeks(self, days: range) -> list[range]:
        weeks: dict[date, list[int]] = {}
        for day in days:
            weeks.setdefault(calendar_week(self.ahead.day(day))[0], []).append(day)
        return [range(week[0], week[-1] + 1) for week in weeks.values()]

    def _by_week(self, days: range) -> np.ndarray:
        # A game that is picked beforehand is worth its mean; one that is chosen afterwards, more.
        best = [
            self.daily[:, week].max(axis=1)
            if self.rules.format == Format.GAME_PICK
            else self.waiting_values(week)[:, 0]
            for week in self.calendar_weeks(days)
        ]
        return np.column_stack(best) if best else np.zeros((len(self.daily), 0))

    def waiting_values(self, days: range) -> np.ndarray:
        """[row, day of these and one more]: the expected score from that day on, under optimal stopping.

        Solved by backward induction: a score is worth locking when it is at least the next day's value.
        """
        values = np.zeros((len(self.daily), len(days) + 1))
        for number, day in reversed(list(enumerate(days))):
            chance, later = self.ahead.chance[:, day], values[:, number + 1]
            taking = np.maximum(self._sampled_points * self.ahead.level[:, day, None], later[:, None]).mean(axis=1)
            values[:, number] = chance * taking + (1 - chance) * later
        return values

    def starts(self, roster: Sequence[Rostered], days: range) -> np.ndarray:
        """[player, period]: whether the best lineup has him. The roster must be of `active` players."""
        worth = self.by_period(days)[self.rows(roster)]
        eligible = np.array([self.rules.fits(spot.positions) for spot in roster])
        started = np.zeros(worth.shape, dtype=bool)
        held_for_a_week = self.rules.lock.weekly and not self.rules.one_game_a_week
        spans = (
            [slice(week.start - days.start, week.stop - days.start) for week in self.calendar_weeks(days)]
            if held_for_a_week
            else [slice(period, period + 1) for period in np.flatnonzero(worth.any(axis=0))]
        )
        for span in spans if roster else ():
            chosen = [player for player, _ in fill_slots(worth[:, span].sum(axis=1, keepdims=True), eligible)]
            started[chosen, span] = True
        if spans and self.week_locked and days.start == 0 and any(spot.slot for spot in roster):
            started[:, spans[0]] = [[spot.starting] for spot in roster]
        return started & (worth != 0)

    def total(self, roster: Sequence[Rostered], days: range) -> float:
        return float((self.by_period(days)[self.rows(roster)] * self.starts(roster, days)).sum())

    @cached_property
    def held(self) -> set[int]:
        """Athlete ids of those on a roster. Teams that we cannot see are taken to hold the best of the rest."""
        league, row_of = self.league, self.projections.row_of
        seen = set(league.owners)
        hidden = max(0, league.unseen_teams * self.rules.roster_size - len(league.taken - seen))
        lasting = self.by_period(self.season).sum(axis=1)
        merit = lasting if lasting.any() else self.per_game * self.projections.column("plays")
        unknown = sorted(row_of.keys() - seen - league.taken - league.known_free, key=lambda one: -merit[row_of[one]])
        return seen | league.taken | set(unknown[:hidden])

    def free_agents(self, days: range, count: int) -> list[Rostered]:
        """The best over these days."""
        people = self.forecast.players.by_id
        free = [(athlete_id, row) for athlete_id, row in self.projections.row_of.items() if athlete_id not in self.held]
        worth = self.by_period(days).sum(axis=1)
        best = [people[athlete_id] for athlete_id, _ in sorted(free, key=lambda pair: -worth[pair[1]])[:count]]
        known = self.league.positions
        return [
            Rostered(player.name, player.athlete_id, known.get(player.athlete_id) or Rostered.of(player).positions)
            for player in best
        ]

    def least_needed(self, roster: Sequence[Rostered]) -> list[Rostered]:
        """Worst first, by the rest of the season, so that a hurt star is not dropped for one good week."""
        lasting = self.by_period(self.season).sum(axis=1)
        return sorted(roster, key=lambda spot: 0 if (row := self.row(spot)) is None else lasting[row])

    @cached_property
    def _sampled_points(self) -> np.ndarray:
        sample = (self.rules.scoring or DRAFTKINGS).points(self.projections.all_draws[:, _SAMPLE])
        return sample + (self.per_game - sample.mean(axis=1))[:, None]
