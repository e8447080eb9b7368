"""The joint distribution of a stat line: an empirical copula over real past games, the donor games.

A donor game gives a standardised minutes residual and, for each count, a randomised quantile residual (Dunn and Smyth,
1996): Poisson given the minutes, or for makes binomial given the attempts. Applying the whole vector to a new
prediction keeps the real skews and correlations, such as a hot hand earning minutes.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from engine.domain.counts import ATTEMPTS, COUNT, COUNTS, FANTASY_WEIGHTS, stat_lines
from engine.models.player.examples import Examples, Expectation

DRAWS = 2000
# Donor games come from the same band of expected minutes.
MINUTES_BANDS = np.array([7, 11, 15, 19, 23, 27, 31, 34])
MOST_MINUTES = 53
# Donor games were trained on, and in-sample residuals understate the variance, so they are inflated. Set on 2024.
MINUTES_INFLATION, COUNT_INFLATION = 1.085, 1.03

# Inverse CDFs are tabulated by the residual's normal score, the square root of a count's mean, and shooting accuracy.
_NORMAL_SCORES = np.linspace(-4, 4, 256)
_ROOT_STEP, _ROOTS = 0.02, 320
_ACCURACIES, _MOST_ATTEMPTS = 101, 48
_POISSON_COUNTS = [COUNT[count] for count in COUNTS if count not in ATTEMPTS]
_MAKES, _TRIES = [COUNT[count] for count in ATTEMPTS], [COUNT[count] for count in ATTEMPTS.values()]
# Box-score minutes are rounded by up to half a minute, so a game of "0 minutes" can include a basket.
_ROUNDING = 0.3


@dataclass(frozen=True)
class Distribution:
    minutes_residuals: np.ndarray  # [band, draw], in standard deviations
    count_quantiles: np.ndarray  # [band, draw, count], as places in _NORMAL_SCORES
    poisson: np.ndarray
    binomial: np.ndarray

    @classmethod
    def fit(cls, games: Examples, expected: Expectation, inflation: float) -> "Distribution":
        """From appearances and the model's predictions for them, row for row. `inflation` multiplies all residuals."""
        from scipy import stats

        random = np.random.default_rng(0)
        counts, means = games.counts, _count_means(expected, games.minutes[:, None])[:, 0]
        tries, accuracy = np.maximum(counts[:, _TRIES], counts[:, _MAKES]), _accuracy(expected)
        below, upto = stats.poisson.cdf(counts - 1, means), stats.poisson.cdf(counts, means)
        below[:, _MAKES] = stats.binom.cdf(counts[:, _MAKES] - 1, tries, accuracy)
        upto[:, _MAKES] = stats.binom.cdf(counts[:, _MAKES], tries, accuracy)
        scores = stats.norm.ppf((below + random.random(below.shape) * (upto - below)).clip(1e-6, 1 - 1e-6))
        count_quantiles = np.round(
            np.interp(inflation * COUNT_INFLATION * scores, _NORMAL_SCORES, np.arange(len(_NORMAL_SCORES)))
        ).astype(np.uint8)
        minutes_residuals = (
            inflation * MINUTES_INFLATION * (games.minutes - expected.minutes) / expected.minutes_std
        ).astype(np.float32)

        residual = (counts @ FANTASY_WEIGHTS - expected.fantasy_points) / np.sqrt(expected.fantasy_points + 3)
        donors = np.array([_donor_games(band, expected.minutes, residual) for band in range(len(MINUTES_BANDS) + 1)])
        levels = stats.norm.cdf(_NORMAL_SCORES)
        totals = np.arange(256)
        poisson = stats.poisson.cdf(totals, (np.arange(_ROOTS)[:, None] * _ROOT_STEP) ** 2)
        shots, chances = np.arange(_MOST_ATTEMPTS + 1), np.linspace(0, 1, _ACCURACIES)
        binomial = stats.binom.cdf(shots, shots[:, None], chances[:, None, None])
        poisson, binomial = (
            np.apply_along_axis(np.searchsorted, -1, cdf, levels).astype(np.uint8) for cdf in (poisson, binomial)
        )
        return cls(minutes_residuals[donors], count_quantiles[donors], poisson, binomial)

    def draw(self, expected: Expectation) -> np.ndarray:
        """Stat lines as [row, draw, stat]. Within a band, every row uses the same donor games in the same order."""
        bands = np.searchsorted(MINUTES_BANDS, expected.minutes)
        minutes = expected.minutes[:, None] + expected.minutes_std[:, None] * self.minutes_residuals[bands]
        minutes = np.round(minutes.clip(0, MOST_MINUTES)).astype(np.float32)
        quantiles = self.count_quantiles[bands]
        roots = np.sqrt(_count_means(expected, minutes)[..., _POISSON_COUNTS]) / np.float32(_ROOT_STEP) + np.float32(
            0.5
        )
        counts = np.empty(quantiles.shape, dtype=np.uint8)
        counts[..., _POISSON_COUNTS] = self.poisson.take(
            roots.astype(np.int32).clip(max=_ROOTS - 1) * 256 + quantiles[..., _POISSON_COUNTS]
        )
        accuracy = np.round(_accuracy(expected) * (_ACCURACIES - 1)).astype(np.int32)[:, None, :]
        tries = counts[..., _TRIES].clip(max=_MOST_ATTEMPTS)
        counts[..., _MAKES] = self.binomial.take(
            (accuracy * (_MOST_ATTEMPTS + 1) + tries) * 256 + quantiles[..., _MAKES]
        )
        return stat_lines(minutes, counts.astype(np.float32)).astype(np.uint8)

    def save(self, folder: Path) -> None:
        np.savez(folder / "distribution.npz", **vars(self))

    @classmethod
    def load(cls, folder: Path) -> "Distribution":
        with np.load(folder / "distribution.npz") as file:
            return cls(**file)


def _count_means(expected: Expectation, minutes: np.ndarray) -> np.ndarray:
    """[row, draw, count], given minutes as [row, draw]."""
    exposure = (minutes + _ROUNDING) / (expected.minutes[:, None] + _ROUNDING)
    return exposure.astype(np.float32)[..., None] * expected.counts.astype(np.float32)[:, None, :]


def _accuracy(expected: Expectation) -> np.ndarray:
    return (expected.counts[:, _MAKES] / expected.counts[:, _TRIES]).clip(0.01, 0.99)


def _donor_games(band: int, minutes: np.ndarray, residual: np.ndarray) -> np.ndarray:
    """Row numbers of DRAWS games in a band, at even quantiles of `residual` to keep sampling error out of the draws."""
    low, high = np.r_[0, MINUTES_BANDS, MOST_MINUTES][band : band + 2]
    outside = np.maximum(low - minutes, minutes - high).clip(min=0)
    games = np.argsort(outside, kind="stable")[: max(200, int((outside == 0).sum()))]
    ranked = games[np.argsort(residual[games])]
    return ranked[((np.arange(DRAWS) + 0.5) / DRAWS * len(ranked)).astype(int)]
