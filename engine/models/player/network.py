"""A network that takes a whole roster at once, so that an absent player's minutes and shots go to his teammates.

Teammates are combined by sum pooling, as in Deep Sets, so their order does not matter. The arithmetic uses only
functions that NumPy and `keras.ops` share: Keras fits the weights, and NumPy predicts with them in processes that never
load TensorFlow.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd

from engine.domain.counts import COUNTS
from engine.features.teammates import TeamRosters
from engine.models.base.model import Model, load_names, save_names
from engine.models.player.examples import Expectation

WIDTH, SHARED_WIDTH = 96, 32
OUTLIER = 12
ROSTERS_AT_ONCE, ROWS_AT_ONCE = 32, 2000

Weights = dict[str, np.ndarray]


class Outputs(NamedTuple):
    play_logit: Any
    minutes: Any
    minutes_std: Any
    rates: Any
    # The first two again, from the first pass, before teammates are pooled.
    first_play_logit: Any
    first_minutes: Any


class Backend(NamedTuple):
    """The array library, and the steps that each library does in its own way."""

    ops: Any
    sigmoid: Callable[[Any], Any]
    silu: Callable[[Any], Any]
    dropout: Callable[[Any], Any]
    # For each row, the sum over its roster.
    roster_total: Callable[[Any], Any]


def layer_shapes(input_count: int) -> dict[str, tuple[int, int]]:
    """Each dense layer's (inputs, outputs), by name."""
    return {
        "encode": (input_count, WIDTH),
        "first_pass": (WIDTH, 2),
        "message": (WIDTH, SHARED_WIDTH),
        "teammates": (SHARED_WIDTH + 4, WIDTH),
        "own": (WIDTH, WIDTH),
        "refine": (WIDTH, WIDTH),
        "head": (WIDTH, 3 + len(COUNTS)),
        "direct": (input_count, 3 + len(COUNTS)),
    }


def forward(backend: Backend, weights: Mapping[str, Any], inputs: Any, availability: Any, base_rates: Any) -> Outputs:
    """The forward pass, on rows that make up whole rosters.

    `inputs` is [row, input], `availability` [row, 1] and `base_rates` [row, count]. Of the outputs, `rates` is [row,
    count] and the rest are [row].
    """
    ops, sigmoid, silu, dropout, roster_total = backend

    def dense(name: str, values: Any) -> Any:
        return ops.matmul(values, weights[name]) + weights[f"{name}_bias"]

    player = dropout(silu(dense("encode", inputs)))
    first_pass = dense("first_pass", player)
    plays, share = sigmoid(3 * first_pass[..., :1]), sigmoid(first_pass[..., 1:])
    expected_share = availability * plays * share
    messages = expected_share * dense("message", player)
    teammates = (roster_total(messages) - messages) / 3
    # How far the first-pass shares of the game, his own counted in full, exceed the five places on the floor.
    excess = 2 * (roster_total(expected_share) - expected_share + plays * share - 5)
    context = ops.concatenate([teammates, excess, excess * share, share, plays], axis=-1)
    joined = silu(dense("own", player) + dense("teammates", context))
    joined = joined + silu(dense("refine", joined))
    head = dense("head", joined) + dense("direct", inputs)
    return Outputs(
        first_play_logit=3 * first_pass[..., 0],
        first_minutes=48 * share[..., 0],
        play_logit=3 * head[..., 0],
        minutes=48 * sigmoid(head[..., 1]),
        minutes_std=1.5 + 10 * sigmoid(head[..., 2]),
        rates=base_rates * ops.exp(ops.clip(0.3 * head[..., 3:], -3, 3)),
    )


@dataclass(frozen=True)
class Scaler:
    """Z-scores as [row, input], clipped at OUTLIER, with a missing input set to the mean."""

    centre: np.ndarray
    scale: np.ndarray

    @classmethod
    def fit(cls, inputs: pd.DataFrame) -> "Scaler":
        # A sample does as well, and spares a gigabyte of working copies.
        inputs = inputs.iloc[:: 1 + len(inputs) // 40_000]
        scale = inputs.std().fillna(0).to_numpy(np.float32)
        # An input that was constant in training has untrained weights, so it is held at zero.
        return cls(inputs.mean().fillna(0).to_numpy(np.float32), np.where(scale > 1e-6, scale, np.float32(np.inf)))

    def __call__(self, inputs: pd.DataFrame) -> np.ndarray:
        scores = np.empty(inputs.shape, dtype=np.float32)
        for start in range(0, len(inputs), ROWS_AT_ONCE):
            rows = slice(start, start + ROWS_AT_ONCE)
            raw = (inputs.iloc[rows].to_numpy(np.float32) - self.centre) / self.scale
            scores[rows] = np.where(np.isnan(raw), 0, raw).clip(-OUTLIER, OUTLIER)
        return scores


def base_rates(inputs: pd.DataFrame) -> np.ndarray:
    """[row, count]: his recent per-minute rates, which the network multiplies."""
    return inputs[[f"{count}_per_min_mid" for count in COUNTS]].to_numpy(np.float32)


@dataclass(frozen=True)
class NetworkModel(Model[Expectation]):
    """An ensemble: the mean of a few networks fitted from different random weights."""

    names: list[str]
    scaler: Scaler
    members: list[Weights]

    @property
    def input_names(self) -> Sequence[str]:
        return self.names

    def _predict(self, slate: pd.DataFrame, inputs: pd.DataFrame) -> Expectation:
        roster = TeamRosters(slate).roster
        arrays = (self.scaler(inputs), slate[["availability"]].to_numpy(), base_rates(inputs), roster)
        chunks = list(slate.groupby(roster // ROSTERS_AT_ONCE).indices.values())
        outputs = [self._mean_outputs(*(values[rows] for values in arrays)) for rows in chunks]
        places = np.argsort(np.concatenate(chunks))
        logit, minutes, minutes_std, rates, *_ = (np.concatenate(part)[places] for part in zip(*outputs, strict=True))
        return Expectation(_sigmoid(logit), minutes, rates * minutes[:, None], minutes_std)

    def _mean_outputs(
        self, inputs: np.ndarray, availability: np.ndarray, rates: np.ndarray, roster: np.ndarray
    ) -> list[np.ndarray]:
        # In double precision, so that a forecast does not depend on what else is in its batch.
        inputs, membership = inputs.astype(float), np.eye(ROSTERS_AT_ONCE)[roster % ROSTERS_AT_ONCE]
        backend = Backend(
            np,
            _sigmoid,
            silu=lambda values: values * _sigmoid(values),
            dropout=lambda values: values,
            roster_total=lambda values: membership @ (membership.T @ values),
        )
        outputs = [forward(backend, weights, inputs, availability, rates) for weights in self.members]
        return [np.mean(part, axis=0) for part in zip(*outputs, strict=True)]

    def save(self, folder: Path) -> None:
        stacked: dict[str, Any] = {name: np.stack([one[name] for one in self.members]) for name in self.members[0]}
        save_names(folder / "network_inputs.json", self.names)
        np.savez(folder / "network.npz", **vars(self.scaler), **stacked)

    @classmethod
    def load(cls, folder: Path) -> Self:
        with np.load(folder / "network.npz") as file:
            stacked = dict(file)
        scaler = Scaler(stacked.pop("centre"), stacked.pop("scale"))
        members = [dict(zip(stacked, layers, strict=True)) for layers in zip(*stacked.values(), strict=True)]
        return cls(load_names(folder / "network_inputs.json"), scaler, members)


def _sigmoid(values: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(0.5 * values)
