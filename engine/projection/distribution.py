"""The joint distribution of a stat line, by lending a player the luck of real past nights.

A past night's luck is where its minutes, each count and each make fell in their own distributions. Replaying
the whole vector around a new expectation keeps the real skews and links, such as a hot hand earning minutes.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from engine.features.counts import ATTEMPTS, COUNT, COUNTS, PRODUCTION, stat_lines
from engine.projection.examples import Examples, Expectation

DRAWS = 2000
# Luck is borrowed from nights with about the same expected minutes.
MINUTES_BANDS = np.array([7, 11, 15, 19, 23, 27, 31, 34])
MOST_MINUTES = 53
# The nights that lend their luck were trained on, so it is a little tamer than a new night's. Set on 2024.
MINUTES_STRETCH, COUNT_STRETCH = 1.085, 1.03

# Quantiles are looked up in tables: by luck in normal scores, the root of a count's mean, and a shot's accuracy.
_LUCK = np.linspace(-4, 4, 256)
_ROOT_STEP, _ROOTS = 0.02, 320
_ACCURACIES, _MOST_ATTEMPTS = 101, 48
_FREE = [COUNT[count] for count in COUNTS if count not in ATTEMPTS]
_MAKES, _TRIES = [COUNT[count] for count in ATTEMPTS], [COUNT[count] for count in ATTEMPTS.values()]
# A minute on the box score stands for up to half a minute more, so a night of "0 minutes" can hold a basket.
_ROUNDING = 0.3


@dataclass(frozen=True)
class Distribution:
    minutes_luck: np.ndarray  # [band, draw], in standard deviations
    count_luck: np.ndarray  # [band, draw, count], as places in _LUCK
    poisson: np.ndarray
    binomial: np.ndarray

    @classmethod
    def fit(cls, nights: Examples, expected: Expectation, stretch: float) -> "Distribution":
        """From appearances and what the model expected of them. `stretch` widens their luck further."""
        from scipy import stats

        random = np.random.default_rng(0)
        counts, means = nights.counts, _count_means(expected, nights.minutes[:, None])[:, 0]
        tries, accuracy = np.maximum(counts[:, _TRIES], counts[:, _MAKES]), _accuracy(expected)
        below, upto = stats.poisson.cdf(counts - 1, means), stats.poisson.cdf(counts, means)
        below[:, _MAKES] = stats.binom.cdf(counts[:, _MAKES] - 1, tries, accuracy)
        upto[:, _MAKES] = stats.binom.cdf(counts[:, _MAKES], tries, accuracy)
        scores = stats.norm.ppf((below + random.random(below.shape) * (upto - below)).clip(1e-6, 1 - 1e-6))
        count_luck = np.round(np.interp(stretch * COUNT_STRETCH * scores, _LUCK, np.arange(len(_LUCK)))).astype(
            np.uint8
        )
        minutes_luck = (stretch * MINUTES_STRETCH * (nights.minutes - expected.minutes) / expected.spread).astype(
            np.float32
        )

        surprise = (counts @ PRODUCTION - expected.production) / np.sqrt(expected.production + 3)
        lenders = np.array([_lenders(band, expected.minutes, surprise) for band in range(len(MINUTES_BANDS) + 1)])
        levels = stats.norm.cdf(_LUCK)
        totals = np.arange(256)
        poisson = stats.poisson.cdf(totals, (np.arange(_ROOTS)[:, None] * _ROOT_STEP) ** 2)
        shots, chances = np.arange(_MOST_ATTEMPTS + 1), np.linspace(0, 1, _ACCURACIES)
        binomial = stats.binom.cdf(shots, shots[:, None], chances[:, None, None])
        poisson, binomial = (
            np.apply_along_axis(np.searchsorted, -1, cdf, levels).astype(np.uint8) for cdf in (poisson, binomial)
        )
        return cls(minutes_luck[lenders], count_luck[lenders], poisson, binomial)

    def draw(self, expected: Expectation) -> np.ndarray:
        """Stat lines as [row, draw, stat], in the same order of luck for every row."""
        bands = np.searchsorted(MINUTES_BANDS, expected.minutes)
        minutes = expected.minutes[:, None] + expected.spread[:, None] * self.minutes_luck[bands]
        minutes = np.round(minutes.clip(0, MOST_MINUTES)).astype(np.float32)
        luck = self.count_luck[bands]
        roots = np.sqrt(_count_means(expected, minutes)[..., _FREE]) / np.float32(_ROOT_STEP) + np.float32(0.5)
        counts = np.empty(luck.shape, dtype=np.uint8)
        counts[..., _FREE] = self.poisson.take(roots.astype(np.int32).clip(max=_ROOTS - 1) * 256 + luck[..., _FREE])
        accuracy = np.round(_accuracy(expected) * (_ACCURACIES - 1)).astype(np.int32)[:, None, :]
        tries = counts[..., _TRIES].clip(max=_MOST_ATTEMPTS)
        counts[..., _MAKES] = self.binomial.take((accuracy * (_MOST_ATTEMPTS + 1) + tries) * 256 + luck[..., _MAKES])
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


def _lenders(band: int, minutes: np.ndarray, surprise: np.ndarray) -> np.ndarray:
    """DRAWS nights of a band, spread evenly from its worst to its best so that the sample is not itself lucky."""
    low, high = np.r_[0, MINUTES_BANDS, MOST_MINUTES][band : band + 2]
    outside = np.maximum(low - minutes, minutes - high).clip(min=0)
    nights = np.argsort(outside, kind="stable")[: max(200, int((outside == 0).sum()))]
    ranked = nights[np.argsort(surprise[nights])]
    return ranked[((np.arange(DRAWS) + 0.5) / DRAWS * len(ranked)).astype(int)]
