"""Who should be on IR, and who must go to make room for one who comes back."""

from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np

from engine.advice.valuation.lasting_value import LastingValue
from engine.advice.valuation.player_table import NOBODY
from engine.advice.valuation.team_values import TeamValues
from engine.domain.league import Rostered
from engine.domain.league_rules import BENCH, INJURED, TAXI
from engine.domain.slots import fill_slots

# Absences are compared over this many turns.
TURNS_AHEAD = 14
# In games missed: one who is on IR stays unless another will miss this many more.
_STAYS = 0.5


@dataclass(frozen=True)
class ReserveMoves:
    to_ir: list[Rostered]
    from_ir: list[Rostered]
    drops: list[Rostered]
    # Afterwards, without the taxi squad.
    roster: list[Rostered]


def reserve_moves(values: TeamValues, keep: Collection[int]) -> ReserveMoves:
    """IR goes to those who will be out longest. With no injury list, nobody is moved."""
    league, rules = values.league, values.league.rules
    roster = [spot for spot in values.team.roster if spot.slot != TAXI]
    if league.forecast.news.injuries_at is None or not roster:
        return ReserveMoves([], [], [], roster)
    was = np.array([spot.slot == INJURED for spot in roster])
    fixed = np.array([spot.athlete_id is None or is_locked(values, spot) for spot in roster])
    eligible = np.array([fits_reserve(values, spot) for spot in roster], dtype=bool)
    # One who cannot be moved holds a slot that he qualifies for, or else any.
    eligible[fixed] = was[fixed, None] & (eligible[fixed] | ~eligible[fixed].any(axis=1, keepdims=True))
    rows, turns = league.rows(roster), slice(league.turn, league.turn + TURNS_AHEAD)
    missed = ((1 - values.table.use[rows, turns]) * values.table.scheduled[rows, turns]).sum(axis=1)
    claim = 1 + missed + _STAYS * was + 1000 * (fixed & was)
    now = np.zeros(len(roster), bool)
    now[[player for player, _ in fill_slots(claim[:, None], eligible)]] = True
    now |= fixed & was

    after = [
        spot if before == on else replace(spot, slot=INJURED if on else BENCH)
        for spot, before, on in zip(roster, was, now, strict=True)
    ]
    too_many = min(int((~now).sum()) - rules.roster_size, int((was & ~now).sum()))
    droppable = np.flatnonzero(~now & ~fixed & [spot.athlete_id not in keep for spot in roster])
    if too_many > len(droppable):
        return ReserveMoves([], [], [], roster)
    dropped = _least_missed(values, rows, now, droppable)[:too_many].tolist() if too_many > 0 else []
    return ReserveMoves(
        [roster[at] for at in np.flatnonzero(now & ~was)],
        [roster[at] for at in np.flatnonzero(was & ~now) if at not in dropped],
        [roster[at] for at in dropped],
        [spot for at, spot in enumerate(after) if at not in dropped],
    )


def fits_reserve(values: TeamValues, spot: Rostered) -> list[bool]:
    """For each IR slot, whether he may sit in it."""
    injury = values.league.forecast.news.injuries.get(spot.athlete_id or 0)
    return [injury is not None and injury.status in statuses for statuses in values.league.rules.reserve]


def is_locked(values: TeamValues, spot: Rostered) -> bool:
    """Whether the host holds him where he is for the rest of this turn."""
    return values.league.locked or has_begun(values, spot)


def has_begun(values: TeamValues, spot: Rostered) -> bool:
    """Whether his game today has begun, or is over."""
    league, row = values.league, values.league.row(spot)
    return row != NOBODY and league.forecast.projections.rows[row].team_id in league.teams_under_way


def healthy_on_reserve(values: TeamValues, roster: Collection[Rostered]) -> list[str]:
    """Those on IR who no longer qualify for it. With no injury list, nobody."""
    resting = [spot for spot in roster if spot.slot == INJURED and spot.athlete_id]
    known = values.league.forecast.news.injuries_at is not None
    return [spot.name for spot in resting if known and not any(fits_reserve(values, spot))]


def _least_missed(values: TeamValues, rows: np.ndarray, on_reserve: np.ndarray, spots: np.ndarray) -> np.ndarray:
    """`spots`, the best to drop first."""
    turns = values.table.turns(0)
    lasting = LastingValue(values, rows, np.array([NOBODY]), np.append(on_reserve, False), 1)
    this_period = (values.worth(rows, turns).clip(min=0) * values.table.use[rows, turns]).sum(axis=1)
    loss = this_period[spots] - lasting.of_swaps(np.arange(len(rows)), spots)[:, -1]
    return spots[np.argsort(loss, kind="stable")]
