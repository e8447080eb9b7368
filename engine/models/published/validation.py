"""Shuffled five-fold cross-validation, as the study did it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.model_selection import KFold

from engine.models.published.preparation import Preparation
from engine.models.published.regressors import Regressor, Rows

FOLDS = 5


@dataclass(frozen=True)
class Fold:
    preparation: Preparation
    train: Rows
    train_points: np.ndarray
    test: Rows
    test_points: np.ndarray


@dataclass(frozen=True)
class Errors:
    fold_rmse: np.ndarray
    mae: float

    @property
    def rmse(self) -> float:
        return float(self.fold_rmse.mean())


def make_folds(inputs: pd.DataFrame, average: np.ndarray, points: np.ndarray, *, screen: bool) -> list[Fold]:
    """`inputs` is [row, input]; `average` and `points` are [row]. `screen` selects inputs within each training fold."""
    folds = []
    for train, test in KFold(FOLDS, shuffle=True, random_state=0).split(inputs):
        known = inputs.iloc[train]
        preparation = Preparation.screened(known, points[train]) if screen else Preparation.fit(known)
        sides = [Rows(preparation(inputs.iloc[rows]), average[rows]) for rows in (train, test)]
        folds.append(Fold(preparation, sides[0], points[train], sides[1], points[test]))
    return folds


def cross_validate(model: Regressor, folds: Sequence[Fold]) -> Errors:
    errors = [model.fit(fold.train, fold.train_points).predict(fold.test) - fold.test_points for fold in folds]
    return Errors(
        np.sqrt([np.mean(error**2) for error in errors]), float(np.mean([np.abs(error).mean() for error in errors]))
    )
