"""Box-score stats counted from ESPN's plays, whether they came in a release file or a live summary."""

import re
from functools import lru_cache

import numpy as np
import pandas as pd

from engine.store.tables import HALF_STATS

PLAY_COLUMNS = (
    *("game_id", "period_number", "type_text", "text", "team_id"),
    *("athlete_id_1", "shooting_play", "scoring_play", "score_value"),
)
# Used where a source has them.
SHOT_COLUMNS = ("points_attempted", "coordinate_x_raw", "coordinate_y_raw")
# Recorded on another player's shot or turnover, and credited to the play's second athlete.
SECOND_PLAYERS_STATS = ("ast", "stl", "blk")
# In feet, on ESPN's whole-foot grid.
HOOP, CORNER_THREE, ARC_THREE = (25, 1), 22, 23.5


def first_halves(plays: pd.DataFrame) -> pd.DataFrame:
    """As `team_totals`, for the first two quarters."""
    return team_totals(plays[plays.period_number <= 2])


def team_totals(plays: pd.DataFrame) -> pd.DataFrame:
    """One row per game and team, with HALF_STATS. Team rebounds and turnovers are left out, as in a player box."""
    plays = plays[plays.team_id.notna()]
    stats = pd.DataFrame(play_stats(plays), plays.index, dtype=float)
    totals = stats.groupby([plays.game_id, plays.team_id.astype("int64")]).sum()
    # A steal or block is recorded on the offence's play, so credit it to the other team.
    against = totals[["stl", "blk"]]
    totals[["stl", "blk"]] = against.groupby("game_id").transform("sum") - against
    return totals[list(HALF_STATS)].reset_index()


def play_stats(plays: pd.DataFrame) -> dict[str, np.ndarray]:
    """For each of HALF_STATS, [play]: what the play adds to a player's line."""
    text = plays.text.fillna("").astype("str").str.lower()
    made, shooting = (plays[column].to_numpy(bool, na_value=False) for column in ("scoring_play", "shooting_play"))
    by_player, free_throw = plays.athlete_id_1.notna().to_numpy(), kind_matches(plays, "free throw")
    # Since 2025-26 a missed heave at the buzzer is charged to the team, even when the play names its shooter.
    missed_heave = kind_matches(plays, "heave") & ~made
    shot = shooting & ~free_throw & by_player & ~missed_heave
    points = np.where(made, plays.score_value.to_numpy(float, na_value=0), 0)
    three = shot & _worth_three(plays, text, points, shot)
    turnover = kind_matches(plays, "^(?!no ).*(?:turnover|traveling)")
    foul = kind_matches(plays, "^(?!no |.*technical).*(?:foul|charge|personal block|shooting block)")
    stats = {
        "pts": points,
        "fgm": shot & made,
        "fga": shot,
        "fg3m": three & made,
        "fg3a": three,
        "ftm": free_throw & made,
        "fta": free_throw,
        "oreb": by_player & kind_matches(plays, "offensive rebound"),
        "dreb": by_player & kind_matches(plays, "defensive rebound"),
        "ast": made & text.str.contains(r"\bassist").to_numpy(),
        "stl": turnover & text.str.contains(r"\bsteal|\bstolen").to_numpy(),
        "blk": shot & blocked_shots(plays),
        "tov": by_player & turnover,
        "pf": by_player & foul & ~turnover & ~free_throw,
    }
    return {stat: values.astype(np.int8) for stat, values in stats.items()}


def blocked_shots(plays: pd.DataFrame) -> np.ndarray:
    """[play]: whether it is a shot that the other team blocked."""
    made, shooting = (plays[column].to_numpy(bool, na_value=False) for column in ("scoring_play", "shooting_play"))
    return shooting & ~made & plays.text.astype("str").str.contains(r"\bblock", case=False).to_numpy()


def kind_matches(plays: pd.DataFrame, pattern: str) -> np.ndarray:
    """[play]: whether `pattern` is in the name of its type, in any case."""
    return kinds_match(plays, pattern)[0]


def kinds_match(plays: pd.DataFrame, *patterns: str) -> list[np.ndarray]:
    """`kind_matches` for each of `patterns`, in one pass over the plays."""
    codes, kinds = plays.type_text.array.factorize()
    names = kinds.to_numpy()
    return [np.array([*(_matches(pattern, name) for name in names), False])[codes] for pattern in patterns]


# There are a few hundred types of play, and each poll asks about the same ones.
@lru_cache(8192)
def _matches(pattern: str, kind: str) -> bool:
    return bool(re.search(pattern, kind, re.IGNORECASE | re.DOTALL))


def _worth_three(plays: pd.DataFrame, text: pd.Series, points: np.ndarray, shot: np.ndarray) -> np.ndarray:
    """Older plays omit a miss's value, and the text does not name every three, so fall back on shot location."""
    attempted, x, y = plays.reindex(columns=SHOT_COLUMNS).astype(float).to_numpy().T
    value = np.where(points > 0, points, np.nan_to_num(attempted))
    three, unknown = value == 3, shot & (value == 0)
    if unknown.any():
        text, across, out = text[unknown], np.abs(x[unknown] - HOOP[0]), y[unknown] - HOOP[1]
        placed = (across <= HOOP[0]) & ((across >= CORNER_THREE) | (np.hypot(across, out) >= ARC_THREE))
        far = placed | (pd.to_numeric(text.str.extract(r"(\d+)-foot", expand=False)) >= ARC_THREE)
        three[unknown] = text.str.contains("three point") | (far & ~text.str.contains("two point"))
    return three
