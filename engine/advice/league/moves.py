"""/waivers and /trade."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

import numpy as np

from engine.advice.league.valuation import Valuation
from engine.advice.league.week import category_totals
from engine.core.errors import InputError
from engine.domain.injuries import Injury
from engine.domain.league import FantasyTeam, Rostered

CANDIDATES, DROPS_TRIED, SHOWN = 30, 3, 6
LEAST_GAIN = 0.05
MOST_TRADED = 6


@dataclass(frozen=True)
class Pickup:
    athlete_id: int
    player: str
    gain: float
    # The games that he has, and those that there is room to start him in.
    games: int
    starts: int
    drop: str | None
    injury: Injury | None
    helps: tuple[str, ...]
    # The first on which he can be had.
    day: date


@dataclass(frozen=True)
class TradeSide:
    team: str
    gets: list[str]
    # Over the rest of the season.
    before: float
    change: float
    # What an uneven trade leads to.
    adds: list[str]
    drops: list[str]
    categories: dict[str, float]


@dataclass(frozen=True)
class Trade:
    sides: list[TradeSide]
    weeks: float


def best_pickups(values: Valuation, team: FantasyTeam) -> list[Pickup]:
    values.forecast.freshness.require_schedule()
    if values.week_locked or values.league.adds_left(team) == 0:
        return []
    days, roster = values.week, values.active(team.roster)
    held = [spot for spot in team.roster if spot.takes_a_spot]
    # We cannot value someone whom we could not match, so he is never the one to go.
    droppable = values.least_needed([spot for spot in held if spot.athlete_id])[:DROPS_TRIED]
    drops: Sequence[Rostered | None] = droppable if len(held) >= values.rules.roster_size else [None]
    before, worth = values.total(roster, days), values.by_period(days).sum(axis=1)
    kept = {drop: [spot for spot in roster if spot != drop] for drop in drops}
    losses = {drop: before - values.total(rest, days) for drop, rest in kept.items()}
    pickups: list[Pickup] = []
    for free in values.free_agents(days, CANDIDATES):
        [row], day = values.rows([free]), values.league.first_day_free(free.athlete_id or 0, values.forecast.now)
        if day > values.league.period.last_day:
            continue
        best, to_beat = None, pickups[-1].gain if len(pickups) == SHOWN else LEAST_GAIN
        for drop in drops:
            # He cannot add more than all his games are worth, which rules out most without setting a lineup.
            if (
                worth[row] - losses[drop] > to_beat
                and (gain := values.total([*kept[drop], free], days) - before) > to_beat
            ):
                best, to_beat = (drop, gain), gain + LEAST_GAIN
        if best:
            drop, gain = best
            games = int(np.isfinite(values.ahead.tips[row, days]).sum())
            starts = int(values.starts([*kept[drop], free], days)[-1].sum())
            injury = values.forecast.news.hurt.get(free.athlete_id or 0)
            pickups.append(
                Pickup(
                    free.athlete_id or 0,
                    free.name,
                    gain,
                    games,
                    starts,
                    drop.name if drop else None,
                    injury,
                    strengths(values, row),
                    day,
                )
            )
            pickups = sorted(pickups, key=lambda pickup: -pickup.gain)[:SHOWN]
    return pickups


def strengths(values: Valuation, row: int) -> tuple[str, ...]:
    """The two categories in which he most beats other drafted players."""
    if not values.categories:
        return ()
    return tuple(
        values.categories[column].name for column in np.argsort(values.drafted_average - values.by_category[row])[:2]
    )


def weigh_trade(values: Valuation, team: FantasyTeam, give: Sequence[str], get: Sequence[str]) -> Trade:
    values.forecast.freshness.require_schedule()
    if not (0 < len(give) <= MOST_TRADED and 0 < len(get) <= MOST_TRADED):
        raise InputError(f"Name from one to {MOST_TRADED} players on each side, with commas between.")
    if not values.by_period(values.season).any():
        raise InputError("No games are left on the schedule, so a trade changes nothing this season.")
    leaving, coming = (
        {
            (found := values.forecast.find_player(name)).athlete_id: found
            for name in values.forecast.players.rejoin(names)
        }
        for names in (give, get)
    )
    owners = values.league.owners
    if strays := [player.name for athlete_id, player in leaving.items() if owners.get(athlete_id) != team]:
        raise InputError(f"{strays[0]} is not on {team.name}.")
    partners = {athlete_id: owners.get(athlete_id) for athlete_id in coming}
    partner = next(iter(partners.values()))
    for athlete_id, owner in partners.items():
        if owner == team or owner != partner or (owner is None and not values.league.unseen_teams):
            where = f"is on {owner.name}" if owner else "is on no roster that I know"
            raise InputError(
                f"The players you get must all be on one other team, and {coming[athlete_id].name} {where}."
            )

    sent = [spot for spot in team.roster if spot.athlete_id in leaving]
    received = (
        [spot for spot in partner.roster if spot.athlete_id in coming]
        if partner
        else list(map(Rostered.of, coming.values()))
    )
    sides = [_trade_side(values, team, sent, received)]
    if partner:
        sides.append(_trade_side(values, partner, received, sent))
    return Trade(sides, len(values.season) / 7)


def _trade_side(values: Valuation, team: FantasyTeam, sent: list[Rostered], received: list[Rostered]) -> TradeSide:
    """An opened spot goes to the free agent who helps most, and an overfull roster drops its least needed."""
    days, before = values.season, values.active(team.roster, with_injured=True)
    kept = [spot for spot in before if spot not in sent]
    after = kept + values.active([replace(spot, slot=None) for spot in received])
    room = max(0, values.rules.roster_size - sum(spot.takes_a_spot for spot in team.roster))
    drops = values.least_needed(after)[: max(0, len(received) - len(sent) - room)]
    after = [spot for spot in after if spot not in drops]
    adds: list[Rostered] = []
    traded = {spot.athlete_id for spot in (*sent, *received)}
    for _ in range(len(sent) - len(received)):
        free = [
            spot
            for spot in values.free_agents(days, 5 + len(adds))
            if spot not in adds and spot.athlete_id not in traded
        ]
        adds += sorted(free, key=lambda spot: -values.total([*after, *adds, spot], days))[:1]
    after += adds
    was, will_be = (category_totals(values, roster, days) for roster in (before, after))
    total = values.total(before, days)
    return TradeSide(
        team.name,
        [spot.name for spot in received],
        total,
        values.total(after, days) - total,
        [spot.name for spot in adds],
        [spot.name for spot in drops],
        {name: will_be.get(name, 0) - was[name] for name in was},
    )
