"""The four published models, behind one interface."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol, Self

import numpy as np
import pandas as pd

from engine.models.base.boosting import BoostedTrees

PUBLISHED_SETTINGS: Mapping[str, float] = {
    "max_depth": 5,
    "trees": 354,
    "min_child_weight": 0,
    "gamma": 0.8,
    "learning_rate": 0.0152,
    "subsample": 0.7,
    "colsample_bylevel": 0.7,
}
HIDDEN_LAYERS = (64, 128, 32)


@dataclass(frozen=True)
class Rows:
    """Prepared inputs as [row, input], and each player's season average so far as [row]."""

    inputs: pd.DataFrame
    average: np.ndarray


class Regressor(Protocol):
    def fit(self, rows: Rows, points: np.ndarray) -> Self: ...
    def predict(self, rows: Rows) -> np.ndarray: ...
    def save(self, folder: Path) -> None: ...
    def load(self, folder: Path) -> Self: ...


class SeasonAverage:
    def fit(self, rows: Rows, points: np.ndarray) -> Self:
        return self

    def predict(self, rows: Rows) -> np.ndarray:
        return rows.average

    def save(self, folder: Path) -> None:
        """There are no parameters to save."""

    def load(self, folder: Path) -> Self:
        return self


class Linear:
    # The last is the intercept.
    coefficients: np.ndarray

    def fit(self, rows: Rows, points: np.ndarray) -> Self:
        from sklearn.linear_model import LinearRegression

        line = LinearRegression().fit(rows.inputs.to_numpy(float), points)
        self.coefficients = np.append(line.coef_, line.intercept_)
        return self

    def predict(self, rows: Rows) -> np.ndarray:
        return rows.inputs.to_numpy() @ self.coefficients[:-1] + self.coefficients[-1]

    def save(self, folder: Path) -> None:
        np.save(folder / "published_linear.npy", self.coefficients)

    def load(self, folder: Path) -> Self:
        self.coefficients = np.load(folder / "published_linear.npy")
        return self


@dataclass
class Boosted:
    settings: Mapping[str, float] = field(default_factory=lambda: PUBLISHED_SETTINGS)
    booster: BoostedTrees = field(init=False)

    def fit(self, rows: Rows, points: np.ndarray) -> Self:
        settings = dict(self.settings)
        trees = int(settings.pop("trees"))
        self.booster = BoostedTrees.fit(rows.inputs, points, settings, trees)
        return self

    def predict(self, rows: Rows) -> np.ndarray:
        return self.booster.predict(rows.inputs)

    def save(self, folder: Path) -> None:
        self.booster.save(folder / "published_xgboost.ubj")

    def load(self, folder: Path) -> Self:
        self.booster = BoostedTrees.load(folder / "published_xgboost.ubj")
        return self


class ReluNetwork:
    """A multilayer perceptron. Keras fits it and NumPy predicts, so that the bot need not load TensorFlow."""

    weights: list[np.ndarray]
    # Training and validation loss by epoch.
    learning_curve: dict[str, list[float]]

    def fit(self, rows: Rows, points: np.ndarray) -> Self:
        model = self.fitted_keras_model(rows, points)
        self.weights, self.learning_curve = model.get_weights(), model.history.history
        return self

    @staticmethod
    def fitted_keras_model(rows: Rows, points: np.ndarray) -> Any:
        from engine.models.base.tensorflow_loader import keras

        keras.utils.set_random_seed(0)
        hidden = [keras.layers.Dense(width, activation="relu") for width in HIDDEN_LAYERS]
        # The output bias starts at the mean, so that the layer under dropout does not have to learn it.
        last = keras.layers.Dense(1, bias_initializer=keras.initializers.Constant(float(points.mean())))
        model = keras.Sequential([keras.Input((rows.inputs.shape[1],)), *hidden, keras.layers.Dropout(0.4), last])
        model.compile(keras.optimizers.Adam(), "mse", steps_per_execution=32)
        # Keras validates on the last rows, so they are shuffled first.
        order = np.random.default_rng(0).permutation(len(points))
        stop = keras.callbacks.EarlyStopping(patience=5, restore_best_weights=True)
        inputs = rows.inputs.to_numpy()[order]
        model.fit(inputs, points[order], batch_size=128, epochs=40, validation_split=0.2, callbacks=[stop], verbose=0)
        return model

    def predict(self, rows: Rows) -> np.ndarray:
        values = rows.inputs.to_numpy()
        for kernel, bias in zip(self.weights[:-2:2], self.weights[1:-2:2], strict=True):
            values = np.maximum(values @ kernel + bias, 0)
        return (values @ self.weights[-2] + self.weights[-1])[:, 0]

    def save(self, folder: Path) -> None:
        np.savez(folder / "published_network.npz", *self.weights)

    def load(self, folder: Path) -> Self:
        with np.load(folder / "published_network.npz") as file:
            self.weights = list(file.values())
        return self


def regressors(settings: Mapping[str, float] = PUBLISHED_SETTINGS) -> dict[str, Regressor]:
    return {"baseline": SeasonAverage(), "linear": Linear(), "xgboost": Boosted(settings), "network": ReluNetwork()}
