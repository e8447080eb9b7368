"""Fits the roster network with Keras."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from engine.domain.counts import FANTASY_WEIGHTS
from engine.features.decay import recency_weights
from engine.features.teammates import TeamRosters
from engine.models.base.model import check_inputs
from engine.models.base.tensorflow_loader import keras, tensorflow
from engine.models.player.examples import Examples
from engine.models.player.network import Backend, NetworkModel, Scaler, Weights, base_rates, forward, layer_shapes


class MemberSettings(NamedTuple):
    muon: bool
    epochs: int
    dropout: float
    refresh_rate: float


# Adam is slow to separate correlated inputs, and Muon is quick to. Each is as accurate alone, and their errors
# differ, which helps the ensemble.
MEMBERS = [
    *2 * [MemberSettings(muon=False, epochs=14, dropout=0.1, refresh_rate=3e-4)],
    *2 * [MemberSettings(muon=True, epochs=8, dropout=0.05, refresh_rate=1.5e-4)],
]
ROSTERS_PER_STEP = 96
FEWEST_STEPS = 100
LEARNING_RATE = 4e-3
WEIGHT_DECAY, MUON_DECAY = 0.5, 0.9
# These are initialised small, and always optimised by Adam.
OUTPUT_LAYERS = ["head", "direct", "first_pass"]
# Group lasso, by a proximal step: for each layer, the penalty on each input's weights. Most inputs add little.
INPUT_SHRINKAGE = {"encode": 0.25, "direct": 0.15}
# A refresh samples games with probabilities that halve over this many years.
REFRESH_EPOCHS, REFRESH_YEARS = 0.8, 2.5


def fit_network(examples: Examples) -> NetworkModel:
    """Fits each of MEMBERS from random weights, in parallel threads."""
    scaler = Scaler.fit(examples.inputs)
    dataset, input_count = _Dataset(examples, scaler), examples.inputs.shape[1]
    trainers = _trainers(input_count)

    def fit(member: int) -> Weights:
        random = np.random.default_rng(member)
        steps = max(FEWEST_STEPS, MEMBERS[member].epochs * len(dataset.roster_rows) // ROSTERS_PER_STEP)
        start = _random_weights(input_count, random)
        epochs = range(steps * ROSTERS_PER_STEP // len(dataset.roster_rows) + 1)
        order = np.concatenate([random.permutation(len(dataset.roster_rows)) for _ in epochs])
        return trainers[member].fit(start, dataset.batches(order, steps), _learning_rates(LEARNING_RATE, steps), random)

    return NetworkModel(examples.inputs.columns.tolist(), scaler, _each_member(fit))


class Refresher:
    """Fine-tunes a fitted network for a short pass at a low learning rate, on games that include newer ones."""

    def __init__(self, network: NetworkModel) -> None:
        self._network = network
        self._trainers = _trainers(len(network.scaler.centre))

    def refreshed(self, examples: Examples) -> NetworkModel:
        check_inputs(self._network.input_names, examples.inputs)
        dataset = _Dataset(examples, self._network.scaler)
        steps = max(1, round(REFRESH_EPOCHS * len(dataset.roster_rows) / ROSTERS_PER_STEP))
        odds = recency_weights(examples.slate.day, REFRESH_YEARS)[dataset.roster_rows[:, 0]].astype(float)

        def fit(member: int) -> Weights:
            random = np.random.default_rng(member)
            batches = dataset.batches(random.choice(len(odds), steps * ROSTERS_PER_STEP, p=odds / odds.sum()), steps)
            rates = _learning_rates(MEMBERS[member].refresh_rate, steps)
            return self._trainers[member].fit(self._network.members[member], batches, rates, random)

        return replace(self._network, members=_each_member(fit))


def _trainers(input_count: int) -> list["_Trainer"]:
    return [_Trainer(input_count, settings) for settings in MEMBERS]


def _each_member(fit: Callable[[int], Weights]) -> list[Weights]:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(fit, range(len(MEMBERS))))


def _random_weights(input_count: int, random: np.random.Generator) -> Weights:
    weights: Weights = {}
    for name, shape in layer_shapes(input_count).items():
        size = 0.05 if name in OUTPUT_LAYERS else 1.0
        weights |= {name: random.normal(0, size / np.sqrt(shape[0]), shape), f"{name}_bias": np.zeros(shape[1])}
    return weights


def _learning_rates(peak: float, steps: int) -> np.ndarray:
    """The learning rate for each step: linear warm-up, then cosine decay to zero."""
    warm_up = min(100, steps // 10)
    decay = 0.5 + 0.5 * np.cos(np.linspace(0, np.pi, steps - warm_up, endpoint=False))
    return (peak * np.r_[np.linspace(0, 1, warm_up, endpoint=False), decay]).astype(np.float32)


class _Dataset:
    """Examples as arrays. `roster_rows` is [roster, slot]: the example's row, or -1 for an empty slot."""

    def __init__(self, examples: Examples, scaler: Scaler) -> None:
        weight = examples.sample_weight
        columns = {
            "inputs": scaler(examples.inputs),
            "base_rates": base_rates(examples.inputs),
            "availability": examples.slate.availability,
            "available_weight": examples.slate.availability * weight,
            "played": examples.played,
            "played_weight": examples.minutes_known * weight,
            "minutes": examples.minutes,
            "counts": examples.counts,
        }
        self._table = {name: np.asarray(values, dtype=np.float32) for name, values in columns.items()}
        self.roster_rows = TeamRosters(examples.slate).by_slot(np.arange(len(examples)) + 1).astype(np.int32) - 1

    def batches(self, order: np.ndarray, steps: int) -> Iterator[dict[str, np.ndarray]]:
        for rosters in order[: steps * ROSTERS_PER_STEP].reshape(steps, -1):
            slots = self.roster_rows[rosters]
            rows, roster = slots[slots >= 0], np.nonzero(slots >= 0)[0]
            yield {name: values[rows] for name, values in self._table.items()} | {"roster": roster}


class _Trainer:
    """One member's variables and compiled step, which take a second to build and so are reused."""

    def __init__(self, input_count: int, settings: MemberSettings) -> None:
        blank = _random_weights(input_count, np.random.default_rng(0))
        self._weights = {name: keras.Variable(values, dtype="float32", name=name) for name, values in blank.items()}
        self._optimizer = (
            keras.optimizers.Muon(weight_decay=MUON_DECAY, adam_weight_decay=WEIGHT_DECAY, exclude_layers=OUTPUT_LAYERS)
            if settings.muon
            else keras.optimizers.AdamW(weight_decay=WEIGHT_DECAY)
        )
        self._optimizer.exclude_from_weight_decay(var_names=["bias"])
        self._optimizer.build(list(self._weights.values()))
        self._dropout = keras.layers.Dropout(settings.dropout, seed=0)
        self._compiled_step: Any = None

    def fit(
        self, start: Weights, batches: Iterator[dict[str, np.ndarray]], rates: np.ndarray, random: np.random.Generator
    ) -> Weights:
        for name, weight in self._weights.items():
            weight.assign(start[name])
        for state in self._optimizer.variables:
            state.assign(np.zeros(state.shape))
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
        ops, roster = keras.ops, batch["roster"]
        backend = Backend(
            ops,
            ops.sigmoid,
            ops.silu,
            dropout=lambda values: self._dropout(values, training=True),
            roster_total=lambda values: tensorflow.gather(ops.segment_sum(values, roster, ROSTERS_PER_STEP), roster),
        )
        out = forward(backend, self._weights, batch["inputs"], batch["availability"][:, None], batch["base_rates"])
        minutes_error = batch["minutes"] - out.minutes
        expected = out.rates * ops.maximum(batch["minutes"][..., None], 0.3)
        count_loss = ops.sum(expected - batch["counts"] * ops.log(expected + 1e-6), axis=-1)
        points_error = ops.sum((batch["counts"] - out.rates * out.minutes[..., None]) * FANTASY_WEIGHTS, axis=-1)
        rate_error = ops.sum((batch["counts"] - out.rates * batch["minutes"][..., None]) * FANTASY_WEIGHTS, axis=-1)
        std_loss = ops.log(out.minutes_std) + 0.5 * (ops.stop_gradient(minutes_error) / out.minutes_std) ** 2
        if_played = 0.5 * (points_error / 9) ** 2 + 0.6 * (rate_error / 7) ** 2 + 0.3 * count_loss + 0.2 * std_loss

        def court_time_loss(play_logit: Any, minutes: Any) -> Any:
            played_loss = ops.binary_crossentropy(batch["played"], play_logit, from_logits=True)
            return (
                batch["available_weight"] * played_loss
                + batch["played_weight"] * 0.5 * ((batch["minutes"] - minutes) / 6) ** 2
            )

        first_pass_loss = court_time_loss(out.first_play_logit, out.first_minutes)
        return ops.mean(
            batch["played_weight"] * if_played + court_time_loss(out.play_logit, out.minutes) + 0.1 * first_pass_loss
        )
