"""How each player has done against what plain form expected of him, and on which kinds of night."""

import numpy as np
import pandas as pd

from engine.features.counts import PRODUCTION, counts_of
from engine.features.decay import Timeline
from engine.features.player_form import CLOSE_GAME, FOUL_TROUBLE, REGULAR_MINUTES, has_minutes


def tendencies(box: pd.DataFrame, before: pd.DataFrame, surplus_minutes: pd.Series, margin: pd.Series) -> pd.DataFrame:
    """A row for each row of `box`, as are the others. `before` is his form going into the game."""
    timeline, played, minutes = Timeline(box.athlete_id), box.played.to_numpy(), box.minutes.fillna(0).to_numpy()
    timed, extra, close = has_minutes(box), surplus_minutes.to_numpy(), (margin.abs() <= CLOSE_GAME).to_numpy()
    surplus = (counts_of(box) @ PRODUCTION - before.production_mid.to_numpy() * minutes) * (minutes > 0)
    columns = {f"extra_minutes_{life}": timeline.means(extra, life, played) for life in (1, 4, 15)}
    columns |= {
        "minutes_swing": timeline.means(np.abs(extra), 5, played),
        "extra_minutes_close": timeline.means(extra, 3, timed & close),
        "extra_in_routs": timeline.means(extra * (margin.abs().clip(5, 30) - 13).fillna(0), 25, timed),
        "extra_in_wins": timeline.means(extra * np.sign(margin).fillna(0), 25, timed),
        "foul_trouble": timeline.means(box.pf >= FOUL_TROUBLE, 20, timed),
        "extra_fouls": timeline.means(box.pf - before.pf_mid * minutes, 1.5, timed),
        "surplus_last": surplus,
        # Whether his good nights earn him longer ones.
        "hot_hand": timeline.means(surplus * (minutes - before.minutes_8.fillna(9)), 40, timed),
    }
    starter = box.starter.to_numpy()
    nights = {"close": close, "starting": starter, "off_bench": ~starter, "long_nights": minutes > REGULAR_MINUTES}
    for name, counted in nights.items():
        weighed = np.column_stack([surplus, minutes]) * counted[:, None]
        sums = timeline.sums(weighed, 0.5 ** (weighed[:, 1] / 600))
        columns[f"surplus_{name}"] = sums[:, 0] / (sums[:, 1] + 150)
    same_spell = timeline.continues(box.season) & timeline.continues(box.team_id)
    sums = timeline.sums(np.column_stack([surplus, minutes]), same_spell * 0.5 ** (timed / 60))
    columns["surplus_here"] = sums[:, 0] / (sums[:, 1] + 200)
    return pd.DataFrame(columns, dtype=np.float32)
