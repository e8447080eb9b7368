"""Ridge regression whose slopes change smoothly with a few conditions, such as how much of the season is known."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

ROWS_AT_ONCE = 8000
# Inputs are held within this many standard deviations, so that no odd player is extrapolated far.
FURTHEST = 4


@dataclass(frozen=True)
class Ridge:
    """`inputs` are [row, input], and a missing one counts as average. `conditions` are [row, condition], in 0 to 1."""

    centre: np.ndarray
    scale: np.ndarray
    # [(1 + condition) * (1 + input), target]
    weights: np.ndarray

    @classmethod
    def fit(
        cls, inputs: np.ndarray, conditions: np.ndarray, targets: np.ndarray, weight: np.ndarray, penalty: float
    ) -> Self:
        """`targets` is [row, target] and `weight` is [row]. `penalty` is in the units of `weight`."""
        sample = np.ma.masked_invalid(inputs[:: 1 + len(inputs) // ROWS_AT_ONCE])
        centre, scale = sample.mean(axis=0).filled(0), sample.std(axis=0).filled(0)
        unfitted = cls(centre, np.where(scale > 1e-6, scale, np.inf), np.empty(0))
        size = (1 + conditions.shape[1]) * (1 + inputs.shape[1])
        gram, moments = penalty * np.eye(size), np.zeros((size, targets.shape[1]))
        for rows in _chunks(len(inputs)):
            root = np.sqrt(weight[rows, None], dtype=np.float32)
            terms = unfitted._terms(inputs[rows], conditions[rows]) * root
            gram += terms.T @ terms
            moments += terms.T @ (targets[rows] * root).astype(np.float32)
        return cls(centre, unfitted.scale, np.linalg.solve(gram, moments).astype(np.float32))

    def predict(self, inputs: np.ndarray, conditions: np.ndarray) -> np.ndarray:
        """[row, target]."""
        return np.vstack([self._terms(inputs[rows], conditions[rows]) @ self.weights for rows in _chunks(len(inputs))])

    def save(self, path: Path) -> None:
        np.savez(path, **vars(self))

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as arrays:
            return cls(**arrays)

    def _terms(self, inputs: np.ndarray, conditions: np.ndarray) -> np.ndarray:
        terms = np.ones((len(inputs), 1 + inputs.shape[1]), dtype=np.float32)
        terms[:, 1:] = ((inputs - self.centre) / self.scale).clip(-FURTHEST, FURTHEST)
        terms[np.isnan(terms)] = 0
        return np.hstack([terms, *(terms * condition[:, None] for condition in conditions.astype(np.float32).T)])


def _chunks(rows: int) -> list[slice]:
    return [slice(start, start + ROWS_AT_ONCE) for start in range(0, max(rows, 1), ROWS_AT_ONCE)]
