"""A team as it will take the floor: its players' records, weighted by the minutes that each should get."""

import pandas as pd

from engine.features.counts import COUNTS

_OF_PLAYERS = [
    *(f"{count}_long" for count in COUNTS),
    *("plus_minus_short", "plus_minus_mid", "plus_minus_long", "experience", "minutes_25", "minutes_regular"),
    *("output_25", "age"),
    # Who is missing or back, which the team's own record does not yet show.
    *("mates_stars_change_25", "mates_role_change_25", "mates_minutes_change_25", "mates_stars_change_3"),
    "mates_production_change_25",
]
_OF_TEAM = ["team_strength", "team_strength_lately", "win_share", "last_three_span"]
_NEWCOMER = {"minutes_25": 9, "minutes_regular": 9, "output_25": 8, "age": 24}


def side_inputs(slate: pd.DataFrame, inputs: pd.DataFrame) -> pd.DataFrame:
    """A row for each game and team, indexed by both."""
    side = [slate.game_id, slate.team_id]
    minutes = inputs.minutes_share.clip(0.2, 40) * slate.present
    players = inputs[_OF_PLAYERS].fillna(_NEWCOMER).mul(minutes / minutes.groupby(side).transform("sum"), axis=0)
    team = inputs[_OF_TEAM].fillna(0).assign(back_to_back=(inputs.rest == 1).astype(float))
    return pd.concat([players.groupby(side).sum(), team.groupby(side).first()], axis=1)
