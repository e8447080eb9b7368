"""The player model that users get: a blend of XGBoost and the roster network."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd

from engine.core.progress import Progress
from engine.features.teammates import TeamRosters, lineup
from engine.models.base.model import Model, check_inputs, load_names, save_names
from engine.models.player.distribution import Distribution
from engine.models.player.examples import Examples, Expectation
from engine.models.player.network import NetworkModel
from engine.models.player.starters import StartersModel
from engine.models.player.trees import FULL_TRAINING_ROWS, TreeModel

# The trees' share of the blend, chosen on 2023 and 2024.
TREES_MINUTES, TREES_RATE = 0.2, 0.2
# Five players' minutes with average overtime, and how far a team's projections are scaled to add up to that.
FULL_GAME_MINUTES, TOWARDS_FULL_GAME = 241.5, 0.4
# With less training data even the network overfits, so its residuals are inflated further. Set on 2024.
SCARCITY_INFLATION, MOST_SCARCITY = 0.05, 2
DONOR_DAYS = 3 * 365


@dataclass(frozen=True)
class PlayerModel(Model[Expectation]):
    """From `slate_inputs`, each row's expected minutes and counts."""

    names: list[str]
    network: NetworkModel
    trees: TreeModel
    starters: StartersModel

    @classmethod
    def fit(cls, examples: Examples, progress: Progress) -> Self:
        progress("Growing trees", 0, 2)
        names, starters = examples.inputs.columns.tolist(), StartersModel.fit(examples)
        examples = starters.with_lineups(examples)
        trees = TreeModel.fit(examples)
        progress("Training the network", 1, 2)
        from engine.models.player.network_fitting import fit_network

        return cls(names, fit_network(examples), trees, starters)

    @property
    def input_names(self) -> Sequence[str]:
        return self.names

    def predict_with_starters(self, slate: pd.DataFrame, inputs: pd.DataFrame) -> Expectation:
        """As `predict` from the morning's `inputs`, with the slate's `starter` in place of the predicted starters."""
        check_inputs(self.names, inputs)
        return self._predict(slate, pd.concat([inputs, lineup(slate, inputs)], axis=1))

    def _predict(self, slate: pd.DataFrame, inputs: pd.DataFrame) -> Expectation:
        """The network gives the mix of stats; the blend sets the minutes and the fantasy points a minute."""
        inputs = self.starters.with_lineup(slate, inputs)
        network = self.network.predict(slate, inputs)
        tree_minutes, tree_rate = self.trees.predict(slate, inputs)
        minutes = TREES_MINUTES * tree_minutes + (1 - TREES_MINUTES) * network.minutes
        team_minutes = TeamRosters(slate).total(slate.availability.to_numpy() * network.plays * minutes)
        minutes = (minutes * (FULL_GAME_MINUTES / team_minutes.clip(min=1)).clip(0.8, 1.25) ** TOWARDS_FULL_GAME).clip(
            max=46
        )
        rate = TREES_RATE * tree_rate + (1 - TREES_RATE) * network.fantasy_points / network.minutes
        counts = network.counts * (minutes * rate / network.fantasy_points)[:, None]
        return Expectation(network.plays, minutes.astype(np.float32), counts.astype(np.float32), network.minutes_std)

    def distribution(self, examples: Examples) -> Distribution:
        """Fits the stat-line distribution to the network's residuals on the last DONOR_DAYS of `examples`."""
        recent = examples.where(examples.slate.day > examples.slate.day.max() - pd.Timedelta(days=DONOR_DAYS))
        # The trees overfit, so their in-sample residuals understate the variance. The network's barely do.
        expected = self.network.predict(recent.slate, self.starters.with_lineup(recent.slate, recent.inputs))
        scarcity = np.clip((FULL_TRAINING_ROWS / examples.minutes_known.sum()) ** 0.5 - 1, 0, MOST_SCARCITY)
        return Distribution.fit(
            recent.where(recent.minutes_known), expected[recent.minutes_known], 1 + SCARCITY_INFLATION * scarcity
        )

    def save(self, folder: Path) -> None:
        save_names(folder / "player_inputs.json", self.names)
        for part in (self.network, self.trees, self.starters):
            part.save(folder)

    @classmethod
    def load(cls, folder: Path) -> Self:
        names = load_names(folder / "player_inputs.json")
        return cls(names, NetworkModel.load(folder), TreeModel.load(folder), StartersModel.load(folder))
