"""How often there is room to start each player, for many rosters and days at once.

Players fit the slots together when, for every set of positions, those who play only those positions are no more than
the slots that take any of them (Hall's condition). Such sets form a matroid, so seating the best first is optimal.
Here each takes a slot with some chance, and the slots that better players have taken are approximated as normal.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

import numpy as np

from engine.domain.league_rules import POSITIONS, positions_in

_EVERY_POSITION = 2 ** len(POSITIONS) - 1
# A set of positions with more than this share of the slots almost never fills before the lineup does.
_RARELY_FULL = 0.7
# The slope of the normal distribution function near its middle.
_SLOPE = np.float32(0.36)
_UNAFFECTED = np.float32(100)


def position_bits(positions: Iterable[str]) -> int:
    return sum(1 << POSITIONS.index(position) for position in set(positions) if position in POSITIONS)


@dataclass(frozen=True)
class Lineups:
    """The best lineups of some rosters. A *turn* is a day, or a week where lineups are set weekly."""

    # [..., player, turn]: the chance that he starts if he can play.
    shares: np.ndarray
    # [..., place, turn], best first.
    _worth: np.ndarray
    # [place + 1][set of positions, ..., turn]: the chance of a slot to spare, after the players before that place.
    _room: list[np.ndarray]
    _within: np.ndarray

    def gains(self, worth: np.ndarray, positions: np.ndarray) -> np.ndarray:
        """[..., newcomer, turn]: what each would add if he can play, less what he pushes out.

        `worth` is [newcomer, turn] and `positions` [newcomer], from `position_bits`.
        """
        kinds, kind = np.unique(positions, return_inverse=True)
        room = np.stack(self._room, axis=-2)
        room = np.stack([room[self._within[:, one] > 0].min(axis=0) for one in kinds], axis=-3).clip(0, 1)
        edge = np.ones_like(self._worth[..., :1, :])
        above, below = np.concatenate([np.inf * edge, self._worth], -2), np.concatenate([self._worth, 0 * edge], -2)
        # The layer-cake sum: at each level of worth, he adds a starter if those above that level leave him room.
        layers = (np.minimum(worth[:, None, :], above[..., None, :, :]) - below[..., None, :, :]).clip(min=0)
        return (layers * room[..., kind, :, :]).sum(axis=-2)


def best_lineups(slots: tuple[str, ...], worth: np.ndarray, use: np.ndarray, positions: np.ndarray) -> Lineups:
    """`worth` is each player's if he plays and `use` the chance that he can, both [..., player, turn].

    `positions` broadcasts to that shape. A player whose worth is zero or less sits.
    """
    capacity, within = _position_sets(slots)
    order = np.argsort(-worth, axis=-2)
    ranked, use, positions = (
        np.take_along_axis(np.broadcast_to(one, order.shape), order, -2)
        for one in (worth, use * (worth > 0), positions)
    )
    free = np.multiply.outer(capacity - np.float32(0.5), np.ones((*order.shape[:-2], order.shape[-1]), np.float32))
    variance, rooms = np.full_like(free, _SLOPE**2), [0.5 + free]
    ranked_shares = np.empty(order.shape, np.float32)
    for place in range(order.shape[-2]):
        affected = within.take(positions[..., place, :], axis=1)
        share = (rooms[-1] + _UNAFFECTED * (1 - affected)).min(axis=0).clip(0, 1)
        ranked_shares[..., place, :] = share
        taken = share * use[..., place, :]
        free -= affected * taken
        variance += affected * (taken * (1 - taken))
        rooms.append(0.5 + _SLOPE * free / np.sqrt(variance))
    shares = np.empty_like(ranked_shares)
    np.put_along_axis(shares, order, ranked_shares * (ranked > 0), -2)
    return Lineups(shares, ranked.clip(min=0), rooms, within)


@cache
def _position_sets(slots: tuple[str, ...]) -> tuple[np.ndarray, np.ndarray]:
    """For the sets that can fill: their slots [set], and whether a player's positions lie within them [set, bits]."""
    sets = np.arange(_EVERY_POSITION + 1)
    takes = np.array([position_bits(positions_in(slot)) for slot in slots])
    capacity = (((sets[:, None] & takes) > 0) | (takes == _EVERY_POSITION)).sum(axis=1)
    within = (sets[:, None] & sets) == sets
    implied = (within & (capacity[:, None] == capacity)).sum(axis=0) > 1
    kept = ~implied & ((capacity <= _RARELY_FULL * len(slots)) | (sets == _EVERY_POSITION))
    return capacity[kept].astype(np.float32), within[kept].astype(np.float32)
