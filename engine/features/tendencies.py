"""Each player's residuals against what his basic form predicted, overall and by kind of game."""

import numpy as np
import pandas as pd

from engine.domain.counts import FANTASY_WEIGHTS, counts_of
from engine.features.decay import Timeline
from engine.features.player_form import CLOSE_GAME, FOUL_TROUBLE, REGULAR_MINUTES, has_minutes


def tendencies(box: pd.DataFrame, before: pd.DataFrame, minutes_residual: pd.Series, margin: pd.Series) -> pd.DataFrame:
    """EWMAs of residuals, a row for each row of `box`, as in every argument. `before` is his form before the game."""
    timeline, played, minutes = Timeline(box.athlete_id), box.played.to_numpy(), box.minutes.fillna(0).to_numpy()
    minutes_known, minutes_error, close = (
        has_minutes(box),
        minutes_residual.to_numpy(),
        (margin.abs() <= CLOSE_GAME).to_numpy(),
    )
    points_error = (counts_of(box) @ FANTASY_WEIGHTS - before.fantasy_points_per_min_mid.to_numpy() * minutes) * (
        minutes > 0
    )
    columns = {
        f"minutes_residual_ewm_{half_life}": timeline.means(minutes_error, half_life, played)
        for half_life in (1, 4, 15)
    }
    columns |= {
        "minutes_volatility": timeline.means(np.abs(minutes_error), 5, played),
        "minutes_residual_close": timeline.means(minutes_error, 3, minutes_known & close),
        "minutes_residual_x_blowout": timeline.means(
            minutes_error * (margin.abs().clip(5, 30) - 13).fillna(0), 25, minutes_known
        ),
        "minutes_residual_x_win": timeline.means(minutes_error * np.sign(margin).fillna(0), 25, minutes_known),
        "foul_trouble": timeline.means(box.pf >= FOUL_TROUBLE, 20, minutes_known),
        "fouls_residual": timeline.means(box.pf - before.pf_per_min_mid * minutes, 1.5, minutes_known),
        "fantasy_points_residual_last": points_error,
        # Whether he gets more minutes in games in which he plays well.
        "hot_hand_minutes": timeline.means(
            points_error * (minutes - before.minutes_ewm_8.fillna(9)), 40, minutes_known
        ),
    }
    starter = box.starter.to_numpy()
    kinds_of_game = {
        "close": close,
        "starting": starter,
        "off_bench": ~starter,
        "long_games": minutes > REGULAR_MINUTES,
    }
    for name, counted in kinds_of_game.items():
        totals = np.column_stack([points_error, minutes]) * counted[:, None]
        sums = timeline.sums(totals, 0.5 ** (totals[:, 1] / 600))
        columns[f"rate_residual_{name}"] = sums[:, 0] / (sums[:, 1] + 150)
    same_stint = timeline.continues(box.season) & timeline.continues(box.team_id)
    sums = timeline.sums(np.column_stack([points_error, minutes]), same_stint * 0.5 ** (minutes_known / 60))
    columns["rate_residual_this_team"] = sums[:, 0] / (sums[:, 1] + 200)
    return pd.DataFrame(columns, dtype=np.float32)
