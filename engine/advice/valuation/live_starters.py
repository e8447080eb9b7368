"""What starters in tonight's polled games add to a host's score, which may be older or newer than our box scores."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

import numpy as np

from engine.advice.valuation.player_games import PlayerGames
from engine.advice.valuation.win_chance import Totals
from engine.core.clock import slate_day
from engine.domain.game_state import REGULATION_SECONDS, GameState
from engine.domain.league import League
from engine.domain.news import Phase
from engine.domain.scoring import COLUMN
from engine.forecast.current import Forecast
from engine.forecast.live_lines import final_lines
from engine.forecast.rest_of_season import PLAYING_TIME

# The last minutes of a game take longer than their share.
_SHORTEST_REST = timedelta(minutes=5)


class LiveStarter(NamedTuple):
    athlete_id: int
    state: GameState
    # [stat]: his line now, and the one that he is heading for.
    line: np.ndarray
    final: np.ndarray
    # [item]: the same two as the league counts them, and the part of the first that the host's score lacks.
    now: np.ndarray
    heading_for: np.ndarray
    unscored: np.ndarray
    # All that he will add to the host's score.
    adds: Totals


@dataclass(frozen=True)
class PolledGame:
    state: GameState
    tip: datetime

    def shares_scored(self, scored_at: datetime | None) -> tuple[float, float]:
        """The shares of the game so far, and of the rest of it, that a score at that moment holds, by the clock."""
        if scored_at is None or scored_at <= self.tip:
            return 0, 0
        state = self.state
        seen = state.fetched_at
        if not state.under_way:
            seen = min(seen, self.tip + PLAYING_TIME * max(1, state.seconds_played / REGULATION_SECONDS))
        if scored_at < seen:
            return (scored_at - self.tip) / (seen - self.tip), 0
        rest = max(_SHORTEST_REST, PLAYING_TIME * (1 - state.seconds_played / REGULATION_SECONDS))
        return 1, 0 if state.delayed else min(1, (scored_at - seen) / rest)


def polled_games(forecast: Forecast, league: League) -> list[PolledGame]:
    """Those of the current period that were due to begin by now, and have a box score or are late to start."""
    period, scoreboard = league.period, {game.game_id: game for game in forecast.news.games}
    return [
        PolledGame(state, game.tip)
        for state in forecast.live.values()
        if (game := scoreboard.get(state.game_id) or forecast.snapshot.results.get(state.game_id))
        and game.tip <= forecast.now
        and period.first_day <= slate_day(game.tip) <= period.last_day
        and (state.phase == Phase.SCHEDULED or (state.players and state.phase != Phase.POSTPONED))
    ]


def live_starters(forecast: Forecast, league: League, games: PlayerGames) -> dict[int, LiveStarter]:
    """By athlete id. Bonuses are counted on the whole game."""
    wanted, starters = {spot.athlete_id for team in league.teams for spot in team.roster if spot.may_start}, {}
    for game in polled_games(forecast, league):
        state = game.state
        rows = [row for row, player in enumerate(state.players) if player.athlete_id in wanted]
        if state.phase == Phase.SCHEDULED or not rows:
            continue
        finals, (of_past, of_rest) = final_lines(forecast, state), game.shares_scored(league.scored_at)
        lines, expected, draws = state.lines[rows], finals.expected[rows], finals.draws[rows]
        now, drawn = games.count(lines), games.count(draws)
        heading_for = drawn.mean(axis=1) + (expected - draws.mean(axis=1)) @ games.stat_weights
        margins = np.concatenate([drawn @ games.contributions, draws[..., [COLUMN["minutes"]]]], axis=-1)
        margins -= margins.mean(axis=1, keepdims=True)
        unscored, left = (1 - of_past) * now, 1 - of_rest
        spreads = left * (margins**2).mean(axis=1), left * (margins * margins[..., -1:]).mean(axis=1)
        adds = Totals(unscored + left * (heading_for - now), *spreads)
        for at, row in enumerate(rows):
            who = state.players[row].athlete_id
            starters[who] = LiveStarter(
                who, state, lines[at], expected[at], now[at], heading_for[at], unscored[at], adds[at]
            )
    return starters
