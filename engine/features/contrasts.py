"""Differences and interactions of other inputs, which a model would need many more seasons to learn by itself."""

import numpy as np
import pandas as pd

SEASON_GAMES = 82
# The usual minutes at which a blowout neither cuts nor adds playing time, and those of an average rotation player.
BLOWOUT_NEUTRAL, AVERAGE_MINUTES = 17, 22
_OTHER_MINUTES = ("minutes_ewm_1", "minutes_ewm_25", "minutes_regular_season", "season_minutes")
_LOGGED = ("usual_minutes", "rate_sample_minutes", "team_tenure", "career_games", "team_season_games")


def contrasts(inputs: pd.DataFrame) -> pd.DataFrame:
    """[slate row, derived input], from the other columns of `slate_inputs`."""
    usual = inputs.usual_minutes
    columns = {f"{name}_minus_ewm_3": inputs[name] - inputs.minutes_ewm_3 for name in _OTHER_MINUTES}
    columns |= {f"log_{name}": np.log1p(inputs[name]) for name in _LOGGED}
    columns |= {
        f"{name}_x_minutes": inputs[name] * (usual - BLOWOUT_NEUTRAL)
        for name in ("blowout_last", "blowout_ewm_3", "overtime_ewm_3")
    }
    columns |= {
        "expected_blowout_minutes": inputs.minutes_residual_x_blowout * (inputs.expected_abs_margin - 4),
        "minutes_close_minus_ewm_8": inputs.minutes_close_ewm_8 - inputs.minutes_ewm_8,
        "minutes_share_minus_usual": inputs.minutes_share - usual,
        "teammates_ast_change_x_own_rate": inputs.teammates_ast_vs_ewm_25 * inputs.ast_per_min_long,
        "teammates_dreb_change_x_own_rate": inputs.teammates_dreb_vs_ewm_25 * inputs.dreb_per_min_long,
    }
    back_to_back = inputs.rest == 1
    columns |= {
        "back_to_back": back_to_back,
        "back_to_back_x_age": back_to_back * (inputs.age - 26),
        "back_to_back_x_minutes": back_to_back * (inputs.minutes_last - AVERAGE_MINUTES),
    }
    return pd.DataFrame(columns | _rate_trends(inputs) | _calendar(inputs))


def _rate_trends(inputs: pd.DataFrame) -> dict[str, pd.Series]:
    rate = inputs.fantasy_points_per_min_mid.clip(lower=0.1)
    return {
        "fantasy_points_trend": np.log(rate / inputs.fantasy_points_per_min_long.clip(lower=0.1)),
        "usage_trend": np.log(inputs.usage_per_min_short / inputs.usage_per_min_long),
        "assists_trend": np.log(inputs.ast_per_min_short / inputs.ast_per_min_long),
        "rebounds_trend": np.log(
            (inputs.dreb_per_min_short + inputs.oreb_per_min_short)
            / (inputs.dreb_per_min_long + inputs.oreb_per_min_long)
        ),
        # The parts of his fantasy points a minute that are most likely to regress to the mean.
        "share_from_shooting": inputs.shot_making_per_min_mid / rate,
        "share_from_defence": (
            inputs.stl_per_min_mid + inputs.blk_per_min_mid - inputs.stl_per_min_long - inputs.blk_per_min_long
        )
        / rate,
    }


def _calendar(inputs: pd.DataFrame) -> dict[str, pd.Series]:
    """Stars rest at the season's end and play more in the playoffs, and tanking teams play their young players."""
    role, regular = inputs.minutes_ewm_25 - AVERAGE_MINUTES, 1 - inputs.playoffs
    to_come = (SEASON_GAMES - 1 - inputs.team_season_games).clip(lower=0)
    season_end = np.exp(-to_come / 3) * regular
    tanking = (inputs.team_season_games / SEASON_GAMES) ** 3 * (0.45 - inputs.win_pct).clip(lower=0) * regular
    return {
        "season_end": season_end,
        "season_end_x_minutes": season_end * role,
        "final_game_x_minutes": (to_come == 0) * regular * role,
        "tanking": tanking,
        "tanking_x_minutes": tanking * role,
        "tanking_x_age": tanking * (inputs.age - 26),
        "playoffs_x_minutes": inputs.playoffs * role,
        "season_start_x_minutes": np.exp(-inputs.team_season_games / 4) * role,
    }
