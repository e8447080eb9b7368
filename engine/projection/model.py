"""The player model that users get: XGBoost and the bench network, blended."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from engine.features.teammates import Benches
from engine.progress import Progress
from engine.projection.distribution import Distribution
from engine.projection.examples import Examples, Expectation
from engine.projection.network import Network
from engine.projection.starters import Starters
from engine.projection.trees import PLENTY, Trees

# The trees' share of the blend, chosen on 2023 and 2024.
TREES_MINUTES, TREES_RATE = 0.2, 0.2
# Five players' minutes with the usual overtime, and how far a side's projections are pulled to add up to that.
SIDE_MINUTES, TOWARDS_FULL_GAME = 241.5, 0.4
# The less there is to learn from, the better even the network knows its own nights. Set on 2024.
SCARCITY_STRETCH, MOST_SCARCITY = 0.05, 2
LUCK_DAYS = 3 * 365


@dataclass(frozen=True)
class PlayerModel:
    network: Network
    trees: Trees
    starters: Starters

    @classmethod
    def fit(cls, examples: Examples, progress: Progress) -> "PlayerModel":
        progress("Growing trees", 0, 2)
        starters = Starters.fit(examples)
        examples = starters.with_lineups(examples)
        trees = Trees.fit(examples)
        progress("Training the network", 1, 2)
        from engine.projection.network_fitting import fit_network

        return cls(fit_network(examples), trees, starters)

    def expect(self, slate: pd.DataFrame, inputs: pd.DataFrame) -> Expectation:
        """The network gives the mix of stats; the blend sets the minutes and the level."""
        inputs = self.starters.with_lineup(slate, inputs)
        network = self.network.expect(slate, inputs)
        tree_minutes, tree_rate = self.trees.expect(inputs)
        minutes = TREES_MINUTES * tree_minutes + (1 - TREES_MINUTES) * network.minutes
        side_minutes = Benches(slate).total(slate.present.to_numpy() * network.plays * minutes)
        minutes = (minutes * (SIDE_MINUTES / side_minutes.clip(min=1)).clip(0.8, 1.25) ** TOWARDS_FULL_GAME).clip(
            max=46
        )
        rate = TREES_RATE * tree_rate + (1 - TREES_RATE) * network.production / network.minutes
        counts = network.counts * (minutes * rate / network.production)[:, None]
        return Expectation(network.plays, minutes.astype(np.float32), counts.astype(np.float32), network.spread)

    def distribution(self, examples: Examples) -> Distribution:
        recent = examples.where(examples.slate.day > examples.slate.day.max() - pd.Timedelta(days=LUCK_DAYS))
        # The trees know their training nights too well for their misses there to be honest; the network barely does.
        expected = self.network.expect(recent.slate, self.starters.with_lineup(recent.slate, recent.inputs))
        scarcity = np.clip((PLENTY / examples.timed.sum()) ** 0.5 - 1, 0, MOST_SCARCITY)
        return Distribution.fit(recent.where(recent.timed), expected[recent.timed], 1 + SCARCITY_STRETCH * scarcity)

    def save(self, folder: Path) -> None:
        for part in (self.network, self.trees, self.starters):
            part.save(folder)

    @classmethod
    def load(cls, folder: Path) -> "PlayerModel":
        return cls(Network.load(folder), Trees.load(folder), Starters.load(folder))
