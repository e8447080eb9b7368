"""What a league counts, as arrays. A points league is a league of one category."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from engine.domain.league_rules import LeagueRules, points_scoring
from engine.domain.scoring import Scoring

POINTS = "points"


@dataclass(frozen=True, eq=False)
class Measures:
    """An *item* is summed over games. A *category* is one item, or the ratio of two."""

    categories: tuple[str, ...]
    items: tuple[str, ...]
    # [item]: how to get it from a stat line.
    scorings: tuple[Scoring, ...]
    # [category]: places in `items`. A category that is no ratio has its own item as both.
    numerator: np.ndarray
    denominator: np.ndarray
    # [category]: -1 where fewer wins.
    sign: np.ndarray

    @classmethod
    def of(cls, rules: LeagueRules) -> Self:
        if rules.scoring:
            return cls((POINTS,), (POINTS,), (rules.scoring,), np.zeros(1, int), np.zeros(1, int), np.ones(1))
        items = tuple(dict.fromkeys(item for category in rules.categories for item in category.parts))
        numerator, denominator = (
            np.array([items.index(category.parts[part]) for category in rules.categories]) for part in (0, -1)
        )
        return cls(
            tuple(category.name for category in rules.categories),
            items,
            tuple(points_scoring(item, {item: 1}) for item in items),
            numerator,
            denominator,
            np.array([-1.0 if category.fewer_wins else 1.0 for category in rules.categories]),
        )

    @property
    def is_ratio(self) -> np.ndarray:
        return self.numerator != self.denominator

    def count(self, stat_lines: np.ndarray) -> np.ndarray:
        """[..., item] from actual or simulated [..., stat]."""
        return np.stack([scoring.points(stat_lines) for scoring in self.scorings], axis=-1)

    def from_score(self, points: float, totals: Mapping[str, float]) -> np.ndarray:
        """[item] from a host's score."""
        return np.array([points if item == POINTS else totals.get(item, 0) for item in self.items], dtype=float)

    def scores(self, totals: np.ndarray) -> np.ndarray:
        """[..., category] from [..., item], as a scoreboard shows them."""
        return totals[..., self.numerator] / np.where(self.is_ratio, totals[..., self.denominator].clip(min=1e-9), 1)

    def margins(self, ours: np.ndarray, theirs: np.ndarray) -> np.ndarray:
        """[..., category] from two [..., item]: our lead. In a percentage it is in makes, at the usual attempts."""
        made, their_made = ours[..., self.numerator], theirs[..., self.numerator]
        tried, their_tried = (np.where(self.is_ratio, one[..., self.denominator], 1) for one in (ours, theirs))
        return self.sign * 2 * (made * their_tried - their_made * tried) / (tried + their_tried).clip(min=1e-9)

    def contributions(self, usual: np.ndarray) -> np.ndarray:
        """[item, category]: the linear map to what a line adds to each margin, on a team whose totals are `usual`."""
        matrix, categories = np.zeros((len(self.items), len(self.categories))), np.arange(len(self.categories))
        matrix[self.denominator, categories] = -self.scores(usual)
        matrix[self.numerator, categories] = 1
        return matrix * self.sign
