"""One instruction for each player, where a starter counts one game a week: Lock-In and Game Pick."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

import numpy as np

from engine.advice.league.lineup_search import LineupSearch
from engine.advice.valuation.one_game_a_week import waiting_values
from engine.advice.valuation.win_chance import Totals
from engine.domain.league_rules import Format
from engine.forecast.rest_of_season import rest_of_season, still_to_start

# Within this of certain, the chance to win says nothing and the mean decides.
_SETTLED = 0.01
# The scores tried as the one to lock, in standard deviations of a game from the value of waiting.
_TRIED = np.linspace(-2, 2, 41)


class Action(StrEnum):
    LOCK = "lock"
    WAIT = "wait"
    START = "start"
    SIT = "sit"
    PICK = "pick"


@dataclass(frozen=True)
class Instruction:
    player: str
    athlete_id: int | None
    action: Action
    # The score in hand.
    score: float | None = None
    # The day of the game to pick; in Lock-In, of the game under way or else his next.
    day: date | None = None
    playing_now: bool = False
    # The least score worth locking from that game. None if it is his last, and so counts whatever it is.
    lock_at: float | None = None
    # The mean of the picked game, or of what waiting would bring.
    expected: float = 0


def instructions(search: LineupSearch, chosen: np.ndarray, current: np.ndarray | None) -> list[Instruction]:
    """For everyone in the best lineup or the current one, both [player]. `current` is None if it is not known."""
    week, advice = _Week(search, chosen), []
    for player, spot in enumerate(search.roster):
        starting = None if current is None else bool(current[player])
        if not chosen[player]:
            advice += [Instruction(spot.name, spot.athlete_id, Action.SIT)] if starting else []
        elif one := week.pick(player) if week.picks_beforehand else week.lock_or_wait(player, starting):
            advice.append(one)
    return sorted(advice, key=lambda one: (list(Action).index(one.action), one.day or date.min))


class _Week:
    def __init__(self, search: LineupSearch, chosen: np.ndarray) -> None:
        self._search, self._league, self._chosen = search, search.values.league, chosen
        forecast, table, rows = self._league.forecast, self._league.table, search.rows
        self.picks_beforehand = self._league.rules.format == Format.GAME_PICK
        ahead, days = still_to_start(forecast), [day for span in table.spans[search.turn] for day in span]
        self._days = [ahead.day(day) for day in days]
        # [player, day], with nothing for one who is out or whom we cannot project.
        fit = ((rows >= 0) & (search.use > 0))[:, None]
        self._games = np.isfinite(ahead.tips[rows][:, days]) & fit
        self._chance = ahead.chance[rows][:, days] * fit
        self._points = table.games.expected(ahead.stat_lines[:, days])[rows, :, 0]
        self._live = (rest_of_season(forecast).tips[rows][:, days] <= forecast.now.timestamp()).any(axis=1) & (
            rows >= 0
        )
        self._std = np.sqrt(table.games.variance[rows, 0] + 1)
        self._waiting = waiting_values(self._chance, self._points, self._std)

    def pick(self, player: int) -> Instruction | None:
        spot, expected = self._search.roster[player], self._chance[player] * self._points[player]
        if (spot.starting and spot.banked) or not self._games[player].any():
            return None
        day = int(np.where(self._games[player], expected, -np.inf).argmax())
        return Instruction(spot.name, spot.athlete_id, Action.PICK, day=self._days[day], expected=float(expected[day]))

    def lock_or_wait(self, player: int, starting: bool | None) -> Instruction | None:
        spot, games, live = self._search.roster[player], np.flatnonzero(self._games[player]), bool(self._live[player])
        # A game played on the bench cannot be locked.
        score = None if live or starting is False else self._league.score_in_hand(spot)
        named, expected = (spot.name, spot.athlete_id), float(self._waiting[player, 0])
        bar = self._worth_locking(player, 0)
        if score is not None and (bar is None or score >= bar):
            return Instruction(*named, Action.LOCK, score, expected=expected)
        if live:
            return Instruction(*named, Action.WAIT, None, self._league.forecast.today, True, bar, expected)
        if not len(games):
            return None
        action = Action.WAIT if starting or score is not None else Action.START
        lock_at = self._worth_locking(player, games[0] + 1)
        return Instruction(*named, action, score, self._days[games[0]], False, lock_at, expected)

    def _worth_locking(self, player: int, first_day: int) -> float | None:
        """The sure score that gives the same chance to win as his games from this day on.

        It is below their mean for a team that leads, and above it for one that trails.
        """
        if not self._games[player, first_day:].any():
            return None
        search, mean, std = self._search, float(self._waiting[player, first_day]), self._std[player]
        others = search.totals((self._chosen & (np.arange(len(self._chosen)) != player))[None])
        plays = max(float(self._chance[player, first_day:].max()), 1e-3)
        variance = plays * std**2 + (1 - plays) / plays * mean**2
        waited = Totals(others.mean + mean, others.variance + variance, others.with_minutes)
        chance, scores = search.values.result_in(search.period, waited)[0], mean + std * _TRIED
        if not _SETTLED < chance < 1 - _SETTLED:
            return mean
        return float(np.interp(chance, search.values.result_in(search.period, others.plus(scores[:, None])), scores))
