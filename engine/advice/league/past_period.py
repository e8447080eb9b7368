"""A finished matchup period, worked out from box scores and the lineups that were seen."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from itertools import pairwise

import numpy as np

from engine.advice.league.period_draws import signs
from engine.advice.valuation.category_value import scoring_for
from engine.advice.valuation.measures import Measures
from engine.core.clock import night_of
from engine.domain.league import League, Rostered
from engine.domain.league_calendar import Period
from engine.domain.roster_changes import Rosters
from engine.domain.scoring import STATS
from engine.domain.slots import fill_slots
from engine.forecast.current import Forecast
from engine.store.tables import POSTPONED


@dataclass(frozen=True)
class DayLineups:
    seen_at: datetime
    rosters: Rosters


@dataclass(frozen=True)
class PlayerPeriod:
    player: str
    team: str
    games: int
    # Points, or value in a category league.
    score: float
    totals: dict[str, float]


@dataclass(frozen=True)
class Benches:
    # By team's name, most first: what its best lineups would have added, in points or in a category league games.
    left: list[tuple[str, float]]
    days: int
    days_seen: int
    # Seen only before the last tip-off, so they may have changed.
    days_seen_early: int


def last_tip(forecast: Forecast, day: date) -> datetime | None:
    games = forecast.snapshot.results_by_day.get(day, ())
    return max((game.tip.to_pydatetime() for game in games if game.status != POSTPONED), default=None)


class PastPeriod:
    def __init__(self, forecast: Forecast, league: League, period: Period, lineups: Mapping[date, DayLineups]) -> None:
        self.forecast, self.league, self.rules, self.lineups = forecast, league, league.rules, lineups
        self.days = [day for day in forecast.snapshot.game_days if period.first_day <= day <= period.last_day]
        self.scoring = scoring_for(forecast, league.rules.scoring or league.rules.categories)
        self._games: dict[int, dict[date, np.ndarray]] = {}

    def score(self, first: str, second: str) -> tuple[float, float]:
        """Our count of two teams' points, or of the categories that each won."""
        measures = Measures.of(self.rules)
        ours, theirs = (measures.count(self._started(key)).sum(axis=0) for key in (first, second))
        if self.rules.scoring:
            return round(float(ours[0]), 1), round(float(theirs[0]), 1)
        leads = signs(measures, measures.margins(ours, theirs))
        return float((leads > 0).sum()), float((leads < 0).sum())

    def benches(self) -> Benches | None:
        """None with no lineup seen, or where the rules make a manager leave games out."""
        seen, limits = [day for day in self.days if day in self.lineups], self.rules.limits
        if not seen or self.rules.one_game_a_week or limits.games_per_period or limits.games_per_slot:
            return None
        spans = {seen[-1]: self.days} if self.rules.lock.weekly else {day: [day] for day in seen}
        left = [
            (team.name, sum(self._left(self._roster(team.key, day), days) for day, days in spans.items()))
            for team in self.league.teams
        ]
        early = sum(self.lineups[day].seen_at < (last_tip(self.forecast, day) or self.forecast.now) for day in spans)
        return Benches(sorted(left, key=lambda one: -one[1]), len(self.days), sum(map(len, spans.values())), early)

    def best_player(self) -> PlayerPeriod | None:
        return self._best(self._held)

    def best_pickup(self) -> PlayerPeriod | None:
        """Of those added in the period, by their games since."""
        added = {
            (move.to_team, move.athlete_id): night_of(one.at)
            for one in self.league.transactions
            for move in one.moves
            if not move.from_team and self.days and night_of(one.at) >= self.days[0]
        }
        for before, day in pairwise(sorted(self.lineups)):
            held = {spot.athlete_id for roster in self.lineups[before].rosters.values() for spot in roster}
            for key, roster in self.lineups[day].rosters.items() if day in self.days else ():
                if self.lineups[before].rosters.get(key):
                    added |= {(key, spot.athlete_id): day for spot in roster if spot.athlete_id not in held}
        return self._best(
            {who: [day for day in days if day >= added[who]] for who, days in self._held.items() if who in added}
        )

    @cached_property
    def _held(self) -> dict[tuple[str, int], list[date]]:
        """By team's key and athlete id, the days on which it had him."""
        held: dict[tuple[str, int], list[date]] = {}
        for team in self.league.teams:
            for day in self.days:
                for spot in self._roster(team.key, day):
                    held.setdefault((team.key, spot.athlete_id or 0), []).append(day)
        return held

    def _best(self, held: Mapping[tuple[str, int], list[date]]) -> PlayerPeriod | None:
        lines = {who: own for who, days in held.items() if len(own := self._lines(who[1], days))}
        if not lines:
            return None
        scores = {who: float(self.scoring.points(own).sum()) for who, own in lines.items()}
        best = max(scores, key=scores.__getitem__)
        team = next(team.name for team in self.league.teams if team.key == best[0])
        totals = dict(zip(STATS, lines[best].sum(axis=0).tolist(), strict=True))
        return PlayerPeriod(self.forecast.name_of(best[1]), team, len(lines[best]), scores[best], totals)

    def _roster(self, key: str, day: date) -> Sequence[Rostered]:
        """That day's, or else the nearest that was seen, or else today's."""
        nearest = min(self.lineups, key=lambda seen: abs(seen - day), default=None)
        if nearest and key in self.lineups[nearest].rosters:
            return self.lineups[nearest].rosters[key]
        return team.roster if (team := self.league.team(key)) else ()

    def _lines(self, athlete_id: int | None, days: Sequence[date]) -> np.ndarray:
        """[game, stat]: his games on these days, or his best one where one a week counts."""
        if (who := athlete_id or 0) not in self._games:
            played = self.forecast.snapshot.appearances(who)
            self._games[who] = dict(zip(played.days, played.stat_lines, strict=True))
        lines = np.array([self._games[who][day] for day in days if day in self._games[who]]).reshape(-1, len(STATS))
        return lines[np.argsort(self.scoring.points(lines))[-1:]] if self.rules.one_game_a_week else lines

    def _started(self, key: str) -> np.ndarray:
        """[game, stat]. Where its lineup was not seen, a team is given the best that it could have set."""
        whole = self.rules.lock.weekly or self.rules.one_game_a_week
        lines = [np.zeros((0, len(STATS)))]
        for days in filter(None, [self.days] if whole else [[day] for day in self.days]):
            seen = [day for day in days if day in self.lineups]
            roster = [spot for spot in self._roster(key, (seen or days)[-1]) if spot.takes_a_spot]
            worth = np.array([self.scoring.points(self._lines(spot.athlete_id, days)).sum() for spot in roster])
            starters = [at for at, spot in enumerate(roster) if spot.starting] if seen else self._lineup(roster, worth)
            lines += [self._lines(roster[at].athlete_id, days) for at in starters]
        return np.concatenate(lines)

    def _left(self, roster: Sequence[Rostered], days: Sequence[date]) -> float:
        roster = [spot for spot in roster if spot.takes_a_spot]
        lines = [self._lines(spot.athlete_id, days) for spot in roster]
        worth = np.array([self.scoring.points(own).sum() if self.rules.scoring else len(own) for own in lines], float)
        started = [at for at, spot in enumerate(roster) if spot.starting]
        return max(0.0, float(worth[self._lineup(roster, worth)].sum() - worth[started].sum()))

    def _lineup(self, roster: Sequence[Rostered], worth: np.ndarray) -> list[int]:
        fits = np.array([self.rules.fits(spot.positions) for spot in roster]).reshape(-1, len(self.rules.slots))
        return [player for player, _ in fill_slots(worth[:, None], fits)]
