"""Box-score stats counted from ESPN's plays, whether they came in a release file or a live summary."""

import numpy as np
import pandas as pd

from engine.store.tables import HALF_STATS

PLAY_COLUMNS = (
    *("game_id", "period_number", "type_text", "text", "team_id"),
    *("athlete_id_1", "shooting_play", "scoring_play", "score_value"),
)
# Used where a source has them.
SHOT_COLUMNS = ("points_attempted", "coordinate_x_raw", "coordinate_y_raw")
# In feet, on ESPN's whole-foot grid.
HOOP, CORNER_THREE, ARC_THREE = (25, 1), 22, 23.5


def first_halves(plays: pd.DataFrame) -> pd.DataFrame:
    """As `team_totals`, for the first two quarters."""
    return team_totals(plays[plays.period_number <= 2])


def team_totals(plays: pd.DataFrame) -> pd.DataFrame:
    """One row per game and team, with HALF_STATS. Team rebounds and turnovers are left out, as in a player box."""
    plays = plays[plays.team_id.notna()]
    kind, text = (plays[column].fillna("").astype("str").str.lower() for column in ("type_text", "text"))
    by_player, made = plays.athlete_id_1.notna(), plays.scoring_play.fillna(False).astype(bool)
    free_throw = kind.str.contains("free throw")
    # Since 2025-26 a missed heave at the buzzer is charged to the team, even when the play names its shooter.
    missed_heave = kind.str.contains("heave") & ~made
    shot = plays.shooting_play.fillna(False).astype(bool) & ~free_throw & by_player & ~missed_heave
    three = shot & _worth_three(plays, text, made)
    turnover = kind.str.contains("turnover|traveling") & ~kind.str.startswith("no ")
    foul = kind.str.contains("foul|charge|personal block|shooting block") & ~kind.str.contains("technical|^no ")
    stats = pd.DataFrame(
        {
            "pts": plays.score_value.where(made, 0),
            "fgm": shot & made,
            "fga": shot,
            "fg3m": three & made,
            "fg3a": three,
            "ftm": free_throw & made,
            "fta": free_throw,
            "oreb": by_player & kind.str.contains("offensive rebound"),
            "dreb": by_player & kind.str.contains("defensive rebound"),
            "ast": made & text.str.contains(r"\bassist"),
            "stl": turnover & text.str.contains(r"\bsteal|\bstolen"),
            "blk": shot & ~made & text.str.contains(r"\bblock"),
            "tov": by_player & turnover,
            "pf": by_player & foul & ~turnover & ~free_throw,
        }
    ).astype(float)
    totals = stats.groupby([plays.game_id, plays.team_id.astype("int64")]).sum()
    # A steal or block is recorded on the offence's play, so credit it to the other team.
    against = totals[["stl", "blk"]]
    totals[["stl", "blk"]] = against.groupby("game_id").transform("sum") - against
    return totals[list(HALF_STATS)].reset_index()


def _worth_three(plays: pd.DataFrame, text: pd.Series, made: pd.Series) -> pd.Series:
    """Older plays omit a miss's value, and the text does not name every three, so fall back on shot location."""
    attempted, x, y = (column for _, column in plays.reindex(columns=SHOT_COLUMNS).astype(float).items())
    across, out = (x - HOOP[0]).abs(), y - HOOP[1]
    placed = (across <= HOOP[0]) & ((across >= CORNER_THREE) | (np.hypot(across, out) >= ARC_THREE))
    far = placed | (pd.to_numeric(text.str.extract(r"(\d+)-foot", expand=False)) >= ARC_THREE)
    seems_three = text.str.contains("three point") | (far & ~text.str.contains("two point"))
    value = plays.score_value.where(made, attempted).fillna(0)
    return (value == 3) | ((value == 0) & seems_three)
