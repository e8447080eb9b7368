"""Upper bounds on what the rest of a lineup can add, for the best-first search."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import product

import numpy as np

# 64 MB of float32, which gives 240 players a row each on a DraftKings slate.
MOST_TABLE_CELLS = 16_000_000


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
        """[slot, state]: the state after filling each of these slots that there is."""
        return np.array([self._after[slot] for slot in slots if slot in self._after])

    def after(self, states: tuple[int, ...], slots: frozenset[str]) -> tuple[int, ...]:
        """Every state that a player with these slots can lead to. Keeping them all finds each set of players once."""
        if (reached := self._reached.get((states, slots))) is None:
            kinds = slots & self._after.keys()
            options = {self._after[slot][state] for state in states for slot in kinds} - {self.impossible}
            reached = self._reached[states, slots] = tuple(options)
        return reached


def best_completions(
    states: SlotStates,
    slots: Sequence[frozenset[str]],
    costs: np.ndarray,
    values: np.ndarray,
    budget: int,
    check_time: Callable[[], None],
) -> tuple[np.ndarray, np.ndarray]:
    """[row, state, budget left]: the most value from taking a row's player next and only later players after;
    and [player]: his row.

    Knapsack dynamic programming; `costs` and `values` are [player]. It is exact for slots and salary, so only the
    other rules can lead the search to a dead end. Where a row each would pass MOST_TABLE_CELLS, the later players
    share rows. A shared row holds the best of its players, so it is still an upper bound for each.
    """
    rows = _table_rows(len(costs), max(2, MOST_TABLE_CELLS // (states.impossible * (budget + 1))))
    taking = np.full((rows.max(initial=0) + 1, states.impossible, budget + 1), -np.inf, dtype=np.float32)
    best = np.full((states.impossible + 1, budget + 1), -np.inf, dtype=np.float32)
    best[states.full] = 0
    moves, shared = {kinds: states.moves(kinds) for kinds in set(slots)}, np.bincount(rows) > 1
    for player in reversed(range(len(costs))):
        if (cost := costs[player]) <= budget:
            rest, row = best[moves[slots[player]], : budget + 1 - cost].max(axis=0), taking[rows[player]]
            if shared[rows[player]]:
                check_time()
                np.maximum(row[:, cost:], rest + np.float32(values[player]), out=row[:, cost:])
            else:
                np.add(rest, np.float32(values[player]), out=row[:, cost:])
            np.maximum(best[:-1], row, out=best[:-1])
    return taking, rows


def _table_rows(players: int, most_rows: int) -> np.ndarray:
    """[player]: his row. The first players are the likeliest picks, so they keep a row each."""
    if players <= most_rows:
        return np.arange(players)
    own = most_rows // 2
    return np.concatenate([np.arange(own), own + np.arange(players - own) * (most_rows - own) // (players - own)])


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
