"""ESPN's summary of one game: its box score, its plays and its own win probability."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from engine.domain.news import LiveGame, Phase
from engine.domain.scoring import STATS
from engine.sources.espn.feeds import read_game
from engine.sources.plays import PLAY_COLUMNS, SHOT_COLUMNS, first_halves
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
    # ESPN's chance that the home team wins, as it stood at halftime.
    home_win_at_half: float | None


def read_summary(payload: Any) -> Summary:
    game = read_game(payload["header"], payload.get("pickcenter"))
    rows = pd.DataFrame(player_rows(game.game_id, payload), columns=list(BOX.columns | PLAYERS.columns))
    plays = pd.DataFrame(
        [_play(game.game_id, play) for play in payload.get("plays", ())],
        columns=[*PLAY_COLUMNS, *SHOT_COLUMNS, "play_id"],
    )
    half_over = game.phase in (Phase.HALFTIME, Phase.FINAL) or game.period > 2
    first_half = set(plays.play_id[plays.period_number <= 2])
    chances = [row["homeWinPercentage"] for row in payload.get("winprobability", ()) if row["playId"] in first_half]
    return Summary(
        game,
        BOX.conform(rows),
        PLAYERS.conform(rows),
        plays,
        HALVES.conform(first_halves(plays)) if half_over else HALVES.empty(),
        _half_score(payload["header"]) if half_over else None,
        float(chances[-1]) if half_over and chances else None,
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


def _play(game_id: int, play: Any) -> dict[str, Any]:
    participants = play.get("participants") or [{}]
    return {
        "game_id": game_id,
        "play_id": play["id"],
        "period_number": play["period"]["number"],
        "type_text": play.get("type", {}).get("text"),
        "text": play.get("text"),
        "team_id": int(play["team"]["id"]) if "team" in play else None,
        "athlete_id_1": participants[0].get("athlete", {}).get("id"),
        "shooting_play": play.get("shootingPlay"),
        "scoring_play": play.get("scoringPlay"),
        "score_value": play.get("scoreValue", 0),
        "points_attempted": play.get("pointsAttempted"),
        "coordinate_x_raw": play.get("coordinate", {}).get("x"),
        "coordinate_y_raw": play.get("coordinate", {}).get("y"),
    }


def _half_score(header: Any) -> tuple[int, int] | None:
    quarters = {side["homeAway"]: side.get("linescores", [])[:2] for side in header["competitions"][0]["competitors"]}
    if any(len(two) < 2 for two in quarters.values()):
        return None
    home, away = (sum(int(quarter["displayValue"]) for quarter in quarters[side]) for side in ("home", "away"))
    return home, away
