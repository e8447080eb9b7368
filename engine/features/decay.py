"""Running sums that forget."""

import numpy as np
import pandas as pd


class Timeline:
    """Rows in order of play, each belonging to a player or a team."""

    def __init__(self, owners: pd.Series) -> None:
        by_owner = pd.Series(np.arange(len(owners))).groupby(owners.to_numpy())
        self._previous = by_owner.shift(fill_value=-1).to_numpy()
        turn = by_owner.cumcount().to_numpy()
        self._turns = np.split(np.argsort(turn, kind="stable"), np.cumsum(np.bincount(turn))[:-1])

    def sums(self, values: np.ndarray, keep: np.ndarray | float) -> np.ndarray:
        """After each row: its values, plus `keep` of the owner's sums before it."""
        sums = np.array(values, dtype=np.float32, order="C").reshape(len(values), -1)
        keep = np.broadcast_to(np.asarray(keep, dtype=np.float32), len(sums))
        # Everyone's nth game is one step, so the loop is as long as the longest career.
        for rows in self._turns[1:]:
            sums[rows] += keep[rows, None] * sums[self._previous[rows]]
        return sums.reshape(np.shape(values))

    def means(self, values: np.ndarray, half_life: float, counted: np.ndarray | None = None) -> np.ndarray:
        """Weighted means that halve every `half_life` counted rows; missing until one is counted."""
        weight = np.ones(len(values)) if counted is None else counted.astype(float)
        columns = np.column_stack([values, np.ones(len(values))]) * weight[:, None]
        sums = self.sums(columns, 0.5 ** (weight / half_life))
        with np.errstate(invalid="ignore"):
            return (sums[:, :-1] / sums[:, -1:]).reshape(np.shape(values))

    def before(self, values: np.ndarray) -> np.ndarray:
        """Each row's value at its owner's previous row; missing at the first."""
        return np.where(self._previous >= 0, values[self._previous], np.nan)

    def continues(self, labels: pd.Series) -> np.ndarray:
        """Whether a row has the label, such as a season, of its owner's previous row."""
        return self.before(labels.to_numpy()) == labels.to_numpy()


def relevance(days: pd.Series, half_life_years: float) -> np.ndarray:
    """Training weights that average one and halve with age."""
    weight = 0.5 ** ((days.max() - days).dt.days.to_numpy() / 365 / half_life_years)
    return (weight / weight.mean()).astype(np.float32)


def latest_before(form: pd.DataFrame, owners: pd.Series, days: pd.Series) -> pd.DataFrame:
    """For each owner and day, his last row of `form` from an earlier day. This is what keeps the future out."""
    asked = pd.DataFrame({"owner": owners.to_numpy("int64"), "day": days.to_numpy(form.day.dtype)})
    asked = asked.sort_values("day", kind="stable")
    known = form[["owner", "day"]].assign(row=np.arange(len(form)))
    found = pd.merge_asof(asked, known, on="day", by="owner", allow_exact_matches=False).set_axis(asked.index)
    return form.reindex(found.row.sort_index().fillna(-1).astype("int64")).set_axis(owners.index)
