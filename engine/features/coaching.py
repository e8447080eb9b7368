"""How a team has been distributing minutes, and how often it lists injured players in its box scores."""

import pandas as pd

from engine.features.decay import Timeline
from engine.features.player_form import CLOSE_GAME

# A player with fewer minutes than this was not in that game's rotation.
MIN_ROTATION_MINUTES = 8


def coaching(
    slate: pd.DataFrame, box: pd.DataFrame, before: pd.DataFrame, minutes_residual: pd.Series, teams: pd.DataFrame
) -> pd.DataFrame:
    """EWMAs of the team's rotation and listing habits, a row for each row of `teams`.

    The other arguments are row for row with `box`, and the `availability` of `slate` is in hindsight.
    """
    hurt, was_hurt = 1 - slate.availability, before.hurt_last == 1
    rows = {
        "minutes_volatility": minutes_residual.abs() * slate.availability,
        "minutes_above_30": (box.minutes - 30).clip(lower=0),
        "starter_changes": (box.starter - before.started_last.fillna(0)).abs(),
        "in_rotation": box.minutes >= MIN_ROTATION_MINUTES,
        "starters_minutes": box.minutes * box.starter,
        "players_listed": 1,
        "hurt": hurt,
        "was_hurt": was_hurt,
        "still_hurt": hurt * was_hurt,
    }
    per_game = pd.DataFrame(rows).groupby([slate.game_id, slate.team_id]).sum()
    per_game = per_game.reindex(pd.MultiIndex.from_frame(teams[["game_id", "owner"]]))
    timeline, close = Timeline(teams.owner), (teams.margin.abs() <= CLOSE_GAME).to_numpy()
    lately, usually, in_close_games = (
        pd.DataFrame(timeline.means(per_game.to_numpy(float), half_life, counted), columns=per_game.columns)
        for half_life, counted in ((4, None), (30, None), (6, close))
    )
    return lately[["minutes_volatility", "minutes_above_30", "starter_changes", "players_listed"]].assign(
        rotation_size_close=in_close_games.in_rotation,
        starters_minutes=in_close_games.starters_minutes,
        injured_listed_lately=lately.hurt,
        injured_listed=usually.hurt,
        injured_relisted_share=(usually.still_hurt + 0.01) / (usually.was_hurt + 0.03),
    )
