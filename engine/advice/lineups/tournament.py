"""Lineups for a tournament, where only a very high score pays and only a member's best entry matters.

Candidates are the exact solver's best lineups in many scenarios. Each is scored whole on the joint draws, and the one
chosen most raises the chance that any of the set reaches a very high bar. That objective is submodular, so choosing
greedily is sound (Hunter, Vielma and Zaman, arXiv 1604.01455).
"""

import time
from collections.abc import Iterator
from itertools import compress, islice
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from engine.advice.lineups.solver import SearchLimitError, Solver, Start

# Too few draws reach the bar to choose by. So the chance of it is a normal tail, from a lineup's mean and spread, and
# its overlap with other lineups is judged on this many of its best draws.
BEST_DRAWS = 100
# In a scenario each player is worth this share of his surprise in one draw more.
TILT = 0.15
SCENARIOS, LINEUPS_EACH = 16, 25
# One more scenario is solved whenever the limits on exposure and repeats leave fewer candidates than this.
FEWEST_CANDIDATES = 10
# A lineup's 99th percentile is this many standard deviations above its mean. The bar is the highest candidate's.
TAIL = 2.33


class _Scores(NamedTuple):
    # [draw]
    scores: np.ndarray
    best_draws: np.ndarray
    mean: float
    std: float

    @classmethod
    def of(cls, scores: np.ndarray) -> "_Scores":
        return cls(scores, np.argsort(-scores)[:BEST_DRAWS].copy(), float(scores.mean()), float(scores.std()) + 1e-6)

    def gain(self, bar: float, best: np.ndarray) -> float:
        """Its chance to reach the bar, times the share of its best draws in which it beats `best` [draw]."""
        ahead = np.count_nonzero(self.scores[self.best_draws] > best[self.best_draws])
        return NormalDist(-self.mean, self.std).cdf(-bar) * (ahead + 1) / (BEST_DRAWS + 1)


def ceiling_values(means: np.ndarray, draws: np.ndarray, size: int) -> np.ndarray:
    """[listing]: to first order, what each adds to the 99th percentile of a lineup of `size`, from [listing, draw]."""
    variance = draws.var(axis=1)
    usual = size * np.average(variance, weights=means.clip(min=0) ** 2 + 1e-9)
    return means + TAIL * variance / (2 * np.sqrt(usual + 1e-9))


def tournament_lineups(
    solver: Solver, start: Start, values: np.ndarray, draws: np.ndarray, deadline: float
) -> Iterator[tuple[int, ...]]:
    """Until none is left. `values` are the `ceiling_values` of `draws`. Raises SearchLimitError as the solver does."""
    random, surprises = np.random.default_rng(0), draws - draws.mean(axis=1, keepdims=True)

    def scenarios(count: int) -> np.ndarray:
        return values + TILT * surprises[:, random.integers(draws.shape[1], size=count)].T

    def scored(lineups: list[tuple[int, ...]]) -> dict[tuple[int, ...], _Scores]:
        return {lineup: _Scores.of(draws[list(lineup)].sum(axis=0)) for lineup in lineups}

    candidates = scored(_candidates(solver, start, [values, *scenarios(SCENARIOS)], deadline))
    bar = max((one.mean + TAIL * one.std for one in candidates.values()), default=0)
    best = np.full(draws.shape[1], -np.inf, np.float32)
    while candidates:
        lineups = list(candidates)
        chosen = lineups[np.argmax([one.gain(bar, best) for one in candidates.values()])]
        best = np.maximum(best, candidates[chosen].scores)
        solver.record(chosen, start)
        yield chosen
        allowed = solver.still_allowed(np.array(lineups), chosen, start)
        candidates = {lineup: candidates[lineup] for lineup in compress(lineups, allowed)}
        if len(candidates) < FEWEST_CANDIDATES:
            candidates |= scored(_candidates(solver, start, list(scenarios(1)), deadline))


def _candidates(solver: Solver, start: Start, scenarios: list[np.ndarray], deadline: float) -> list[tuple[int, ...]]:
    """Lineups that the solver would still allow. Once there are some, it stops after a third of the time left."""
    found: dict[tuple[int, ...], None] = {}
    enough = (2 * time.monotonic() + deadline) / 3
    try:
        for values in scenarios:
            for lineup in islice(solver.best_by(values, start, deadline), LINEUPS_EACH):
                found[tuple(sorted(lineup))] = None
            if not found or time.monotonic() > enough:
                break
    except SearchLimitError:
        if not found:
            raise
    return list(found)
