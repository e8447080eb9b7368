"""ESPN's summary of one game: its box score and its plays."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from engine.domain.news import LiveGame, Phase
from engine.domain.scoring import STATS
from engine.sources.espn.feeds import read_game
from engine.sources.plays import first_halves
from engine.store.tables import BOX, COACHS_DECISION, HALVES, PLAYERS

_STAT_NAMES = {
    "minutes": "minutes",
    "points": "pts",
    "rebounds": "reb",
    "assists": "ast",
    "steals": "stl",
    "blocks": "blk",
    "turnovers": "tov",
    "fieldGoalsMade": "fgm",
    "fieldGoalsAttempted": "fga",
    "threePointFieldGoalsMade": "fg3m",
    "threePointFieldGoalsAttempted": "fg3a",
    "freeThrowsMade": "ftm",
    "freeThrowsAttempted": "fta",
    "offensiveRebounds": "oreb",
    "defensiveRebounds": "dreb",
    "fouls": "pf",
}


@dataclass(frozen=True)
class Summary:
    game: LiveGame
    box: pd.DataFrame
    players: pd.DataFrame
    plays: pd.DataFrame
    halves: pd.DataFrame
    # Home and away points at halftime; None until the first half is over.
    half_score: tuple[int, int] | None


def read_summary(payload: Any) -> Summary:
    game = read_game(payload["header"], payload.get("pickcenter"))
    rows = pd.DataFrame(player_rows(game.game_id, payload), columns=list(BOX.columns | PLAYERS.columns))
    plays = read_plays(game, payload)
    half_over = game.phase in (Phase.HALFTIME, Phase.FINAL) or game.period > 2
    return Summary(
        game,
        BOX.conform(rows),
        PLAYERS.conform(rows),
        plays,
        HALVES.conform(first_halves(plays)) if half_over else HALVES.empty(),
        half_score(payload["header"]) if half_over else None,
    )


def player_rows(game_id: int, payload: Any) -> list[dict[str, Any]]:
    """The columns of BOX and PLAYERS, and `on_floor`, for everyone in the box score."""
    return [
        _player_row(game_id, int(team["team"]["id"]), table["keys"], entry)
        for team in payload.get("boxscore", {}).get("players", ())
        for table in team["statistics"][:1]
        for entry in table["athletes"]
        if "id" in entry["athlete"]
    ]


def _player_row(game_id: int, team_id: int, keys: list[str], entry: Any) -> dict[str, Any]:
    """The order of the stats has changed twice, so they are read by key."""
    played = not entry.get("didNotPlay") and any(value.strip("-") for value in entry["stats"])
    stats: dict[str, float | None] = dict.fromkeys((*STATS, "plus_minus"), 0.0)
    if played:
        written: dict[str, str] = {}
        for key, value in zip(keys, entry["stats"], strict=True):
            written |= dict(zip(key.split("-"), value.split("-"), strict=False)) if "-" in key else {key: value}
        stats = {ours: _number(written[theirs]) or 0.0 for theirs, ours in _STAT_NAMES.items()}
        stats |= {"minutes": _number(written["minutes"]), "plus_minus": _number(written.get("plusMinus", "")) or 0.0}
    athlete = entry["athlete"]
    return stats | {
        "game_id": game_id,
        "team_id": team_id,
        "athlete_id": int(athlete["id"]),
        "name": athlete["displayName"],
        "position": athlete.get("position", {}).get("abbreviation"),
        "starter": bool(entry.get("starter")),
        "on_floor": bool(entry.get("active")),
        "played": played,
        "excused": not played and COACHS_DECISION not in (entry.get("reason") or COACHS_DECISION).upper(),
    }


def _number(text: str) -> float | None:
    return float(text) if text.strip("-") else None


def read_plays(game: LiveGame, payload: Any) -> pd.DataFrame:
    """In the columns of the releases' play-by-play. They come typed, because pandas is slow to infer types."""
    plays = payload.get("plays", ())
    players = [play.get("participants") or () for play in plays]
    places = [play.get("coordinate", {}) for play in plays]

    def column(key: str, kind: type, rows: Any = plays, missing: int | None = None) -> np.ndarray:
        return np.array([row.get(key, missing) for row in rows], kind)

    def athlete(place: int) -> np.ndarray:
        ids = (named[place].get("athlete", {}).get("id") if len(named) > place else None for named in players)
        return np.array([int(id_) if id_ else None for id_ in ids], float)

    columns = {
        "game_id": np.full(len(plays), game.game_id),
        "period_number": np.array([play["period"]["number"] for play in plays], int),
        "type_text": column("text", object, (play.get("type", {}) for play in plays)),
        "text": column("text", object),
        "team_id": np.array([int(play["team"]["id"]) if "team" in play else None for play in plays], float),
        "athlete_id_1": athlete(0),
        "athlete_id_2": athlete(1),
        "clock_display_value": column("displayValue", object, (play.get("clock", {}) for play in plays)),
        "home_team_id": np.full(len(plays), game.home_id),
        "home_score": column("homeScore", float),
        "away_score": column("awayScore", float),
        "shooting_play": column("shootingPlay", bool),
        "scoring_play": column("scoringPlay", bool),
        "score_value": column("scoreValue", float, missing=0),
        "points_attempted": column("pointsAttempted", float),
        "coordinate_x_raw": column("x", float, places),
        "coordinate_y_raw": column("y", float, places),
    }
    return pd.DataFrame(columns, copy=False)


def half_score(header: Any) -> tuple[int, int] | None:
    quarters = {side["homeAway"]: side.get("linescores", [])[:2] for side in header["competitions"][0]["competitors"]}
    if any(len(two) < 2 for two in quarters.values()):
        return None
    home, away = (sum(int(quarter["displayValue"]) for quarter in quarters[side]) for side in ("home", "away"))
    return home, away
