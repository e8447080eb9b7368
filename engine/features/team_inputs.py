"""The game model's inputs: a team's players' form, weighted by their expected minutes."""

import pandas as pd

from engine.domain.counts import COUNTS

_OF_PLAYERS = [
    *(f"{count}_per_min_long" for count in COUNTS),
    *(
        "plus_minus_per_min_short",
        "plus_minus_per_min_mid",
        "plus_minus_per_min_long",
        "career_games",
        "minutes_ewm_25",
        "minutes_regular_season",
    ),
    *("fantasy_points_ewm_25", "age"),
    # Who is missing or back, which the team's own record does not yet show.
    *(
        "teammates_star_points_vs_ewm_25",
        "teammates_minutes_squared_vs_ewm_25",
        "teammates_minutes_vs_ewm_25",
        "teammates_star_points_vs_ewm_3",
    ),
    "teammates_fantasy_points_vs_ewm_25",
]
_OF_TEAM = ["team_point_diff", "team_point_diff_lately", "win_pct", "last_three_span"]
_NEWCOMER = {"minutes_ewm_25": 9, "minutes_regular_season": 9, "fantasy_points_ewm_25": 8, "age": 24}


def team_inputs(slate: pd.DataFrame, inputs: pd.DataFrame) -> pd.DataFrame:
    """[team-game, input], indexed by game and team. `inputs` is the slate's `slate_inputs`."""
    side = [slate.game_id, slate.team_id]
    minutes = inputs.minutes_share.clip(0.2, 40) * slate.availability
    players = inputs[_OF_PLAYERS].fillna(_NEWCOMER).mul(minutes / minutes.groupby(side).transform("sum"), axis=0)
    team = inputs[_OF_TEAM].fillna(0).assign(back_to_back=(inputs.rest == 1).astype(float))
    return pd.concat([players.groupby(side).sum(), team.groupby(side).first()], axis=1)
