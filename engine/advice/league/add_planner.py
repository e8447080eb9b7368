"""Which free agents to add on which days of a period.

For one roster spot the best chain of adds is a shortest path over (turn, adds used). Adds are shared among spots as a
knapsack, and spots are settled one at a time, each seeing the lineups that the earlier ones leave.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from engine.advice.valuation.lasting_value import LastingValue
from engine.advice.valuation.slot_shares import best_lineups

SPOTS_TRIED = 5
# The chance that a lasting upgrade is still free a day later.
STILL_FREE = 0.75
# A free agent above this quantile of lasting worth is an upgrade, and one below it easily replaced.
ORDINARY = 0.9


@dataclass(frozen=True)
class Add:
    turn: int
    spot: int
    # People, as `LastingValue` numbers them.
    person: int
    replaces: int


@dataclass(frozen=True)
class AddChoices:
    """People are the roster's spots and then the free agents. Turns are a period's, then a few of the next."""

    slots: tuple[str, ...]
    # [person, turn], as `best_lineups` takes them; and [person].
    worth: np.ndarray
    use: np.ndarray
    positions: np.ndarray
    # [spot, person, turn of the period]: whether he may take that spot from that turn.
    allowed: np.ndarray
    # [spot, turn]: the chance that the spot is ours to use. One that IR opened lasts until its player is back.
    available: np.ndarray
    # [turn of the period]: the worth of keeping an add for later news.
    price: np.ndarray
    # [person, limit] and [limit]: who counts against each limit on positions, and those limits.
    limited: np.ndarray
    limits: np.ndarray
    lasting: LastingValue


def plan_adds(choices: AddChoices, adds: int) -> list[Add]:
    """At most this many, in order of their turns."""
    size, allowed = len(choices.allowed), choices.allowed.copy()
    holders = np.tile(np.arange(size)[:, None], choices.worth.shape[1])
    spots, plan = _spots_to_try(choices), list[Add]()
    while len(spots) and len(plan) < adds:
        chains = _Chains(choices, holders, spots, allowed, adds - len(plan))
        counts = _shared_out(chains.gains)
        if not counts.any():
            break
        best = int(chains.gains[np.arange(len(spots)), counts].argmax())
        for add in chains.chain(best, int(counts[best])):
            holders[add.spot, add.turn :], allowed[:, add.person] = add.person, False
            plan.append(add)
        spots = np.delete(spots, best)
    return sorted(plan, key=lambda add: add.turn)


def _spots_to_try(choices: AddChoices) -> np.ndarray:
    """Those whose holders would be least missed."""
    size = len(choices.allowed)
    spots = np.flatnonzero(choices.allowed.any(axis=(1, 2)))
    loss = 0.5 * (choices.worth * choices.use)[spots].sum(axis=1)
    loss -= np.median(choices.lasting.of_swaps(np.arange(size), spots)[:, size:], axis=1) if len(spots) else 0
    return spots[np.argsort(loss, kind="stable")[:SPOTS_TRIED]]


class _Chains:
    """The best chain for each spot and each number of adds, with the other spots as they are."""

    def __init__(
        self, choices: AddChoices, holders: np.ndarray, spots: np.ndarray, allowed: np.ndarray, adds: int
    ) -> None:
        self._spots, turns = spots, np.arange(holders.shape[1])
        days, each = turns[: allowed.shape[2]], np.arange(len(spots))
        others = np.arange(len(holders)) != spots[:, None]
        use = choices.use[holders, turns] * choices.available
        lineups = best_lineups(
            choices.slots, choices.worth[holders, turns] * others[..., None], use, choices.positions[holders]
        )
        gains = lineups.gains(choices.worth, choices.positions) * choices.use * choices.available[spots, None]
        # [spot, person, turn + 1]: what he has added before each turn.
        before = np.concatenate([np.zeros_like(gains[..., :1]), gains.cumsum(axis=-1)], axis=-1)

        held = others.astype(int) @ choices.limited[holders].any(axis=1)
        within_limits = ~(choices.limited & (held >= choices.limits)[:, None]).any(axis=-1)
        start = np.where(allowed[spots] & within_limits[..., None], -before[..., days] - choices.price, -np.inf)
        lasting = choices.lasting.of_swaps(holders[:, -1], spots)
        ordinary = np.quantile(lasting[:, len(holders) :], ORDINARY, axis=1)[:, None]
        upgrade = (lasting - ordinary).clip(min=0)[..., None]
        lasting = lasting[..., None] - upgrade * (1 - STILL_FREE**days)
        # [spot, person, from turn, to turn], and [spot, person, from turn] to the end.
        # One who is worth keeping is not to be added and dropped again, since another spot could have kept him.
        stints = (start - upgrade)[..., None] + before[..., None, days]
        self._stints = np.where(days[:, None] < days, stints, -np.inf)
        self._last = start + before[..., -1:] + lasting

        # [adds made][spot, turn of the next add]
        self._best, stint = [before[each, spots][:, days]], self._stints.max(axis=1)
        for _ in range(adds - 1):
            self._best.append((self._best[-1][..., None] + stint).max(axis=1))
        totals = (np.stack(self._best, axis=1) + self._last.max(axis=1)[:, None]).max(axis=-1)
        # [spot, adds]
        self.gains = np.column_stack([np.zeros(len(spots)), totals - before[each, spots, -1:]])

    def chain(self, place: int, adds: int) -> list[Add]:
        """For the spot at this place in `spots`."""
        turns: list[int] = []
        people: list[int] = []
        for made in reversed(range(adds)):
            values = self._best[made][place] + (self._stints[place, :, :, turns[0]] if turns else self._last[place])
            # One who has been dropped cannot be counted on to be there again.
            values[people] = -np.inf
            if not np.isfinite(values.max()):
                break
            person, turn = np.unravel_index(values.argmax(), values.shape)
            turns, people = [int(turn), *turns], [int(person), *people]
        spot = int(self._spots[place])
        return [
            Add(turn, spot, person, replaces)
            for turn, (replaces, person) in zip(turns, pairwise([spot, *people]), strict=True)
        ]


def _shared_out(gains: np.ndarray) -> np.ndarray:
    """[spot]: how many adds each gets, from `gains` [spot, adds], with as many in all as one spot may have."""
    best: list[tuple[float, tuple[int, ...]]] = [(0.0, ())] * gains.shape[1]
    for row in gains.tolist():
        best = [
            max(
                ((best[total - own][0] + row[own], (*best[total - own][1], own)) for own in range(total + 1)),
                key=lambda one: one[0],
            )
            for total in range(len(row))
        ]
    return np.array(best[-1][1])
