"""Made-up games in progress, between the teams that a forecast has playing today."""

from dataclasses import replace
from datetime import timedelta

import numpy as np

from engine.domain.game_state import GameState, PlayerState
from engine.domain.news import Phase
from engine.domain.scoring import STATS

HALF = timedelta(minutes=70)


def line(**stats):
    return tuple(float(stats.get(stat, 0)) for stat in STATS)


def at_halftime(forecast, player):
    """His game: each team's first ten have half of their expected lines."""
    table = forecast.projections
    side = table.next_side[player.team_id]
    game, players = forecast.snapshot.results[side.game_id], []
    for team_id, rows in table.frame[table.frame.game_id == side.game_id].groupby("team_id"):
        for place, (row, athlete_id) in enumerate(rows.nlargest(12, "minutes").athlete_id.items()):
            half = np.round(table.stat_lines[row] / 2) * (place < 10)
            left_at = 1200 if 5 <= place < 10 else None
            players.append(PlayerState(athlete_id, team_id, tuple(half.tolist()), place < 5, place < 5, left_at))
    fetched_at = game.tip.to_pydatetime() + HALF
    return GameState(
        game.game_id, game.home_id, game.away_id, Phase.HALFTIME, 2, 0, 55, 52, fetched_at, players=tuple(players)
    )


def with_player(state, player, **changes):
    players = (replace(one, **changes) if one.athlete_id == player.athlete_id else one for one in state.players)
    return replace(state, players=tuple(players))


def during(forecast, *states):
    return replace(forecast, now=max(one.fetched_at for one in states), live={one.game_id: one for one in states})
