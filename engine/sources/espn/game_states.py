"""ESPN's summary of one game, read into a `GameState`. A whole night is read at once, so it builds few tables."""

from datetime import datetime
from typing import Any

from engine.domain.game_state import GameState, PlayerState
from engine.domain.news import Phase
from engine.domain.scoring import STATS
from engine.sources.espn.feeds import read_game
from engine.sources.espn.summary import player_rows


def read_game_state(payload: Any, now: datetime) -> GameState:
    """Lines come from the box score, which can be ahead of the plays."""
    game = read_game(payload["header"], payload.get("pickcenter"))
    status = payload["header"].get("status") or payload["header"]["competitions"][0]["status"]
    minutes, _, seconds = status.get("displayClock", "0").rpartition(":")
    # A final's status has no period, but each team has a score for every one.
    period = game.period or len(payload["header"]["competitions"][0]["competitors"][0].get("linescores", ()))
    chances = payload.get("winprobability")
    return GameState(
        game.game_id,
        game.home_id,
        game.away_id,
        game.phase,
        0 if game.phase == Phase.SCHEDULED else period,
        60 * int(minutes or 0) + float(seconds) if game.phase == Phase.IN_PROGRESS else 0.0,
        game.home_score,
        game.away_score,
        now,
        home_spread=game.home_spread,
        players=tuple(
            PlayerState(
                row["athlete_id"],
                row["team_id"],
                tuple(row[stat] or 0.0 for stat in STATS),
                row["starter"],
                row["on_floor"],
                name=row["name"],
            )
            for row in player_rows(game.game_id, payload)
        ),
        delayed="DELAY" in status["type"]["name"],
        espn_home_win=float(chances[-1]["homeWinPercentage"]) if chances else None,
    )
