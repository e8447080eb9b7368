"""Players' lines in one game, scored, and marked with who holds each in a league."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from engine.domain.counts import stat_lines_of
from engine.domain.game_state import PlayerState
from engine.domain.league import League
from engine.domain.scoring import STATS, Scoring
from engine.domain.teams import team_code
from engine.forecast.current import Forecast


@dataclass(frozen=True)
class BoxLine:
    athlete_id: int
    name: str
    team: str
    # By each of STATS.
    stats: Mapping[str, float]
    points: float
    on_floor: bool
    # The fantasy team that holds him.
    holder: str | None
    # His expected final points, while his game is on.
    projected: float | None = None


def box_lines(
    forecast: Forecast, players: Sequence[PlayerState], scoring: Scoring, league: League | None
) -> list[BoxLine]:
    """In the order of `players`."""
    points = scoring.points(np.array([player.line for player in players], np.float32).reshape(-1, len(STATS)))
    owners, known = league.owners if league else {}, forecast.players.by_id

    return [
        BoxLine(
            player.athlete_id,
            known[player.athlete_id].name if player.athlete_id in known else player.name,
            team_code(player.team_id),
            dict(zip(STATS, player.line, strict=True)),
            float(scored),
            player.on_floor,
            owners[player.athlete_id].name if player.athlete_id in owners else None,
        )
        for player, scored in zip(players, points, strict=True)
    ]


def stored_players(logs: pd.DataFrame) -> list[PlayerState]:
    """From rows of `Snapshot.logs`."""
    rows = zip(logs.athlete_id.tolist(), logs.team_id.tolist(), stat_lines_of(logs).tolist(), strict=True)
    return [PlayerState(athlete_id, team_id, tuple(line)) for athlete_id, team_id, line in rows]
