"""Mean imputation, min-max scaling and feature selection, all fitted on training rows alone."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from engine.models.base.boosting import BoostedTrees

CORRELATION_LIMIT = 0.90
KEPT = 29


@dataclass(frozen=True)
class Preparation:
    # A row for each input that is kept: `mean`, `low`, `span` and, if screened, `importance`.
    inputs: pd.DataFrame

    @classmethod
    def fit(cls, inputs: pd.DataFrame) -> "Preparation":
        """Inputs that never vary are dropped, which is what lets the models work without salaries."""
        table = pd.DataFrame({"mean": inputs.mean(), "low": inputs.min(), "span": inputs.max() - inputs.min()})
        return cls(table[table.span > 0])

    @classmethod
    def screened(cls, inputs: pd.DataFrame, target: np.ndarray) -> "Preparation":
        """As `fit`, then drops correlated inputs and keeps the KEPT with the most XGBoost total gain."""
        everything = cls.fit(inputs)
        distinct = cls(everything.inputs.loc[uncorrelated(everything(inputs), target)])
        gains = BoostedTrees.fit(distinct(inputs), target, {"max_depth": 4, "eta": 0.1}, 100).booster.get_score(
            importance_type="total_gain"
        )
        importance = np.array([gains.get(name, 0.0) for name in distinct.inputs.index])
        return cls(distinct.inputs.assign(importance=importance / importance.sum()).nlargest(KEPT, "importance"))

    def __call__(self, inputs: pd.DataFrame) -> pd.DataFrame:
        kept = self.inputs
        return ((inputs[kept.index].fillna(kept["mean"]) - kept.low) / kept.span).astype(np.float32)


def uncorrelated(inputs: pd.DataFrame, target: np.ndarray) -> list[str]:
    """The columns to keep. Of two with a Pearson correlation over the limit, the better predictor of the target."""
    pearson = np.abs(np.corrcoef(np.column_stack([inputs, target]), rowvar=False))
    kept: list[int] = []
    for column in np.argsort(-pearson[-1, :-1]):
        if (pearson[column, kept] <= CORRELATION_LIMIT).all():
            kept.append(column)
    return list(inputs.columns[kept])
