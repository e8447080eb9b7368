"""Fits the bench network with Keras."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np

from engine.features.counts import PRODUCTION
from engine.features.decay import relevance
from engine.features.teammates import Benches
from engine.projection.examples import Examples
from engine.projection.network import Kit, Network, Scaler, Weights, base_rates, forward, layer_shapes
from engine.projection.tensorflow_loader import keras, tensorflow


class Recipe(NamedTuple):
    muon: bool
    epochs: int
    dropout: float
    refresh_rate: float


# Adam is slow to learn the differences between inputs that move together, and Muon is quick to. Each is as good alone,
# and they make different mistakes.
MEMBERS = [
    *2 * [Recipe(muon=False, epochs=14, dropout=0.1, refresh_rate=3e-4)],
    *2 * [Recipe(muon=True, epochs=8, dropout=0.05, refresh_rate=1.5e-4)],
]
BENCHES_PER_STEP = 96
FEWEST_STEPS = 100
LEARNING_RATE = 4e-3
WEIGHT_DECAY, MUON_DECAY = 0.5, 0.9
# These give the answers. They start small, and are always Adam's.
OUTPUT_LAYERS = ["head", "direct", "claim"]
# A group lasso: by layer, how hard each input's weights are pulled to zero together. Most inputs say little.
INPUT_SHRINKAGE = {"read": 0.25, "direct": 0.15}
# A refresh draws its games with odds that halve over this many years.
REFRESH_EPOCHS, REFRESH_YEARS = 0.8, 2.5


def fit_network(examples: Examples) -> Network:
    scaler = Scaler.fit(examples.inputs)
    lessons, input_count = _Lessons(examples, scaler), examples.inputs.shape[1]
    trainers = _trainers(input_count)

    def fit(member: int) -> Weights:
        random = np.random.default_rng(member)
        steps = max(FEWEST_STEPS, MEMBERS[member].epochs * len(lessons.seats) // BENCHES_PER_STEP)
        start = _random_weights(input_count, random)
        epochs = range(steps * BENCHES_PER_STEP // len(lessons.seats) + 1)
        order = np.concatenate([random.permutation(len(lessons.seats)) for _ in epochs])
        return trainers[member].fit(start, lessons.batches(order, steps), _rates(LEARNING_RATE, steps), random)

    return Network(scaler, _each_member(fit))


class Refresher:
    """Carries a fitted network one gentle pass further, over games that include newer ones."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._trainers = _trainers(len(network.scaler.centre))

    def refreshed(self, examples: Examples) -> Network:
        lessons = _Lessons(examples, self._network.scaler)
        steps = max(1, round(REFRESH_EPOCHS * len(lessons.seats) / BENCHES_PER_STEP))
        odds = relevance(examples.slate.day, REFRESH_YEARS)[lessons.seats[:, 0]].astype(float)

        def fit(member: int) -> Weights:
            random = np.random.default_rng(member)
            batches = lessons.batches(random.choice(len(odds), steps * BENCHES_PER_STEP, p=odds / odds.sum()), steps)
            rates = _rates(MEMBERS[member].refresh_rate, steps)
            return self._trainers[member].fit(self._network.members[member], batches, rates, random)

        return Network(self._network.scaler, _each_member(fit))


def _trainers(input_count: int) -> list["_Trainer"]:
    return [_Trainer(input_count, recipe) for recipe in MEMBERS]


def _each_member(fit: Callable[[int], Weights]) -> list[Weights]:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(fit, range(len(MEMBERS))))


def _random_weights(input_count: int, random: np.random.Generator) -> Weights:
    weights: Weights = {}
    for name, shape in layer_shapes(input_count).items():
        size = 0.05 if name in OUTPUT_LAYERS else 1.0
        weights |= {name: random.normal(0, size / np.sqrt(shape[0]), shape), f"{name}_bias": np.zeros(shape[1])}
    return weights


def _rates(peak: float, steps: int) -> np.ndarray:
    """A short climb, then half a cosine down to nothing."""
    climb = min(100, steps // 10)
    fall = 0.5 + 0.5 * np.cos(np.linspace(0, np.pi, steps - climb, endpoint=False))
    return (peak * np.r_[np.linspace(0, 1, climb, endpoint=False), fall]).astype(np.float32)


class _Lessons:
    """Examples as arrays. `seats` holds the row for each bench and seat, or -1 where the seat is empty."""

    def __init__(self, examples: Examples, scaler: Scaler) -> None:
        weight = examples.relevance
        columns = {
            "inputs": scaler(examples.inputs),
            "base_rates": base_rates(examples.inputs),
            "present": examples.slate.present,
            "relevance": examples.slate.present * weight,
            "played": examples.played,
            "timed": examples.timed * weight,
            "minutes": examples.minutes,
            "counts": examples.counts,
        }
        self._table = {name: np.asarray(values, dtype=np.float32) for name, values in columns.items()}
        self.seats = Benches(examples.slate).seated(np.arange(len(examples)) + 1).astype(np.int32) - 1

    def batches(self, order: np.ndarray, steps: int) -> Iterator[dict[str, np.ndarray]]:
        for benches in order[: steps * BENCHES_PER_STEP].reshape(steps, -1):
            seats = self.seats[benches]
            rows, bench = seats[seats >= 0], np.nonzero(seats >= 0)[0]
            yield {name: values[rows] for name, values in self._table.items()} | {"bench": bench}


class _Trainer:
    """One member's variables and compiled step, which take a second to make and so are used again."""

    def __init__(self, input_count: int, recipe: Recipe) -> None:
        blank = _random_weights(input_count, np.random.default_rng(0))
        self._weights = {name: keras.Variable(values, dtype="float32", name=name) for name, values in blank.items()}
        self._optimizer = (
            keras.optimizers.Muon(weight_decay=MUON_DECAY, adam_weight_decay=WEIGHT_DECAY, exclude_layers=OUTPUT_LAYERS)
            if recipe.muon
            else keras.optimizers.AdamW(weight_decay=WEIGHT_DECAY)
        )
        self._optimizer.exclude_from_weight_decay(var_names=["bias"])
        self._optimizer.build(list(self._weights.values()))
        self._dropout = keras.layers.Dropout(recipe.dropout, seed=0)
        self._compiled_step: Any = None

    def fit(
        self, start: Weights, batches: Iterator[dict[str, np.ndarray]], rates: np.ndarray, random: np.random.Generator
    ) -> Weights:
        for name, weight in self._weights.items():
            weight.assign(start[name])
        for memory in self._optimizer.variables:
            memory.assign(np.zeros(memory.shape))
        self._dropout.seed_generator.state.assign([random.integers(2**31), 0])
        for batch, rate in zip(batches, rates, strict=True):
            self._compiled_step = self._compiled_step or self._compile(batch)
            self._compiled_step(batch, rate)
        return {name: weight.numpy() for name, weight in self._weights.items()}

    def _compile(self, batch: dict[str, np.ndarray]) -> Any:
        shapes = {name: tensorflow.TensorSpec([None, *rows.shape[1:]], rows.dtype) for name, rows in batch.items()}
        return tensorflow.function(self._step, [shapes, tensorflow.TensorSpec([])], autograph=False)

    def _step(self, batch: dict[str, Any], rate: Any) -> None:
        weights = list(self._weights.values())
        with tensorflow.GradientTape() as tape:
            loss = self._loss(batch)
        self._optimizer.learning_rate = rate
        self._optimizer.apply(tape.gradient(loss, weights), weights)
        for name, shrinkage in INPUT_SHRINKAGE.items():
            layer = self._weights[name]
            size = keras.ops.sqrt(keras.ops.sum(layer * layer, axis=1, keepdims=True)) + 1e-8
            layer.assign(layer * keras.ops.relu(1 - rate * shrinkage / size))

    def _loss(self, batch: dict[str, Any]) -> Any:
        ops, bench = keras.ops, batch["bench"]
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
        rate_miss = ops.sum((batch["counts"] - out.rates * batch["minutes"][..., None]) * PRODUCTION, axis=-1)
        spread_loss = ops.log(out.spread) + 0.5 * (ops.stop_gradient(miss) / out.spread) ** 2
        if_played = 0.5 * (output_miss / 9) ** 2 + 0.6 * (rate_miss / 7) ** 2 + 0.3 * count_loss + 0.2 * spread_loss

        def court_time_loss(play_logit: Any, minutes: Any) -> Any:
            sat = ops.binary_crossentropy(batch["played"], play_logit, from_logits=True)
            return batch["relevance"] * sat + batch["timed"] * 0.5 * ((batch["minutes"] - minutes) / 6) ** 2

        first_look = court_time_loss(out.first_play_logit, out.first_minutes)
        return ops.mean(batch["timed"] * if_played + court_time_loss(out.play_logit, out.minutes) + 0.1 * first_look)
