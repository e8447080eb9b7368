"""Upper bounds on what the rest of a lineup can add, for the best-first search."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import product

import numpy as np


class SlotStates:
    """A state says how many slots of each kind are filled. Zero is none, and `full` is all."""

    def __init__(self, slots: Sequence[str]) -> None:
        room = Counter(slots)
        states = {filled: state for state, filled in enumerate(product(*(range(count + 1) for count in room.values())))}
        self.full, self.impossible = len(states) - 1, len(states)
        self._after = {
            kind: [states.get((*filled[:at], filled[at] + 1, *filled[at + 1 :]), self.impossible) for filled in states]
            for at, kind in enumerate(room)
        }
        self._reached: dict[tuple[tuple[int, ...], frozenset[str]], tuple[int, ...]] = {}

    def moves(self, slots: Iterable[str]) -> np.ndarray:
        """[slot, state]: the state after filling each of these slots."""
        return np.array([self._after[slot] for slot in slots])

    def after(self, states: tuple[int, ...], slots: frozenset[str]) -> tuple[int, ...]:
        """Every state that a player with these slots can lead to. Keeping them all finds each set of players once."""
        if (reached := self._reached.get((states, slots))) is None:
            options = {self._after[slot][state] for state in states for slot in slots} - {self.impossible}
            reached = self._reached[states, slots] = tuple(options)
        return reached


def best_completions(
    states: SlotStates, slots: Sequence[frozenset[str]], costs: np.ndarray, values: np.ndarray, budget: int
) -> np.ndarray:
    """[player, state, budget left]: the most value from taking this player next and only later players after.

    Knapsack dynamic programming; `costs` and `values` are [player]. It is exact for slots and salary, so only the
    other rules can lead the search to a dead end.
    """
    taking = np.full((len(costs), states.impossible, budget + 1), -np.inf, dtype=np.float32)
    best = np.full((states.impossible + 1, budget + 1), -np.inf, dtype=np.float32)
    best[states.full] = 0
    moves = {kinds: states.moves(kinds) for kinds in set(slots)}
    for player in reversed(range(len(costs))):
        if (cost := costs[player]) <= budget:
            rest = best[moves[slots[player]], : budget + 1 - cost].max(axis=0)
            np.add(rest, values[player], out=taking[player, :, cost:])
            np.maximum(best[:-1], taking[player], out=best[:-1])
    return taking


def lagrangian_bounds(costs: np.ndarray, values: np.ndarray, picks: int, budget: int) -> np.ndarray:
    """[player]: an upper bound on the total of any `picks` players that include him and fit the budget.

    Lagrangian relaxation of the salary cap: every multiplier gives a bound, so the lowest over a grid is taken.
    """
    points_per_cost = np.ptp(values) / max(1, np.ptp(costs))
    multipliers = np.linspace(0, 2 * points_per_cost, 41)[:, None]
    surplus = values - multipliers * costs
    top = -np.sort(-surplus, axis=1)[:, :picks]
    return (multipliers * budget + top[:, :-1].sum(axis=1, keepdims=True) + np.minimum(surplus, top[:, -1:])).min(
        axis=0
    )
