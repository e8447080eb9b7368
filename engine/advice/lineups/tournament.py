"""Lineups for a tournament, where only a very high score pays and only a member's best entry matters.

Candidates are the exact solver's best lineups in many scenarios. Each is scored whole on the joint draws, and the one
chosen most raises the expected best score above a high bar, given those before it. That objective is submodular, so
choosing greedily is sound (Hunter, Vielma and Zaman, arXiv 1604.01455).
"""

import time
from collections.abc import Iterator
from itertools import compress, islice

import numpy as np

from engine.advice.lineups.solver import SearchLimitError, Solver, Start

# The bar is this quantile of the first candidate's score.
BAR = 0.9
# In a scenario each player is worth this share of his surprise in one draw more.
TILT = 0.25
SCENARIOS, LINEUPS_EACH = 16, 25
# One more scenario is solved whenever the limits on exposure and repeats leave fewer candidates than this.
FEWEST_CANDIDATES = 10
# A lineup's 99th percentile is this many standard deviations above its mean.
TAIL = 2.33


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

    def scored(lineups: list[tuple[int, ...]]) -> dict[tuple[int, ...], np.ndarray]:
        return {lineup: draws[list(lineup)].sum(axis=0) for lineup in lineups}

    candidates = scored(_candidates(solver, start, [values, *scenarios(SCENARIOS)], deadline))
    if not candidates:
        return
    best = np.quantile(next(iter(candidates.values())), BAR).astype(np.float32)
    while candidates:
        lineups, scores = list(candidates), np.array(list(candidates.values()))
        # Among those that add nothing to any draw, the higher mean decides.
        chosen = lineups[(np.maximum(scores - best, 0).mean(axis=1) + 1e-4 * scores.mean(axis=1)).argmax()]
        best = np.maximum(best, candidates[chosen])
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
