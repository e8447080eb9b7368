"""Fits the bench network with Keras."""

import os
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from engine.features.counts import PRODUCTION
from engine.features.teammates import Benches
from engine.projection.examples import Examples
from engine.projection.network import Kit, Network, Scaler, base_rates, forward, layer_shapes
from engine.projection.tensorflow_loader import keras, tensorflow

# How much of the weight decay and input shrinkage each member gets. Members held alike would make the same mistakes.
MEMBER_RESTRAINT = (1, 0.6, 1, 0.6)
EPOCHS = 14
BENCHES_PER_STEP = 96
FEWEST_STEPS = 100
LEARNING_RATE = 4e-3
WEIGHT_DECAY = 0.5
DROPOUT = 0.1
# A group lasso: by layer, how hard each input's weights are pulled to zero together. Most inputs say little.
INPUT_SHRINKAGE = {"read": 0.25, "direct": 0.15}


def fit_network(examples: Examples) -> Network:
    scaler, benches = Scaler.fit(examples.inputs), Benches(examples.slate)
    relevance = examples.relevance
    columns = {
        "inputs": scaler(examples.inputs),
        "base_rates": base_rates(examples.inputs),
        "present": examples.slate.present,
        "relevance": examples.slate.present * relevance,
        "played": examples.played,
        "timed": examples.timed * relevance,
        "minutes": examples.minutes,
        "counts": examples.counts,
    }
    table = {name: np.asarray(values, dtype=np.float32) for name, values in columns.items()}
    seats = benches.seated(np.arange(len(examples)) + 1).astype(np.int32) - 1
    steps = max(FEWEST_STEPS, EPOCHS * benches.shape[0] // BENCHES_PER_STEP)
    trainers = [_Trainer(table, seats, steps, seed, restraint) for seed, restraint in enumerate(MEMBER_RESTRAINT)]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return Network(scaler, list(pool.map(_Trainer.fit, trainers)))


class _Trainer:
    """`seats` holds the table's row for each bench and seat, or -1 where the seat is empty."""

    def __init__(
        self, table: dict[str, np.ndarray], seats: np.ndarray, steps: int, seed: int, restraint: float
    ) -> None:
        self._table, self._seats, self._steps, self._random = table, seats, steps, np.random.default_rng(seed)
        self._shrinkage = {name: restraint * pull for name, pull in INPUT_SHRINKAGE.items()}
        self._weights = {}
        for name, shape in layer_shapes(table["inputs"].shape[-1]).items():
            size = 0.05 if name in ("head", "direct", "claim") else 1.0
            start = self._random.normal(0, size / np.sqrt(shape[0]), shape)
            self._weights[name] = keras.Variable(start, dtype="float32", name=name)
            self._weights[f"{name}_bias"] = keras.Variable(np.zeros(shape[1]), dtype="float32", name=f"{name}_bias")
        warm_up = min(100, steps // 4)
        rate = keras.optimizers.schedules.CosineDecay(
            0.0, steps - warm_up, warmup_target=LEARNING_RATE, warmup_steps=warm_up
        )
        self._optimizer = keras.optimizers.AdamW(rate, weight_decay=restraint * WEIGHT_DECAY)
        self._optimizer.exclude_from_weight_decay(var_names=["bias"])
        self._optimizer.build(list(self._weights.values()))
        self._dropout = keras.layers.Dropout(DROPOUT, seed=seed)

    def fit(self) -> dict[str, np.ndarray]:
        count = len(self._seats)
        needed = self._steps * BENCHES_PER_STEP
        order = np.concatenate([self._random.permutation(count) for _ in range(needed // count + 1)])[:needed]
        shapes = {name: tensorflow.TensorSpec([None, *values.shape[1:]]) for name, values in self._table.items()}
        step = tensorflow.function(self._step, [shapes, tensorflow.TensorSpec([None], "int64")], autograph=False)
        for batch in order.reshape(self._steps, -1):
            seats = self._seats[batch]
            rows, bench = seats[seats >= 0], np.nonzero(seats >= 0)[0]
            step({name: values[rows] for name, values in self._table.items()}, bench)
        return {name: weight.numpy() for name, weight in self._weights.items()}

    def _step(self, batch: dict[str, Any], bench: Any) -> None:
        weights = list(self._weights.values())
        with tensorflow.GradientTape() as tape:
            loss = self._loss(batch, bench)
        self._optimizer.apply(tape.gradient(loss, weights), weights)
        for name, shrinkage in self._shrinkage.items():
            layer = self._weights[name]
            size = keras.ops.sqrt(keras.ops.sum(layer * layer, axis=1, keepdims=True)) + 1e-8
            layer.assign(layer * keras.ops.relu(1 - self._optimizer.learning_rate * shrinkage / size))

    def _loss(self, batch: dict[str, Any], bench: Any) -> Any:
        ops = keras.ops
        kit = Kit(
            ops,
            ops.sigmoid,
            ops.silu,
            dropout=lambda values: self._dropout(values, training=True),
            bench_total=lambda values: tensorflow.gather(ops.segment_sum(values, bench, BENCHES_PER_STEP), bench),
        )
        out = forward(kit, self._weights, batch["inputs"], batch["present"][:, None], batch["base_rates"])
        miss = batch["minutes"] - out.minutes
        expected = out.rates * ops.maximum(batch["minutes"][..., None], 0.3)
        count_loss = ops.sum(expected - batch["counts"] * ops.log(expected + 1e-6), axis=-1)
        output_miss = ops.sum((batch["counts"] - out.rates * out.minutes[..., None]) * PRODUCTION, axis=-1)
        spread_loss = ops.log(out.spread) + 0.5 * (ops.stop_gradient(miss) / out.spread) ** 2
        if_played = (output_miss / 9) ** 2 + 0.3 * count_loss + 0.3 * spread_loss

        def court_time_loss(play_logit: Any, minutes: Any) -> Any:
            sat = ops.binary_crossentropy(batch["played"], play_logit, from_logits=True)
            return batch["relevance"] * sat + batch["timed"] * 0.5 * ((batch["minutes"] - minutes) / 6) ** 2

        first_look = court_time_loss(out.first_play_logit, out.first_minutes)
        return ops.mean(batch["timed"] * if_played + court_time_loss(out.play_logit, out.minutes) + 0.3 * first_look)
