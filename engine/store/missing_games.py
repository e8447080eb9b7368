"""The games that are over and have no box score, and how long one is waited for."""

from datetime import datetime, time, timedelta

import pandas as pd

from engine.core.clock import NEW_YORK, last_occurrence, slate_day
from engine.store.history import GAME_LENGTH
from engine.store.tables import FINAL, PLAYOFFS, POSTPONED

# How far back a sync looks for missing games.
LOOK_BACK = timedelta(days=14)
# A game's box score is overdue from this New York time on the next day, by when the releases have been rebuilt.
RESULTS_DUE = time(10)
# After tip-off. Some finished games' box scores stay blank for good.
BLANK_AFTER = timedelta(days=2)
SERIES_WINS = 4


def without_box_scores(games: pd.DataFrame, box: pd.DataFrame, now: datetime) -> pd.DataFrame:
    """The rows of `games` that should be over at `now` and have no row in `box`."""
    over = (games.status != POSTPONED) & (games.tip <= now - GAME_LENGTH)
    return games[over & ~games.game_id.isin(box.game_id) & ~_not_needed(games)]


def awaited_games(games: pd.DataFrame, box: pd.DataFrame, now: datetime) -> pd.DataFrame:
    """As `without_box_scores`, less the finished games whose box score is no longer expected."""
    lacking = without_box_scores(games, box, now)
    return lacking[(lacking.status != FINAL) | (lacking.tip > now - BLANK_AFTER)]


def overdue_games(games: pd.DataFrame, box: pd.DataFrame, now: datetime) -> pd.DataFrame:
    """The `awaited_games` that the releases would usually have by now."""
    awaited = awaited_games(games, box, now)
    return awaited[awaited.day < pd.Timestamp(slate_day(last_occurrence(RESULTS_DUE, NEW_YORK, now)))]


def _not_needed(games: pd.DataFrame) -> pd.Series:
    """[game]: an "if necessary" game of a series that has been won."""
    playoffs = games[games.season_type == PLAYOFFS]
    teams = playoffs[["home_id", "away_id"]]
    series, final = [playoffs.season, teams.min(axis=1), teams.max(axis=1)], playoffs.status == FINAL
    first_won = (playoffs.home_score > playoffs.away_score) == (playoffs.home_id < playoffs.away_id)
    wins = pd.DataFrame({"first": final & first_won, "second": final & ~first_won}).groupby(series).transform("sum")
    return games.game_id.isin(playoffs.game_id[~final & (wins.max(axis=1) >= SERIES_WINS)])
