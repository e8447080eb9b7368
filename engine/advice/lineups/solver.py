"""An exact lineup optimiser: each lineup is the best that the rules and the lineups before it allow.

A best-first branch-and-bound search picks players in a fixed order, bounded by `best_completions`. It starts with
the players whose Lagrangian bounds are highest, and doubles that pool whenever a player left out could still be in a
better lineup than the next one found.
"""

import copy
import heapq
import math
import time
from array import array
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, product
from typing import NamedTuple

import numpy as np

from engine.advice.lineups.bounds import SlotStates, best_completions, lagrangian_bounds
from engine.domain.contest import Listing
from engine.domain.contest_rules import ContestRules

FIRST_POOL = 48
# Values are scaled by this and rounded to integers, so that sums of them in float32 are exact.
PRECISION = 10_000
# Limits on a search's memory: its waiting nodes take about 700 bytes each, and their children 6.
MOST_NODES, MOST_CHILDREN = 80_000, 16_000_000
# Six locked Showdown players, each as captain or not.
MOST_ROOTS = 2**6


class Start(NamedTuple):
    """What a lineup must hold."""

    # Slot indexes, each with the number of the listing that stays in it.
    fixed: tuple[tuple[int, int], ...]
    # For each locked person, the numbers of his listings.
    locked: tuple[tuple[int, ...], ...]


class SearchLimitError(Exception):
    """The search would take too much memory."""


class OutOfTimeError(SearchLimitError):
    pass


class _Node(NamedTuple):
    chosen: tuple[int, ...]
    value: float
    budget: int
    states: tuple[int, ...]
    # The first index in the pool that the next pick may have.
    next_index: int


class _Children(NamedTuple):
    """A node's possible next picks, best first."""

    # The most that each can add to the node's value.
    gains: Sequence[float]
    places: Sequence[int]


@dataclass(frozen=True)
class DiversityLimits:
    """Uniqueness and exposure limits across lineups. `most_uses` does not apply to a locked player."""

    fewest_different: int = 1
    most_uses: int = 10**9

    @classmethod
    def of(cls, fewest_different: int, exposure_percent: float, lineups: int) -> "DiversityLimits":
        return cls(fewest_different, max(1, int(exposure_percent * lineups / 100 + 1e-9)))


class Solver:
    def __init__(
        self,
        rules: ContestRules,
        listings: Sequence[Listing],
        values: Sequence[float],
        available: Sequence[bool],
        variety: DiversityLimits,
    ) -> None:
        self._rules, self._listings, self._variety = rules, listings, variety
        self._size, self._deadline = len(rules.slots), math.inf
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
        self._uses = np.zeros(self._person.max() + 1, dtype=int)
        # [person, lineup], kept only when lineups must differ by more than one player.
        self._people_found = np.zeros((len(self._uses), 0), dtype=np.int8)
        self._states: dict[tuple[str, ...], SlotStates] = {}
        self._fits = {slot: np.array([slot in listing.slots for listing in listings]) for slot in set(rules.slots)}
        # Only the latest search is kept, since each holds a table.
        self._latest: tuple[Start, Iterator[tuple[int, ...]]] | None = None

    def start(self, locked_people: Sequence[Hashable] = (), fixed: Mapping[int, int] | None = None) -> Start:
        """These people in any slot, and the `fixed` listing in each numbered slot."""
        placed = tuple(sorted((fixed or {}).items()))
        there = {self._listings[number].person for _, number in placed}
        locked = tuple(
            tuple(number for number, listing in enumerate(self._listings) if listing.person == person)
            for person in locked_people
            if person not in there
        )
        return Start(placed, locked)

    def next_lineup(self, start: Start, deadline: float = math.inf) -> tuple[int, ...] | None:
        """The best lineup from this start that differs enough from all given before; None if there is none.

        Raises SearchLimitError past the `deadline`, on the monotonic clock, or the limits on memory.
        """
        self._deadline = deadline
        search = self._latest[1] if self._latest and self._latest[0] == start else self._widening_search(start)
        self._latest = None
        lineup = next(search, None)
        self._latest = start, search
        if lineup is not None:
            self.record(lineup, start)
        return lineup

    def best_by(self, values: np.ndarray, start: Start, deadline: float) -> Iterator[tuple[int, ...]]:
        """Lineups that could be given next, best first by other values [listing], and varied among themselves."""
        other = copy.copy(self)
        other._values, other._variety = (
            np.round(values.astype(float) * PRECISION),
            DiversityLimits(self._variety.fewest_different),
        )
        other._found, other._uses, other._available = set(self._found), self._uses.copy(), self._available.copy()
        other._latest = None
        return iter(lambda: other.next_lineup(start, deadline), None)

    def still_allowed(self, lineups: np.ndarray, given: tuple[int, ...], start: Start) -> np.ndarray:
        """[lineup]: which of these [lineup, player], all allowed before `given` was recorded, are so now."""
        held = [*(number for _, number in start.fixed), *(number for one in start.locked for number in one)]
        same = np.isin(lineups, given)
        if self._variety.fewest_different > 1:
            same = np.isin(self._person[lineups], self._person.take(given))
        usable = (self._available[lineups] | np.isin(lineups, held)).all(axis=1)
        return usable & ((~same).sum(axis=1) >= self._variety.fewest_different)

    def record(self, lineup: tuple[int, ...], start: Start) -> None:
        """Counts a lineup as given."""
        self._found.add(frozenset(lineup))
        people = np.zeros(len(self._uses), dtype=np.int8)
        people[self._person.take(lineup)] = 1
        self._uses += people
        if self._variety.fewest_different > 1:
            self._people_found = np.column_stack([self._people_found, people])
        at_max_exposure = self._available & (self._uses >= self._variety.most_uses)[self._person]
        self._available &= ~at_max_exposure
        held = {number for _, number in start.fixed}.union(*start.locked)
        if not held.issuperset(np.flatnonzero(at_max_exposure).tolist()):
            self._latest = None

    def _check_time(self) -> None:
        if time.monotonic() > self._deadline:
            raise OutOfTimeError

    def _widening_search(self, start: Start) -> Iterator[tuple[int, ...]]:
        if math.prod(map(len, start.locked)) > MOST_ROOTS:
            raise SearchLimitError
        # Fixed slots need no place in the tables, which makes a late swap's small.
        fixed = dict(start.fixed)
        slots = tuple(slot for index, slot in enumerate(self._rules.slots) if index not in fixed)
        if slots not in self._states:
            self._states[slots] = SlotStates(slots)
        states = self._states[slots]
        roots = [root for locked in product(*start.locked) if (root := self._root(states, fixed, locked))]
        if not roots:
            return
        fitting = np.any([self._fits[slot] for slot in slots], axis=0)
        free = np.flatnonzero(self._available & fitting & ~np.isin(self._person, self._person[list(roots[0].chosen)]))
        if (picks := self._size - len(roots[0].chosen)) > len(free):
            return
        if not picks:
            yield from self._search(states, roots, free[:0], -np.inf)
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
            yield from self._search(states, roots, free[ranked[:size]], limits[ranked[size]])
            size *= 2
        yield from self._search(states, roots, free[ranked], -np.inf)

    def _root(self, slot_states: SlotStates, fixed: Mapping[int, int], locked: tuple[int, ...]) -> _Node | None:
        chosen = [*fixed.values(), *locked]
        states: tuple[int, ...] = (0,)
        for number in locked:
            states = slot_states.after(states, self._listings[number].slots)
        budget = self._budget - int(self._costs[chosen].sum())
        over_team_limit = max(Counter(self._team[chosen]).values(), default=0) > self._rules.most_from_team
        if not states or budget < 0 or over_team_limit:
            return None
        return _Node(tuple(chosen), float(self._values[chosen].sum()), budget, states, 0)

    def _search(
        self, slot_states: SlotStates, roots: list[_Node], pool: np.ndarray, floor: float
    ) -> Iterator[tuple[int, ...]]:
        """Lineups from the pool, best first, down to `floor`."""
        numbers, people, teams = pool.tolist(), self._person[pool], self._team[pool]
        slots, costs, values = (
            [self._listings[number].slots for number in numbers],
            self._costs[pool],
            self._values[pool],
        )
        self._check_time()
        table, rows = best_completions(
            slot_states, slots, costs, values, max(root.budget for root in roots), self._check_time
        )
        # Each entry is a node's best untried child; its next best joins the heap only when that one leaves.
        heap: list[tuple[float, int, _Node, _Children | None, int]] = []
        tie_breaker, children_held = count(0, -1), 0

        def push(node: _Node, children: _Children, rank: int) -> None:
            nonlocal children_held
            if rank < len(children.places):
                heapq.heappush(heap, (-node.value - children.gains[rank], next(tie_breaker), node, children, rank))
            else:
                children_held -= rank

        def expand(node: _Node) -> None:
            nonlocal children_held
            if len(node.chosen) == self._size:
                if node.value >= floor:
                    heapq.heappush(heap, (-node.value, next(tie_breaker), node, None, 0))
                return
            first = node.next_index
            ruled_out = self._ruled_out(node.chosen, people[first:], teams[first:])
            if ruled_out is not None and first < len(pool):
                gains = table[rows[first] :, node.states, node.budget].max(axis=1)
                if len(table) < len(pool):
                    gains = gains[rows[first:] - rows[first]]
                places = np.flatnonzero((gains >= np.float64(floor - node.value)) & (gains > -np.inf) & ~ruled_out)
                places = places[np.argsort(-gains[places], kind="stable")]
                children_held += len(places)
                in_pool = (places + first).astype(np.ushort)
                push(node, _Children(array("f", gains[places].tobytes()), array("H", in_pool.tobytes())), 0)

        for root in roots:
            expand(root)
        while heap:
            self._check_time()
            if len(heap) > MOST_NODES or children_held > MOST_CHILDREN:
                raise SearchLimitError
            _, _, node, children, rank = heapq.heappop(heap)
            if children is None:
                if self._is_new_and_legal(node.chosen):
                    yield node.chosen
                continue
            push(node, children, rank + 1)
            place = children.places[rank]
            states, budget = slot_states.after(node.states, slots[place]), node.budget - costs[place]
            # A shared row's bound may be another player's, so this one may not fit.
            if states and budget >= 0:
                expand(_Node((*node.chosen, numbers[place]), node.value + values[place], budget, states, place + 1))

    def _ruled_out(self, chosen: tuple[int, ...], people: np.ndarray, teams: np.ndarray) -> np.ndarray | None:
        """Which of these candidates may not join the chosen; None if nobody may."""
        own = self._person.take(chosen) if chosen else self._person[:0]
        barred = np.zeros(len(self._uses), dtype=bool)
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
