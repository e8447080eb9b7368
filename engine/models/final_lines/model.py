"""The rest of each player's game: the minutes that he has left, times his rates.

Trees correct the share of the time left that his pre-game minutes imply. Each pre-game rate is updated by tonight's
count (gamma-Poisson), and more trees scale them all.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd

from engine.domain.counts import ATTEMPTS, COUNT, COUNTS, FANTASY_WEIGHTS, counts_in, stat_lines
from engine.domain.scoring import COLUMN
from engine.features.form import Form
from engine.features.game_so_far import REGULATION_MINUTES, GameSoFar, Pregame, rest_inputs
from engine.features.inputs import slate_inputs
from engine.features.rotations import no_rotations, usual_minutes
from engine.features.teammates import STARTERS
from engine.models.base.boosting import BoostedTrees
from engine.models.player.model import PlayerModel

_MAKES, _TRIES = [COUNT[count] for count in ATTEMPTS], [COUNT[count] for count in ATTEMPTS.values()]
# How many events of tonight's a pre-game rate may be worth.
_PRIOR_COUNTS = (4, 8, 16, 32, 64, 1000)
_SETTINGS = {"max_depth": 6, "eta": 0.1, "min_child_weight": 1500, "max_bin": 64, "colsample_bytree": 0.7}
_RATE_SETTINGS = _SETTINGS | {"max_depth": 4, "min_child_weight": 10_000}
_MINUTES_TREES, _RATE_TREES = 120, 50
_SETTINGS_FILE, _TREE_FILES = "final_lines.json", ("final_minutes.ubj", "final_rate.ubj")
_ROTATIONS_FILE = "rotations.parquet"


@dataclass(frozen=True, eq=False)
class FinalLineModel:
    """With no play-by-play to learn from it has no trees, and these defaults."""

    # For minutes, then for rates.
    trees: Sequence[BoostedTrees] = ()
    # [count]
    prior_counts: Sequence[float] = (32,) * len(COUNTS)
    # The variance of his output beyond Poisson's, counted in minutes, for each minute that he is expected to play,
    # were he to play hardly any of those left. One who is to play nearly all of them varies far less.
    dispersion: float = 8
    # Each player's latest row of `rotations`.
    rotations: pd.DataFrame = field(default_factory=no_rotations)

    @classmethod
    def fit(cls, so_far: GameSoFar, before: Pregame, finals: np.ndarray) -> Self:
        """`before` is each row's pre-game forecast, and `finals` [row, stat] the line that he ended with."""
        rest = finals - so_far.lines
        minutes, counts = rest[:, COLUMN["minutes"]].clip(min=0), counts_in(rest)
        inputs, time = rest_inputs(so_far, before), so_far.time_to_come
        share = BoostedTrees.fit(inputs, minutes / time, _SETTINGS, _MINUTES_TREES, time, _usual_share(so_far, before))

        errors = [((minutes[:, None] * _rates(so_far, before, k) - counts) ** 2).sum(axis=0) for k in _PRIOR_COUNTS]
        prior_counts = np.take(_PRIOR_COUNTS, np.argmin(errors, axis=0)).tolist()
        usual, points = minutes * (_rates(so_far, before, prior_counts) @ FANTASY_WEIGHTS), counts @ FANTASY_WEIGHTS
        on = usual > 0.5
        level = BoostedTrees.fit(
            inputs[on], points[on] / usual[on], _RATE_SETTINGS, _RATE_TREES, usual[on], np.ones(on.sum())
        )

        model = cls((share, level), prior_counts)
        expected = model.rest(so_far, before)
        means = _events(expected)
        weights = _from_events(np.eye(len(COUNTS), dtype=np.float32)) @ FANTASY_WEIGHTS
        beyond_poisson = (points - means @ weights) ** 2 - means @ weights**2
        per_minute = (means @ weights) ** 2 / _steadiness(so_far, expected)
        return replace(model, dispersion=max(0.1, float(beyond_poisson.sum() / per_minute.sum())))

    def rest(self, so_far: GameSoFar, before: Pregame) -> np.ndarray:
        """[row, stat]: what each is expected to add from here."""
        share, rates = _usual_share(so_far, before), _rates(so_far, before, self.prior_counts)
        if self.trees:
            inputs = rest_inputs(so_far, before)
            share = self.trees[0].predict(inputs, share)
            rates *= self.trees[1].predict(inputs, np.ones(len(inputs))).clip(0.5, 1.5)[:, None]
        share = share.clip(0, 1) * ~so_far.fouled_out
        share *= (STARTERS / so_far.team_total(share).clip(min=1)).clip(0.8, 1.25)
        minutes = share.clip(max=1) * so_far.time_to_come
        return stat_lines(minutes, minutes[:, None] * rates).astype(np.float32)

    def draw(self, so_far: GameSoFar, rest: np.ndarray, draws: int, random: np.random.Generator) -> np.ndarray:
        """[row, draw, stat] with means of `rest` [row, stat]: Poisson counts that share one gamma factor."""
        minutes = rest[:, [COLUMN["minutes"]]]
        shape = _steadiness(so_far, rest)[:, None] / self.dispersion
        factor = random.gamma(shape, 1 / shape, (len(rest), draws))
        events = random.poisson(factor[..., None] * _events(rest)[:, None]).astype(np.float32)
        return stat_lines(factor * minutes, _from_events(events))

    def save(self, folder: Path) -> None:
        if self.trees:
            (folder / _SETTINGS_FILE).write_text(json.dumps([self.prior_counts, self.dispersion]))
            self.rotations.to_parquet(folder / _ROTATIONS_FILE, index=False)
            for trees, name in zip(self.trees, _TREE_FILES, strict=True):
                trees.save(folder / name)

    @classmethod
    def load(cls, folder: Path) -> Self:
        if not (folder / _SETTINGS_FILE).exists():
            return cls()
        trees = [BoostedTrees.load(folder / name) for name in _TREE_FILES]
        prior_counts, dispersion = json.loads((folder / _SETTINGS_FILE).read_text())
        return cls(trees, prior_counts, dispersion, pd.read_parquet(folder / _ROTATIONS_FILE))


def pregame_forecast(
    model: PlayerModel, form: Form, rotations: pd.DataFrame, slate: pd.DataFrame, listed_out: np.ndarray
) -> Pregame:
    """For a slate of those who dressed, with its `starter`s. `listed_out` is [row], by the injury report."""
    # A box score also lists injured players, to fill its places.
    slate = slate.assign(availability=(slate.starter | ~listed_out).astype(float))
    expected = model.predict_with_starters(slate, slate_inputs(form, slate.drop(columns="starter")))
    plays = expected.plays * slate.availability.to_numpy()
    return Pregame(plays, expected.minutes, expected.counts, usual_minutes(rotations, slate))


def _usual_share(so_far: GameSoFar, before: Pregame) -> np.ndarray:
    """[row]: the share of a game that he was expected to play, now that we know whether he has come on."""
    return np.where(so_far.minutes > 0, 1, before.plays) * before.minutes / REGULATION_MINUTES


def _rates(so_far: GameSoFar, before: Pregame, prior_counts: float | Sequence[float]) -> np.ndarray:
    """[row, count] a minute. Makes follow attempts, since a hot hand does not last."""
    rates, prior = before.counts / before.minutes[:, None], np.asarray(prior_counts, np.float32)
    update = (prior + so_far.counts) / (prior + rates * so_far.minutes[:, None])
    update[:, _MAKES] = update[:, _TRIES]
    return rates * update


def _steadiness(so_far: GameSoFar, rest: np.ndarray) -> np.ndarray:
    """[row]: the shape of his gamma factor at a dispersion of one."""
    minutes = rest[:, COLUMN["minutes"]].clip(min=1e-3)
    return minutes / (1 - minutes / so_far.time_to_come).clip(min=0.1) ** 2


def _events(lines: np.ndarray) -> np.ndarray:
    """[..., count] with misses in place of attempts, so that no event is in two counts."""
    events = counts_in(lines)
    events[..., _TRIES] -= events[..., _MAKES]
    return events.clip(min=0)


def _from_events(events: np.ndarray) -> np.ndarray:
    counts = events.copy()
    counts[..., _TRIES] += counts[..., _MAKES]
    return counts
