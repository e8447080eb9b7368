"""Differences and products of other inputs, which a model would need many more seasons to find for itself."""

import numpy as np
import pandas as pd

SEASON_GAMES = 82
# The minutes at which a rout neither rests a player nor gives him the floor, and those of a middling regular.
ROUT_NEUTRAL, MIDDLING = 17, 22
_OTHER_MINUTES = ("minutes_1", "minutes_25", "minutes_regular", "season_minutes")
_LOGGED = ("usual_minutes", "evidence", "team_tenure", "experience", "season_played")


def contrasts(inputs: pd.DataFrame) -> pd.DataFrame:
    usual = inputs.usual_minutes
    columns = {f"{name}_gap": inputs[name] - inputs.minutes_3 for name in _OTHER_MINUTES}
    columns |= {f"log_{name}": np.log1p(inputs[name]) for name in _LOGGED}
    columns |= {
        f"{name}_cost": inputs[name] * (usual - ROUT_NEUTRAL) for name in ("rout_last", "routs_3", "overtime_3")
    }
    columns |= {
        "rout_risk": inputs.extra_in_routs * (inputs.mismatch - 4),
        "close_gap": inputs.minutes_close_8 - inputs.minutes_8,
        "share_gap": inputs.minutes_share - usual,
        "assists_freed": inputs.mates_ast_change_25 * inputs.ast_long,
        "rebounds_freed": inputs.mates_dreb_change_25 * inputs.dreb_long,
    }
    second_night = inputs.rest == 1
    columns |= {
        "second_night": second_night,
        "second_night_age": second_night * (inputs.age - 26),
        "second_night_legs": second_night * (inputs.minutes_last - MIDDLING),
    }
    return pd.DataFrame(columns | _rate_trends(inputs) | _calendar(inputs))


def _rate_trends(inputs: pd.DataFrame) -> dict[str, pd.Series]:
    level = inputs.production_mid.clip(lower=0.1)
    return {
        "production_trend": np.log(level / inputs.production_long.clip(lower=0.1)),
        "usage_trend": np.log(inputs.usage_short / inputs.usage_long),
        "assists_trend": np.log(inputs.ast_short / inputs.ast_long),
        "rebounds_trend": np.log((inputs.dreb_short + inputs.oreb_short) / (inputs.dreb_long + inputs.oreb_long)),
        # The parts of his level that are least likely to last.
        "owed_to_shooting": inputs.shooting_mid / level,
        "owed_to_defence": (inputs.stl_mid + inputs.blk_mid - inputs.stl_long - inputs.blk_long) / level,
    }


def _calendar(inputs: pd.DataFrame) -> dict[str, pd.Series]:
    """Stars rest at the season's end and play more in the playoffs, and losing teams turn to the young."""
    role, regular = inputs.minutes_25 - MIDDLING, 1 - inputs.playoffs
    to_come = (SEASON_GAMES - 1 - inputs.season_played).clip(lower=0)
    finale = np.exp(-to_come / 3) * regular
    given_up = (inputs.season_played / SEASON_GAMES) ** 3 * (0.45 - inputs.win_share).clip(lower=0) * regular
    return {
        "finale": finale,
        "finale_role": finale * role,
        "last_game_role": (to_come == 0) * regular * role,
        "given_up": given_up,
        "given_up_role": given_up * role,
        "given_up_age": given_up * (inputs.age - 26),
        "playoffs_role": inputs.playoffs * role,
        "opening_role": np.exp(-inputs.season_played / 4) * role,
    }
