"""The columns of our own tables. Every source is read into these."""

from collections.abc import Iterable
from dataclasses import dataclass

import pandas as pd

from engine.core.clock import slate_day
from engine.domain.news import LiveGame, Phase
from engine.domain.scoring import STATS

REGULAR_SEASON, PLAYOFFS, PLAY_IN = 2, 3, 5
COUNTED_SEASON_TYPES = (REGULAR_SEASON, PLAYOFFS, PLAY_IN)
# ESPN's game types for the All-Star games and the Cup final, which it files under the regular season.
EXHIBITION_TYPES = (4, 39)
# Matches the names of ESPN's statuses for a game that was not played out.
CALLED_OFF = "POSTPONED|CANCEL|FORFEIT|SUSPENDED"
COACHS_DECISION = "COACH"
SCHEDULED, FINAL, POSTPONED = "scheduled", "final", "postponed"

HALF_STATS = ("pts", "fgm", "fga", "fg3m", "fg3a", "ftm", "fta", "oreb", "dreb", "ast", "stl", "blk", "tov", "pf")

# A New York calendar day, held as its midnight with no zone.
DAY = "datetime64[us]"
MOMENT = "datetime64[us, UTC]"


@dataclass(frozen=True)
class Table:
    name: str
    key: tuple[str, ...]
    columns: dict[str, str]
    # Columns that some sources, and files stored by an earlier version, lack.
    optional: tuple[str, ...] = ()

    def conform(self, frame: pd.DataFrame) -> pd.DataFrame:
        """Exactly our columns and types, one row per key (the last wins), sorted by key."""
        key = list(self.key)
        frame = frame.assign(**{column: None for column in self.optional if column not in frame})
        typed = frame[list(self.columns)].astype(self.columns)
        return typed.drop_duplicates(key, keep="last").sort_values(key, ignore_index=True)

    def empty(self) -> pd.DataFrame:
        return pd.DataFrame({column: pd.Series(dtype=dtype) for column, dtype in self.columns.items()})


# Games that count, past and future. Scores are missing until a game is final; `*_half` is the score at halftime.
GAMES = Table(
    "games",
    ("game_id",),
    {"game_id": "int64", "season": "int16", "season_type": "int8", "day": DAY, "tip": MOMENT, "status": "str"}
    | {"home_id": "int64", "away_id": "int64"}
    | dict.fromkeys(("home_score", "away_score", "home_half", "away_half"), "float32"),
)
# Everyone who dressed for a final game. Stats are 0 where he did not play; `minutes` is missing if it was not recorded.
# `excused` says that he sat for a stated reason, such as an injury, and not by the coach's decision.
BOX = Table(
    "box",
    ("game_id", "athlete_id"),
    {"game_id": "int64", "athlete_id": "int64", "team_id": "int64", "starter": "bool", "played": "bool"}
    | {"excused": "bool"}
    | dict.fromkeys((*STATS, "plus_minus"), "float32"),
)
# Everyone in a season's box scores. Height is in inches and weight in pounds; they and `born` may be missing.
# `draft_pick` is his overall place in the NBA draft, missing if he was not drafted.
PLAYERS = Table(
    "players",
    ("athlete_id",),
    {"athlete_id": "int64", "name": "str", "position": "str", "height": "float32", "weight": "float32", "born": DAY}
    | {"draft_pick": "float32"},
    optional=("draft_pick",),
)
HALVES = Table(
    "halves", ("game_id", "team_id"), {"game_id": "int64", "team_id": "int64"} | dict.fromkeys(HALF_STATS, "float32")
)
# A game after `seconds` of play. `possession` is 1 if the home team has the ball, -1 if the visitors do, or else 0.
SCORE_STATES = Table(
    "score_states",
    ("game_id", "seconds"),
    {"game_id": "int64", "seconds": "int16", "home_score": "int16", "away_score": "int16", "possession": "int8"},
)
# The line of each player who has come on, after `seconds` of play. `left_at` is the second at which he last left the
# floor, and is missing while he is on it.
PLAYER_STATES = Table(
    "player_states",
    ("game_id", "seconds", "athlete_id"),
    {"game_id": "int64", "seconds": "int16", "athlete_id": "int64", "minutes": "float32"}
    | dict.fromkeys(STATS[1:], "int8")
    | {"on_floor": "bool", "left_at": "float32"},
)
# `home_spread` is negative when the home team is favoured.
BETTING_LINES = Table("lines", ("game_id",), {"game_id": "int64", "home_spread": "float32", "total": "float32"})
SALARIES = Table(
    "salaries",
    ("game_id", "athlete_id"),
    {"game_id": "int64", "athlete_id": "int64", "salary": "float32", "positions": "str"},
)
# The official injury reports, as the changes between versions: from `at`, he has this status for his team's game of
# `day`, or none if he was taken off. A row with no name is the team's own, and its status is FILED once it has filed.
REPORTS = Table(
    "reports",
    ("day", "team_id", "name", "at"),
    {"day": DAY, "team_id": "int64", "name": "str", "at": MOMENT, "status": "str", "reason": "str"},
)
FILED = "Filed"
# REPORTS by our ids, in memory only. The team's own rows have the athlete id WHOLE_TEAM.
MATCHED_REPORTS = Table(
    "matched reports",
    ("game_id", "team_id", "athlete_id", "at"),
    {"game_id": "int64", "team_id": "int64", "athlete_id": "int64", "at": MOMENT, "status": "str", "reason": "str"},
)
WHOLE_TEAM = -1
# Everyone on a roster for a game, with his official status, if he had one. `reported` says that his team had filed.
ROSTERS = Table(
    "rosters",
    ("game_id", "athlete_id"),
    {"game_id": "int64", "team_id": "int64", "athlete_id": "int64", "status": "str", "reason": "str"}
    | {"reported": "bool"},
)
# Average draft position in fantasy drafts.
ADP = Table("adp", ("season", "athlete_id"), {"season": "int16", "athlete_id": "int64", "adp": "float32"})
STORED = {
    table.name: table
    for table in (
        GAMES,
        BOX,
        PLAYERS,
        HALVES,
        BETTING_LINES,
        SALARIES,
        REPORTS,
        ROSTERS,
        ADP,
        SCORE_STATES,
        PLAYER_STATES,
    )
}


def games_table(games: Iterable[LiveGame]) -> pd.DataFrame:
    """Scoreboard games as GAMES rows with no result: a game is final for us only once its box score is stored."""
    rows = [
        vars(game)
        | {"day": slate_day(game.tip), "status": POSTPONED if game.phase == Phase.POSTPONED else SCHEDULED}
        | {"home_score": None, "away_score": None}
        for game in games
    ]
    return GAMES.conform(pd.DataFrame(rows, columns=list(GAMES.columns)))
