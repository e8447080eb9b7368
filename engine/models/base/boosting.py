"""XGBoost as all our models use it. It takes a second to import, so that waits until it is needed."""

import os
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np
import pandas as pd

from engine.models.base.model import Model, check_inputs

if TYPE_CHECKING:
    from xgboost import Booster


@dataclass(frozen=True)
class BoostedTrees:
    """A booster that knows its inputs by name and refuses others."""

    booster: "Booster"

    @classmethod
    def fit(
        cls,
        inputs: pd.DataFrame,
        target: np.ndarray,
        settings: Mapping[str, Any],
        trees: int,
        weight: np.ndarray | None = None,
        base_margin: np.ndarray | None = None,
    ) -> Self:
        """`inputs` is [row, input]; the other arrays are [row]. `settings` are XGBoost's parameters.

        The trees add to `base_margin`, which `predict` must then be given too.
        """
        xgboost = _xgboost()
        bins = settings.get("max_bin", 256)
        matrix = xgboost.QuantileDMatrix(
            inputs.to_numpy(np.float32),
            target,
            weight=weight,
            base_margin=base_margin,
            max_bin=bins,
            feature_names=inputs.columns.tolist(),
        )
        return cls(xgboost.train(dict(settings), matrix, trees))

    @cached_property
    def input_names(self) -> list[str]:
        return list(self.booster.feature_names or ())

    def predict(self, inputs: pd.DataFrame, base_margin: np.ndarray | None = None) -> np.ndarray:
        """[row]."""
        check_inputs(self.input_names, inputs)
        return self.booster.inplace_predict(
            inputs.to_numpy(np.float32), validate_features=False, base_margin=base_margin
        )

    def save(self, path: Path) -> None:
        self.booster.save_model(path)

    @classmethod
    def load(cls, path: Path) -> Self:
        # A slate is too small to gain from threads, and they would compete with the worker's for cores.
        return cls(_xgboost().Booster({"nthread": 1}, model_file=path))


@dataclass(frozen=True)
class BoostedModel(Model[np.ndarray]):
    """A model that is one booster, and gives a number for each row."""

    file_name: ClassVar[str]
    trees: BoostedTrees

    @property
    def input_names(self) -> Sequence[str]:
        return self.trees.input_names

    def _predict(self, slate: pd.DataFrame, inputs: pd.DataFrame) -> np.ndarray:
        return self.trees.predict(inputs)

    def save(self, folder: Path) -> None:
        self.trees.save(folder / self.file_name)

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(BoostedTrees.load(folder / cls.file_name))


def log_odds(chance: np.ndarray) -> np.ndarray:
    """[row]: a chance as a base margin, kept finite."""
    chance = chance.clip(1e-4, 1 - 1e-4)
    return np.log(chance / (1 - chance))


def _xgboost() -> Any:
    # By default OpenMP's threads spin while they wait, which is many times slower when anything else wants a core.
    os.environ.setdefault("GOMP_SPINCOUNT", "40000")
    if "xgboost" not in sys.modules and "sklearn" not in sys.modules:
        # It would import all of scikit-learn for wrappers that we do not use: half a second and 50 MB.
        sys.modules["sklearn"] = None  # type: ignore[assignment]
        try:
            import_module("xgboost")
        finally:
            del sys.modules["sklearn"]
    return import_module("xgboost")
