"""An exact lineup optimiser: each lineup is the best that the rules and the lineups before it allow.

A best-first branch-and-bound search picks players in a fixed order, bounded by `best_completions`. It starts with
the players whose Lagrangian bounds are highest, and doubles that pool whenever a player left out could still be in a
better lineup than the next one found.
"""

import heapq
import time
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, product
from typing import NamedTuple

import numpy as np

from engine.advice.lineups.bounds import SlotStates, best_completions, lagrangian_bounds
from engine.core.caching import Cache
from engine.domain.contest import Listing
from engine.domain.contest_rules import ContestRules

FIRST_POOL = 48
# Values are scaled by this and rounded to integers, so that sums of them in float32 are exact.
PRECISION = 10_000
TABLES_KEPT = 2

# A partial lineup to search from: listing numbers, each with the slots that it may fill.
Start = tuple[tuple[int, frozenset[str]], ...]


class OutOfTimeError(Exception):
    pass


class _Node(NamedTuple):
    chosen: tuple[int, ...]
    value: float
    budget: int
    states: tuple[int, ...]
    # The first index in the pool that the next pick may have.
    next_index: int


@dataclass(frozen=True)
class DiversityLimits:
    """Uniqueness and exposure limits across lineups. `most_uses` does not apply to a locked player."""

    fewest_different: int = 1
    most_uses: int = 10**9


class Solver:
    def __init__(
        self,
        rules: ContestRules,
        listings: Sequence[Listing],
        values: Sequence[float],
        available: Sequence[bool],
        variety: DiversityLimits,
        deadline: float,
    ) -> None:
        self._rules, self._listings, self._variety, self._deadline = rules, listings, variety, deadline
        self._size, self._states = len(rules.slots), SlotStates(rules.slots)
        self._values = np.round(np.array(values, dtype=float) * PRECISION)
        self._available = np.array(available, dtype=bool)
        self._person, self._team, self._game = (
            _numbered([getattr(listing, trait) for listing in listings]) for trait in ("person", "team", "game")
        )
        # Every slot costs at least the lowest salary, so only the excess needs a place in the tables.
        salaries = np.array([listing.salary for listing in listings])
        step = int(np.gcd.reduce(salaries))
        self._costs = (salaries - salaries.min()) // step
        self._budget = min(int(rules.salary_cap - self._size * salaries.min()) // step, self._size * self._costs.max())
        self._found: set[frozenset[int]] = set()
        self._people_found = np.zeros((self._person.max() + 1, 0), dtype=np.int8)
        self._searches: dict[tuple[Start, ...], Iterator[tuple[int, ...]]] = {}
        self._tables: Cache[bytes, np.ndarray] = Cache(TABLES_KEPT)

    def starts(self, locked_people: Sequence[Hashable], fixed: Mapping[int, int]) -> tuple[Start, ...]:
        """The ways to begin a lineup with these people in any slot, and the `fixed` listing in each numbered slot."""
        placed = tuple((number, frozenset([self._rules.slots[slot]])) for slot, number in sorted(fixed.items()))
        there = {self._listings[number].person for number in fixed.values()}
        options = [
            [(number, listing.slots) for number, listing in enumerate(self._listings) if listing.person == person]
            for person in locked_people
            if person not in there
        ]
        return tuple(placed + chosen for chosen in product(*options))

    def next_lineup(self, starts: tuple[Start, ...]) -> tuple[int, ...] | None:
        """The best lineup from any of these starts that differs enough from all given before; None if there is none."""
        if starts not in self._searches:
            self._searches[starts] = self._widening_search(starts)
        if (lineup := next(self._searches[starts], None)) is not None:
            self._found.add(frozenset(lineup))
            people = np.isin(np.arange(len(self._people_found)), self._person[list(lineup)])
            self._people_found = np.column_stack([self._people_found, people.astype(np.int8)])
            at_max_exposure = (
                self._available & (self._people_found.sum(axis=1) >= self._variety.most_uses)[self._person]
            )
            if (at_max_exposure & ~np.isin(self._person, self._person[[number for number, _ in starts[0]]])).any():
                self._available &= ~at_max_exposure
                self._searches.clear()
        return lineup

    def _widening_search(self, starts: tuple[Start, ...]) -> Iterator[tuple[int, ...]]:
        roots = [root for root in map(self._root, starts) if root]
        if not roots:
            return
        free = np.flatnonzero(self._available & ~np.isin(self._person, self._person[list(roots[0].chosen)]))
        if (picks := self._size - len(roots[0].chosen)) > len(free):
            return
        if not picks:
            yield from self._search(roots, free[:0], -np.inf)
            return
        limits = np.max(
            [
                root.value + lagrangian_bounds(self._costs[free], self._values[free], picks, root.budget)
                for root in roots
            ],
            axis=0,
        )
        ranked, size = np.argsort(-limits, kind="stable"), FIRST_POOL
        while size < len(free):
            yield from self._search(roots, free[ranked[:size]], limits[ranked[size]])
            size *= 2
        yield from self._search(roots, free[ranked], -np.inf)

    def _root(self, start: Start) -> _Node | None:
        chosen, states = [number for number, _ in start], (0,)
        for _, slots in start:
            states = self._states.after(states, slots)  # type: ignore[assignment]
        budget = self._budget - int(self._costs[chosen].sum())
        over_team_limit = max(Counter(self._team[chosen]).values(), default=0) > self._rules.most_from_team
        if not states or budget < 0 or over_team_limit:
            return None
        return _Node(tuple(chosen), float(self._values[chosen].sum()), budget, states, 0)

    def _search(self, roots: list[_Node], pool: np.ndarray, floor: float) -> Iterator[tuple[int, ...]]:
        """Lineups from the pool, best first, down to `floor`."""
        numbers, people, teams = pool.tolist(), self._person[pool], self._team[pool]
        # Each entry is a node's best untried child; its next best joins the heap only when that one leaves.
        heap: list[tuple[float, int, _Node, Iterator[tuple[float, int]] | None, int]] = []
        tie_breaker = count(0, -1)

        def push_next(node: _Node, children: Iterator[tuple[float, int]]) -> None:
            for bound, place in children:
                heapq.heappush(heap, (-bound, next(tie_breaker), node, children, place))
                return

        def expand(node: _Node) -> None:
            if len(node.chosen) == self._size:
                heapq.heappush(heap, (-node.value, next(tie_breaker), node, None, 0))
                return
            ruled_out = self._ruled_out(node.chosen, people[node.next_index :], teams[node.next_index :])
            if ruled_out is not None:
                bounds = self._table(pool)[node.next_index :, node.states, node.budget].max(axis=1) + np.float64(
                    node.value
                )
                places = np.flatnonzero((bounds >= floor) & (bounds > -np.inf) & ~ruled_out)
                places = places[np.argsort(-bounds[places], kind="stable")]
                push_next(node, zip(bounds[places].tolist(), (places + node.next_index).tolist(), strict=True))

        for root in roots:
            expand(root)
        while heap:
            if time.monotonic() > self._deadline:
                raise OutOfTimeError
            _, _, node, children, place = heapq.heappop(heap)
            if children is None:
                if self._is_new_and_legal(node.chosen):
                    yield node.chosen
                continue
            push_next(node, children)
            number = numbers[place]
            states = self._states.after(node.states, self._listings[number].slots)
            value, budget = node.value + self._values[number], node.budget - self._costs[number]
            expand(_Node((*node.chosen, number), value, budget, states, place + 1))

    def _table(self, pool: np.ndarray) -> np.ndarray:
        def compute() -> np.ndarray:
            slots = [self._listings[number].slots for number in pool]
            return best_completions(self._states, slots, self._costs[pool], self._values[pool], self._budget)

        return self._tables.get_or_make(pool.tobytes(), compute)

    def _ruled_out(self, chosen: tuple[int, ...], people: np.ndarray, teams: np.ndarray) -> np.ndarray | None:
        """Which of these candidates may not join the chosen; None if nobody may."""
        own = self._person.take(chosen) if chosen else self._person[:0]
        barred = np.zeros(len(self._people_found), dtype=bool)
        barred[own] = True
        most_shared = self._size - self._variety.fewest_different
        if self._variety.fewest_different > 1 and len(chosen) >= most_shared and self._found:
            shared = self._people_found[own].sum(axis=0)
            if shared.max() > most_shared:
                return None
            barred |= self._people_found[:, shared == most_shared].any(axis=1)
        ruled_out = barred[people]
        if len(chosen) >= self._rules.most_from_team:
            from_team = np.bincount(self._team.take(chosen), minlength=self._team.max() + 1)
            ruled_out |= from_team[teams] >= self._rules.most_from_team
        return ruled_out

    def _is_new_and_legal(self, lineup: tuple[int, ...]) -> bool:
        if frozenset(lineup) in self._found:
            return False
        if self._variety.fewest_different > 1:
            shared = self._people_found[self._person.take(lineup)].sum(axis=0).max(initial=0)
            if self._size - shared < self._variety.fewest_different:
                return False
        teams, games = (len(set(trait.take(lineup).tolist())) for trait in (self._team, self._game))
        return teams >= self._rules.fewest_teams and games >= self._rules.fewest_games


def _numbered(labels: Sequence[Hashable]) -> np.ndarray:
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(label, len(numbers)) for label in labels])
