"""How a team has been handing out minutes, and how it lists its injured."""

import pandas as pd

from engine.features.decay import Timeline
from engine.features.player_form import CLOSE_GAME

# Fewer minutes than this are a cameo.
REAL_TURN = 8


def coaching(
    slate: pd.DataFrame, box: pd.DataFrame, before: pd.DataFrame, surplus_minutes: pd.Series, teams: pd.DataFrame
) -> pd.DataFrame:
    """A row for each row of `teams`. The others are row for row with `box`, and `slate` is in hindsight."""
    hurt, was_hurt = 1 - slate.present, before.hurt_last == 1
    rows = {
        "churn": surplus_minutes.abs() * slate.present,
        "heavy_minutes": (box.minutes - 30).clip(lower=0),
        "starter_changes": (box.starter - before.started_last.fillna(0)).abs(),
        "turns": box.minutes >= REAL_TURN,
        "starters_minutes": box.minutes * box.starter,
        "named": 1,
        "hurt": hurt,
        "was_hurt": was_hurt,
        "still_hurt": hurt * was_hurt,
    }
    nights = pd.DataFrame(rows).groupby([slate.game_id, slate.team_id]).sum()
    nights = nights.reindex(pd.MultiIndex.from_frame(teams[["game_id", "owner"]]))
    timeline, close = Timeline(teams.owner), (teams.margin.abs() <= CLOSE_GAME).to_numpy()
    lately, usually, in_close_games = (
        pd.DataFrame(timeline.means(nights.to_numpy(float), life, counted), columns=nights.columns)
        for life, counted in ((4, None), (30, None), (6, close))
    )
    return lately[["churn", "heavy_minutes", "starter_changes", "named"]].assign(
        close_rotation=in_close_games.turns,
        starters_minutes=in_close_games.starters_minutes,
        names_hurt_lately=lately.hurt,
        names_hurt=usually.hurt,
        keeps_naming=(usually.still_hurt + 0.01) / (usually.was_hurt + 0.03),
    )
