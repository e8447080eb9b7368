"""Exponentially weighted sums and means (EWMA), and the as-of join that prevents leakage."""

import numpy as np
import pandas as pd


class Timeline:
    """Rows in order of play, each with an owner (a player or team id). Statistics run over each owner's rows.

    Methods take `values` as [row] or [row, column] and return the same shape.
    """

    def __init__(self, owners: pd.Series) -> None:
        by_owner = pd.Series(np.arange(len(owners))).groupby(owners.to_numpy())
        self._previous = by_owner.shift(fill_value=-1).to_numpy()
        game_number = by_owner.cumcount().to_numpy()
        self._rows_by_game_number = np.split(
            np.argsort(game_number, kind="stable"), np.cumsum(np.bincount(game_number))[:-1]
        )

    def sums(self, values: np.ndarray, keep: np.ndarray | float) -> np.ndarray:
        """Decayed running sums: each row's values, plus `keep` (a number, or [row]) times the owner's previous sums."""
        sums = np.array(values, dtype=np.float32, order="C")
        sums = sums[:, None] if sums.ndim == 1 else sums
        keep = np.broadcast_to(np.asarray(keep, dtype=np.float32), len(sums))
        # Every owner's nth game is updated in one step, so the loop is only as long as the longest career.
        for rows in self._rows_by_game_number[1:]:
            sums[rows] += keep[rows, None] * sums[self._previous[rows]]
        return sums.reshape(np.shape(values))

    def means(self, values: np.ndarray, half_life: float, counted: np.ndarray | None = None) -> np.ndarray:
        """EWMA up to and including each row, with `half_life` in `counted` rows; missing until one is counted."""
        weight = np.ones(len(values)) if counted is None else counted.astype(float)
        columns = np.column_stack([values, np.ones(len(values))]) * weight[:, None]
        sums = self.sums(columns, 0.5 ** (weight / half_life))
        with np.errstate(invalid="ignore"):
            return (sums[:, :-1] / sums[:, -1:]).reshape(np.shape(values))

    def before(self, values: np.ndarray) -> np.ndarray:
        """Each row's value at its owner's previous row; missing at the first."""
        return np.where(self._previous >= 0, values[self._previous], np.nan)

    def continues(self, labels: pd.Series) -> np.ndarray:
        """[row]: whether a row has the same label, such as a season, as its owner's previous row."""
        return self.before(labels.to_numpy()) == labels.to_numpy()


def recency_weights(days: pd.Series, half_life_years: float) -> np.ndarray:
    """[row] training weights that halve every `half_life_years` of age, scaled to a mean of one."""
    weight = 0.5 ** ((days.max() - days).dt.days.to_numpy() / 365 / half_life_years)
    return (weight / weight.mean()).astype(np.float32)


def latest_before(form: pd.DataFrame, owners: pd.Series, days: pd.Series) -> pd.DataFrame:
    """As-of join: for each owner and day, his last row of `form` from a strictly earlier day. This prevents leakage.

    The result has the index of `owners` and the columns of `form`, all missing where there is no earlier row.
    """
    query = pd.DataFrame({"owner": owners.to_numpy("int64"), "day": days.to_numpy(form.day.dtype)})
    query = query.sort_values("day", kind="stable")
    known = form[["owner", "day"]].assign(row=np.arange(len(form)))
    found = pd.merge_asof(query, known, on="day", by="owner", allow_exact_matches=False).set_axis(query.index)
    return form.reindex(found.row.sort_index().fillna(-1).astype("int64")).set_axis(owners.index)
