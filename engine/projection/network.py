"""A network that reads a whole bench at once, so that an absent player's minutes and shots go to the others.

The arithmetic is written against the names that NumPy and `keras.ops` share: Keras fits the weights, and
NumPy answers with them in processes that never load TensorFlow.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from engine.features.counts import COUNTS
from engine.features.teammates import Benches
from engine.projection.examples import Expectation

WIDTH, SHARED_WIDTH = 96, 32
OUTLIER = 12
BENCHES_AT_ONCE, ROWS_AT_ONCE = 32, 2000

Weights = dict[str, np.ndarray]


class Outputs(NamedTuple):
    play_logit: Any
    minutes: Any
    spread: Any
    rates: Any
    # The first two again, as judged before looking at teammates.
    first_play_logit: Any
    first_minutes: Any


class Kit(NamedTuple):
    """The array library, and the steps that each library does in its own way."""

    ops: Any
    sigmoid: Callable[[Any], Any]
    silu: Callable[[Any], Any]
    dropout: Callable[[Any], Any]
    # For each row, the sum over its bench.
    bench_total: Callable[[Any], Any]


def layer_shapes(input_count: int) -> dict[str, tuple[int, int]]:
    return {
        "read": (input_count, WIDTH),
        "claim": (WIDTH, 2),
        "offer": (WIDTH, SHARED_WIDTH),
        "mates": (SHARED_WIDTH + 4, WIDTH),
        "own": (WIDTH, WIDTH),
        "refine": (WIDTH, WIDTH),
        "head": (WIDTH, 3 + len(COUNTS)),
        "direct": (input_count, 3 + len(COUNTS)),
    }


def forward(kit: Kit, weights: Mapping[str, Any], inputs: Any, present: Any, base_rates: Any) -> Outputs:
    """Arrays have a row for each player of some whole benches."""
    ops, sigmoid, silu, dropout, bench_total = kit

    def dense(name: str, values: Any) -> Any:
        return ops.matmul(values, weights[name]) + weights[f"{name}_bias"]

    player = dropout(silu(dense("read", inputs)))
    claim = dense("claim", player)
    plays, share = sigmoid(3 * claim[..., :1]), sigmoid(claim[..., 1:])
    claimed = present * plays * share
    offers = claimed * dense("offer", player)
    mates = (bench_total(offers) - offers) / 3
    # How far the claims, with his own counted in full, overshoot the five places on the floor.
    excess = 2 * (bench_total(claimed) - claimed + plays * share - 5)
    around = ops.concatenate([mates, excess, excess * share, share, plays], axis=-1)
    joined = silu(dense("own", player) + dense("mates", around))
    joined = joined + silu(dense("refine", joined))
    head = dense("head", joined) + dense("direct", inputs)
    return Outputs(
        first_play_logit=3 * claim[..., 0],
        first_minutes=48 * share[..., 0],
        play_logit=3 * head[..., 0],
        minutes=48 * sigmoid(head[..., 1]),
        spread=1.5 + 10 * sigmoid(head[..., 2]),
        rates=base_rates * ops.exp(ops.clip(0.3 * head[..., 3:], -3, 3)),
    )


@dataclass(frozen=True)
class Scaler:
    """Standard scores, with a missing input at the mean."""

    centre: np.ndarray
    scale: np.ndarray

    @classmethod
    def fit(cls, inputs: pd.DataFrame) -> "Scaler":
        # A sample does as well, and spares a gigabyte of working copies.
        inputs = inputs.iloc[:: 1 + len(inputs) // 40_000]
        scale = inputs.std().fillna(0).to_numpy(np.float32)
        # An input that never varied in training has taught nothing, so it is held at zero.
        return cls(inputs.mean().fillna(0).to_numpy(np.float32), np.where(scale > 1e-6, scale, np.float32(np.inf)))

    def __call__(self, inputs: pd.DataFrame) -> np.ndarray:
        scores = np.empty(inputs.shape, dtype=np.float32)
        for start in range(0, len(inputs), ROWS_AT_ONCE):
            rows = slice(start, start + ROWS_AT_ONCE)
            raw = (inputs.iloc[rows].to_numpy(np.float32) - self.centre) / self.scale
            scores[rows] = np.where(np.isnan(raw), 0, raw).clip(-OUTLIER, OUTLIER)
        return scores


def base_rates(inputs: pd.DataFrame) -> np.ndarray:
    return inputs[[f"{count}_mid" for count in COUNTS]].to_numpy(np.float32)


@dataclass(frozen=True)
class Network:
    """The mean of a few networks fitted from different starts."""

    scaler: Scaler
    members: list[Weights]

    def expect(self, slate: pd.DataFrame, inputs: pd.DataFrame) -> Expectation:
        bench = Benches(slate).bench
        arrays = (self.scaler(inputs), slate[["present"]].to_numpy(), base_rates(inputs), bench)
        chunks = list(slate.groupby(bench // BENCHES_AT_ONCE).indices.values())
        outputs = [self._mean_outputs(*(values[rows] for values in arrays)) for rows in chunks]
        places = np.argsort(np.concatenate(chunks))
        logit, minutes, spread, rates, *_ = (np.concatenate(part)[places] for part in zip(*outputs, strict=True))
        return Expectation(_sigmoid(logit), minutes, rates * minutes[:, None], spread)

    def _mean_outputs(
        self, inputs: np.ndarray, present: np.ndarray, rates: np.ndarray, bench: np.ndarray
    ) -> list[np.ndarray]:
        # In double precision, so that a forecast does not depend on what else is in its batch.
        inputs, seats = inputs.astype(float), np.eye(BENCHES_AT_ONCE)[bench % BENCHES_AT_ONCE]
        kit = Kit(
            np,
            _sigmoid,
            silu=lambda values: values * _sigmoid(values),
            dropout=lambda values: values,
            bench_total=lambda values: seats @ (seats.T @ values),
        )
        outputs = [forward(kit, weights, inputs, present, rates) for weights in self.members]
        return [np.mean(part, axis=0) for part in zip(*outputs, strict=True)]

    def save(self, folder: Path) -> None:
        stacked: dict[str, Any] = {name: np.stack([one[name] for one in self.members]) for name in self.members[0]}
        np.savez(folder / "network.npz", **vars(self.scaler), **stacked)

    @classmethod
    def load(cls, folder: Path) -> "Network":
        with np.load(folder / "network.npz") as file:
            stacked = dict(file)
        scaler = Scaler(stacked.pop("centre"), stacked.pop("scale"))
        return cls(scaler, [dict(zip(stacked, layers, strict=True)) for layers in zip(*stacked.values(), strict=True)])


def _sigmoid(values: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(0.5 * values)
