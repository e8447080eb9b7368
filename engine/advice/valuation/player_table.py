"""Every player's games to the end of a league's season, in that league's terms."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from itertools import groupby

import numpy as np

from engine.advice.valuation.one_game_a_week import best_game, waiting_values
from engine.advice.valuation.player_games import PlayerGames, player_games
from engine.advice.valuation.slot_shares import position_bits
from engine.advice.valuation.win_chance import Totals
from engine.domain.league import League
from engine.domain.league_calendar import calendar_week
from engine.domain.league_rules import Format, positions_in
from engine.forecast.current import Forecast
from engine.forecast.rest_of_season import rest_of_season

# The last row of a table is no player: an open roster spot, or padding.
NOBODY = -1
# How often a rotation player in good health plays.
USUAL_CHANCE = 0.82
# Between whether he plays in two games of one period.
ABSENCE_CORRELATION = 0.5
# With daily lineups, the share of a game missed on a later day that the bench or a free agent makes up for.
COVERED = 0.3


@dataclass(frozen=True, eq=False)
class PlayerTable:
    """Rows are the projection table's, then NOBODY. Periods run from the league's current one.

    A *turn* is what one lineup is set for: a day, or a week where lineups lock weekly or one game a week counts.
    Games that have tipped off are left out.
    """

    games: PlayerGames
    # [turn]: its days, as columns of `rest_of_season`, then its first day and its period.
    spans: list[range]
    days: list[date]
    period: np.ndarray
    # [turn, period]: one where the turn is in the period.
    in_period: np.ndarray
    # [row, turn]: games that count on his team's schedule, and the chance that he is fit to be started.
    scheduled: np.ndarray
    use: np.ndarray
    # [row, turn] and [row, turn, item]: the games and the items to expect from him if he is.
    played: np.ndarray
    lines: np.ndarray
    # [row]: `position_bits` of his listed position, and the doubt about his level as a share of it.
    positions: np.ndarray
    level_std: np.ndarray
    # [turn]: COVERED, or zero where nobody can stand in.
    covered: np.ndarray

    @cached_property
    def value(self) -> np.ndarray:
        """[row, turn]: the value of `lines`."""
        return self.lines @ self.games.value_weights

    @cached_property
    def season_lines(self) -> np.ndarray:
        """[row, item]: over every game left, were there room to start him in all."""
        return np.vecmat(self.use, self.lines)

    def turns(self, period: int) -> slice:
        first, end = np.searchsorted(self.period, [period, period + 1]).tolist()
        return slice(first, end)

    def totals(self, rows: np.ndarray, shares: np.ndarray, turns: slice = slice(None)) -> Totals:
        """[..., period] for `rows` [..., player] who start with `shares` [..., player, turn] when they can."""
        in_period, use, played = self.in_period[turns], self.use[rows, turns], self.played[rows, turns]
        starts = shares * use
        mean = in_period.T @ np.einsum("...pt,...pti->...ti", starts, self.lines[rows, turns])
        games, scheduled = (starts * played) @ in_period, self.scheduled[rows, turns]
        chance = use * played / scheduled.clip(min=1)
        missing = ((shares * (1 - self.covered[turns])) ** 2 * scheduled * chance * (1 - chance)) @ in_period
        missing *= 1 + ABSENCE_CORRELATION * (scheduled @ in_period - 1).clip(0, 3)
        # The variance of the games that he plays, and that of his level, each scale his whole line.
        scale = (missing + (games * self.level_std[rows, None]) ** 2).mT
        margins = self.games.margins[rows]
        variance = games.mT @ self.games.variance[rows] + scale @ margins**2
        return Totals(mean, variance, games.mT @ self.games.with_minutes[rows] + scale @ (margins * margins[..., -1:]))

    def with_returns(self, back_on: Mapping[int, date]) -> "PlayerTable":
        """By row, the day on which a member knows that a player returns."""
        if not back_on:
            return self
        use, played, lines = self.use.copy(), self.played.copy(), self.lines.copy()
        for row, day in back_on.items():
            back = np.array(
                [(first - day).days + len(span) > 0 for first, span in zip(self.days, self.spans, strict=True)]
            )
            # A turn in which he was not expected has no line, so he gets his usual one.
            lost = back & (played[row] == 0)
            played[row, lost] = self.scheduled[row, lost]
            lines[row, lost] = np.outer(played[row, lost], self.games.mean[row])
            use[row] = back * (self.scheduled[row] > 0) * np.maximum(use[row], USUAL_CHANCE)
        return replace(self, use=use, played=played, lines=lines)


def player_table(forecast: Forecast, league: League) -> PlayerTable:
    """Leagues with the same scoring and calendar share one."""
    rules, begun = league.rules, rest_of_season(forecast).tips <= forecast.now.timestamp()
    games = player_games(forecast, rules)
    periods = tuple((period.first_day, period.last_day) for period in league.periods[league.period_number :])
    key = (PlayerTable, games, rules.format, rules.lock.weekly, periods, int(begun.sum()))
    return forecast.derived.get_or_make(key, lambda: _tabulate(forecast, league, games, begun))


def _tabulate(forecast: Forecast, league: League, games: PlayerGames, begun: np.ndarray) -> PlayerTable:
    rules, ahead, periods = league.rules, rest_of_season(forecast), league.periods[league.period_number :]
    weekly = rules.lock.weekly or rules.one_game_a_week
    turns = [
        (number, list(days))
        for number, period in enumerate(periods)
        for _, days in groupby(
            ahead.days(period.first_day, period.last_day), lambda day: calendar_week(ahead.day(day)) if weekly else day
        )
    ]
    spans, period = [range(days[0], days[-1] + 1) for _, days in turns], np.array([number for number, _ in turns], int)
    scheduled, chance = np.isfinite(ahead.tips) & ~begun, (ahead.chance * ~begun).astype(np.float32)
    lines = games.expected(ahead.stat_lines)
    if weekly and spans:
        by_week = [_week(rules.format, games, scheduled[:, span], chance[:, span], lines[:, span]) for span in spans]
        scheduled, use, played, lines = (np.stack(part, axis=1) for part in zip(*by_week, strict=True))
        # This week's lineup is set on what is known now, so no bench player stands in for one who then sits.
        played[:, 0], lines[:, 0], use[:, 0] = played[:, 0] * use[:, 0], lines[:, 0] * use[:, :1], use[:, 0] > 0
    else:
        days = [span.start for span in spans]
        scheduled, use, played, lines = (part[:, days] for part in (scheduled, chance, scheduled, lines))

    people = forecast.players.by_id
    listed = (people[one].position if one in people else "" for one in forecast.projections.column("athlete_id"))
    by_row = {name: _with_nobody(getattr(games, name)) for name in ("mean", "margins", "variance", "with_minutes")}
    return PlayerTable(
        replace(games, **by_row),  # type: ignore[arg-type]
        spans,
        [ahead.day(span.start) for span in spans],
        period,
        (period[:, None] == np.arange(len(periods))).astype(np.float32),
        _with_nobody(scheduled),
        _with_nobody(use),
        _with_nobody(played),
        _with_nobody(lines),
        positions=np.array([*(position_bits(positions_in(position)) for position in listed), 0]),
        level_std=_with_nobody(ahead.level_std),
        covered=np.float32(0 if weekly else COVERED) * (np.arange(len(spans)) > 0),
    )


def _week(
    kind: Format, games: PlayerGames, scheduled: np.ndarray, chance: np.ndarray, lines: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """A table's `scheduled`, `use`, `played` and `lines` for one week, from arrays by day."""
    use = chance.max(axis=1)
    fit = use.clip(min=1e-6)
    if kind == Format.LOCK_IN:
        points = waiting_values(chance, lines[..., 0], np.sqrt(games.variance[:, 0] + 1))[:, 0]
    elif kind == Format.GAME_PICK:
        points = best_game(chance, lines[..., 0])
    else:
        return scheduled.sum(axis=1), use, chance.sum(axis=1) / fit, np.vecmat(chance, lines) / fit[:, None]
    return np.sign(scheduled.sum(axis=1)), use, np.sign(use), (points / fit)[:, None]


def _with_nobody(by_row: np.ndarray) -> np.ndarray:
    return np.concatenate([by_row, np.zeros_like(by_row[:1])], dtype=np.float32)
