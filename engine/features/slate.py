"""A slate says who is expected to dress for which game. Past games and tonight's are described the same way.

It has GAME_COLUMNS, `athlete_id`, `availability` (the chance that he dresses fit to play) and, once known, `starter`.
"""

from enum import StrEnum

import pandas as pd

from engine.features.team_form import team_schedule
from engine.store.history import History

GAME_COLUMNS = [
    *("game_id", "team_id", "opponent_id", "season", "season_type", "day", "tip", "home"),
    *("rest", "opponent_rest", "last_three_span", "plays_tomorrow"),
]


class Knowing(StrEnum):
    """When a forecast is made: that morning, or once the starting lineups are announced."""

    MORNING = "morning"
    LINEUPS = "lineups"


def slate_games(games: pd.DataFrame) -> pd.DataFrame:
    """GAME_COLUMNS and `status`, for each side of every game."""
    sides = team_schedule(games)
    opposite = sides[["game_id", "team_id", "rest"]].set_axis(["game_id", "opponent_id", "opponent_rest"], axis=1)
    return sides.merge(opposite, on=["game_id", "opponent_id"])[[*GAME_COLUMNS, "status"]]


def past_slate(history: History, knowing: Knowing = Knowing.MORNING) -> pd.DataFrame:
    """The slate of every game with a box score, row for row with `history.box`."""
    starters = ["starter"] if knowing == Knowing.LINEUPS else []
    dressed = history.box[["game_id", "team_id", "athlete_id", *starters]].assign(availability=1.0)
    return dressed.merge(slate_games(history.games)[GAME_COLUMNS], on=["game_id", "team_id"], how="left")
