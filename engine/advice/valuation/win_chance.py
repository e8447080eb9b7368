"""The chance of winning a matchup, in closed form.

Each category's margin is normal. Categories move together through one factor, the minutes that each team gets, and
given that factor the number won is Poisson binomial. Weighting a stat by how much it moves this chance is the idea of
Rosenof's H-score (arXiv 2409.09884).
"""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from engine.advice.valuation.measures import Measures

# A margin is never surer than this, which also stands for the half chance in a tie.
_LEAST_VARIANCE = 0.1
_MOST_LOADING = 0.9
NODES, _WEIGHTS = np.polynomial.hermite_e.hermegauss(7)
NODE_WEIGHTS = _WEIGHTS / _WEIGHTS.sum()


@dataclass(frozen=True)
class Totals:
    """The mean and spread of what some games add up to. The three arrays share their leading axes."""

    # [..., item]
    mean: np.ndarray
    # [..., category + 1]: of each category's margin, and last of minutes.
    variance: np.ndarray
    # [..., category + 1]: the covariance of those with minutes.
    with_minutes: np.ndarray

    def __add__(self, other: "Totals") -> "Totals":
        return Totals(self.mean + other.mean, self.variance + other.variance, self.with_minutes + other.with_minutes)

    def __getitem__(self, leading: Any) -> "Totals":
        index = (*np.index_exp[leading], slice(None))
        return Totals(self.mean[index], self.variance[index], self.with_minutes[index])

    def plus(self, certain: np.ndarray) -> "Totals":
        return Totals(self.mean + certain, self.variance, self.with_minutes)

    def weighted(self, weights: np.ndarray) -> "Totals":
        """The sum over the last of the leading axes, with these weights."""
        return Totals(weights @ self.mean, weights @ self.variance, weights @ self.with_minutes)


def normal_cdf(z: np.ndarray) -> np.ndarray:
    """To within 0.0002, and with no need to import SciPy, which a terminal command would wait for."""
    return 0.5 + 0.5 * np.tanh(z * (0.7988 + 0.03528 * z * z))


def standard_margins(measures: Measures, ours: Totals, theirs: Totals) -> np.ndarray:
    """[..., category]: our lead in standard deviations. `normal_cdf` of it is the chance of taking the category."""
    return measures.margins(ours.mean, theirs.mean) / np.sqrt(_variance(ours, theirs)[..., :-1])


def share_of_categories(measures: Measures, ours: Totals, theirs: Totals, punted: np.ndarray) -> np.ndarray:
    """[...]: the share of the categories that we expect to take, with those `punted` [category] lost."""
    return (normal_cdf(standard_margins(measures, ours, theirs)) * ~punted).mean(axis=-1)


def chance_of_most(measures: Measures, ours: Totals, theirs: Totals, punted: np.ndarray) -> np.ndarray:
    """[...]: the chance of taking most of the categories, with a tie as half a win and those `punted` lost."""
    margins = standard_margins(measures, ours, theirs)
    if margins.shape[-1] == 1:
        return normal_cdf(margins[..., 0])
    variance = _variance(ours, theirs)
    loading = (ours.with_minutes + theirs.with_minutes)[..., :-1] / np.sqrt(variance[..., :-1] * variance[..., -1:])
    loading = loading.clip(-_MOST_LOADING, _MOST_LOADING)[..., None, :]
    chances = normal_cdf((margins[..., None, :] + loading * NODES[:, None]) / np.sqrt(1 - loading**2)) * ~punted
    points, coefficients = _majority(margins.shape[-1])
    generating = np.ones((len(points), *chances.shape[:-1]))
    for chance in np.moveaxis(chances, -1, 0):
        generating *= 1 + np.multiply.outer(points - 1, chance)
    return np.tensordot(coefficients, generating, 1) @ NODE_WEIGHTS


def _variance(ours: Totals, theirs: Totals) -> np.ndarray:
    return ours.variance + theirs.variance + _LEAST_VARIANCE


@cache
def _majority(categories: int) -> tuple[np.ndarray, np.ndarray]:
    """Points at which to evaluate the generating function of the number won, and the weights that give the result."""
    won = np.arange(categories + 1)
    points = np.cos(np.pi * won / categories)
    return points, np.linalg.solve(points ** won[:, None], (np.sign(2 * won - categories) + 1) / 2)
