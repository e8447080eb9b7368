"""When in a game each player usually gets his minutes: some close every game, and some never do."""

import numpy as np
import pandas as pd

from engine.store.history import History
from engine.store.tables import DAY

# Minutes of a game. The last stands for its end, overtime included.
MARKS = tuple(range(6, 49, 6))
HALF_LIFE_GAMES = 6


def rotations(history: History) -> pd.DataFrame:
    """After each game with play-by-play that he played in: athlete_id, day, and his mean minutes by each of MARKS."""
    keys, states = ["game_id", "athlete_id"], history.player_states
    box = history.box.loc[
        history.box.game_id.isin(states.game_id) & (history.box.minutes > 0), [*keys, "day", "minutes"]
    ]
    by_second = states.pivot(index=keys, columns="seconds", values="minutes")
    played = by_second.reindex(pd.MultiIndex.from_frame(box[keys]), columns=[60 * mark for mark in MARKS[:-1]])
    minutes = pd.DataFrame(np.column_stack([played.fillna(0), box.minutes]), box.index, list(map(str, MARKS)))
    usual = minutes.groupby(box.athlete_id).ewm(halflife=HALF_LIFE_GAMES).mean().droplevel(0)
    return box[["athlete_id", "day"]].join(usual.astype(np.float32))


def no_rotations() -> pd.DataFrame:
    columns = {"athlete_id": "int64", "day": DAY} | {str(mark): "float32" for mark in MARKS}
    return pd.DataFrame(columns=list(columns)).astype(columns)


def usual_minutes(table: pd.DataFrame, slate: pd.DataFrame) -> np.ndarray:
    """[slate row, mark] from `rotations`, by his games before that day; missing if he has none."""
    rows = slate[["athlete_id", "day"]].astype({"day": table.day.dtype}).reset_index(drop=True).sort_values("day")
    known = pd.merge_asof(rows, table, on="day", by="athlete_id", allow_exact_matches=False)
    return known.set_axis(rows.index).sort_index()[list(map(str, MARKS))].to_numpy(np.float32)


def minutes_by(usual: np.ndarray, elapsed: np.ndarray) -> np.ndarray:
    """[row]: `usual` [row, mark], interpolated at these minutes of the game."""
    place = (elapsed / MARKS[0]).clip(max=len(MARKS) - 1e-6)
    from_tip, rows, mark = np.pad(usual, ((0, 0), (1, 0))), np.arange(len(usual)), place.astype(int)
    return from_tip[rows, mark] + (place - mark) * (from_tip[rows, mark + 1] - from_tip[rows, mark])
