"""ESPN's summary of one game, read into a `GameState`. A whole night is read at once, so it builds few tables."""

from datetime import datetime
from typing import Any

import pandas as pd

from engine.domain.game_state import GameState, PlayerState, ScorePoint
from engine.domain.news import Phase
from engine.domain.scoring import STATS
from engine.sources.espn.feeds import read_game
from engine.sources.espn.summary import half_score, player_rows, read_plays
from engine.sources.play_states import clock_seconds, last_exits, score_states
from engine.sources.plays import blocked_shots


def read_game_state(payload: Any, now: datetime) -> GameState:
    """Lines come from the box score, which can be ahead of the plays."""
    game = read_game(payload["header"], payload.get("pickcenter"))
    status = payload["header"].get("status") or payload["header"]["competitions"][0]["status"]
    # A final's status has no period, but each team has a score for every one.
    period = game.period or len(payload["header"]["competitions"][0]["competitors"][0].get("linescores", ()))
    chances = payload.get("winprobability")
    rows, plays = player_rows(game.game_id, payload), read_plays(game, payload)
    scores = score_states(plays)
    leads = scores.home_score - scores.away_score
    history = tuple(map(ScorePoint, scores.seconds.tolist(), leads.astype(int).tolist(), scores.possession.tolist()))
    left_at = last_exits(plays)
    half_over = game.phase in (Phase.HALFTIME, Phase.FINAL) or period > 2
    # The score can be ahead of the plays, and then they do not say who has the ball.
    in_step = history and game.phase == Phase.IN_PROGRESS and history[-1].margin == game.home_score - game.away_score
    return GameState(
        game.game_id,
        game.home_id,
        game.away_id,
        game.phase,
        0 if game.phase == Phase.SCHEDULED else period,
        clock_seconds(status.get("displayClock", "0")) if game.phase == Phase.IN_PROGRESS else 0.0,
        game.home_score,
        game.away_score,
        now,
        possession=history[-1].possession if in_step else 0,
        history=history,
        home_spread=game.home_spread,
        players=tuple(
            PlayerState(
                row["athlete_id"],
                row["team_id"],
                tuple(row[stat] or 0.0 for stat in STATS),
                row["starter"],
                row["on_floor"],
                None if row["on_floor"] else left_at.get(row["athlete_id"]),
                name=row["name"],
            )
            for row in rows
        ),
        delayed="DELAY" in status["type"]["name"],
        espn_home_win=float(chances[-1]["homeWinPercentage"]) if chances else None,
        half_score=half_score(payload["header"]) if half_over else None,
        half_blocks=_half_blocks(plays, game.home_id) if half_over and history else None,
    )


def _half_blocks(plays: pd.DataFrame, home_id: int) -> tuple[int, int]:
    """A block is recorded on the other team's shot."""
    blocked = plays.team_id.to_numpy()[blocked_shots(plays) & (plays.period_number.to_numpy() <= 2)]
    return int((blocked != home_id).sum()), int((blocked == home_id).sum())
