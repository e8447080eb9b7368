"""/start: the lineup that most raises the chance to win."""

from dataclasses import dataclass
from datetime import UTC, date, datetime

import numpy as np

from engine.advice.league.lineup_search import LineupSearch, Seats
from engine.advice.league.one_game_advice import Instruction, instructions
from engine.advice.league.reserve import healthy_on_reserve
from engine.advice.valuation.team_values import TeamValues
from engine.domain.injuries import Injury
from engine.forecast.rest_of_season import rest_of_season


@dataclass(frozen=True)
class Starter:
    slot: str
    player: str | None = None
    athlete_id: int | None = None
    # Expected fantasy points, or category value, allowing for the chance that he sits.
    value: float = 0
    # Whether he has a game that has not begun.
    has_game: bool = False
    locked: bool = False
    injury: Injury | None = None


@dataclass(frozen=True)
class Start:
    team: str
    # The first day that the lineup is for.
    day: date
    lineup: list[Starter]
    # What to change. Where the current lineup is not known, everyone with a game is in one or the other.
    start: list[str]
    sit: list[str]
    lineup_known: bool
    # `Prospects.week` with the lineup as it stands, or else with the best players, and with this one.
    chance_before: float
    chance_after: float
    # What the changes add, in fantasy points or category value.
    gain: float
    # Players with a game who are left out: for want of a slot, and because playing them would lower the chance or
    # use up games under a cap.
    no_room_for: list[str]
    held_back: list[str]
    # The category that holding them back protects, if one does.
    protects: str | None
    # Of those in `sit`, who is hurt.
    injuries: dict[str, Injury]
    # In Lock-In and Game Pick, at most one for each player.
    instructions: list[Instruction]
    healthy_on_ir: list[str]
    # Whether it is too late to change anything for `day`.
    locked: bool
    # Once a weekly lineup is locked: when the next is due, and the best one as things stand.
    next_due: datetime | None
    next_lineup: list[Starter]
    unmatched: list[str]


def best_start(values: TeamValues) -> Start:
    league, search = values.league, LineupSearch(values, values.league.turn)
    seats, roster, plays = search.best(), search.roster, search.use > 0
    chosen, usual, free = search.chosen(seats), search.chosen(search.usual), ~search.locked & (not league.locked)
    known = all(spot.slot for spot in roster) or any(spot.starting for spot in roster)
    current = np.array([spot.starting for spot in roster], dtype=bool) if known else usual
    held_back = free & plays & usual & ~chosen & ((plays & chosen).sum() < (plays & usual).sum())
    totals = search.totals(np.stack([current, chosen, usual]))
    chances, categories = values.result_in(search.period, totals), values.category_chances(search.period, totals)
    protects = held_back.any() and league.rules.categories and not values.game_price
    sit = free & ~chosen & (current if known else search.has_game)
    injuries = {spot.name: league.forecast.news.hurt.get(spot.athlete_id or 0) for spot in roster}
    next_due = _next_due(values) if league.locked and league.rules.lock.weekly else None
    preview = LineupSearch(values, league.turn + 1) if next_due else None

    def names(which: np.ndarray) -> list[str]:
        return [roster[at].name for at in np.flatnonzero(which)]

    return Start(
        values.team.name,
        search.day,
        _lineup(search, seats),
        names(free & chosen & (~current if known else plays)),
        names(sit),
        known,
        float(chances[0]),
        float(chances[1]),
        gain=float(search.value[chosen].sum() - search.value[current].sum()),
        no_room_for=names(free & plays & ~chosen & ~held_back),
        held_back=names(held_back),
        protects=values.measures.categories[(categories[1] - categories[2]).argmax()] if protects else None,
        injuries={name: injury for name in names(sit) if (injury := injuries[name])},
        instructions=instructions(search, chosen, current if known else None) if league.rules.one_game_a_week else [],
        healthy_on_ir=healthy_on_reserve(values, values.team.roster),
        locked=league.locked,
        next_due=next_due,
        next_lineup=_lineup(preview, preview.best()) if preview else [],
        unmatched=values.team.unmatched,
    )


def _lineup(search: LineupSearch, seats: Seats) -> list[Starter]:
    league = search.values.league
    lineup = [Starter(slot) for slot in league.rules.slots]
    for player, place in seats:
        spot = search.roster[player]
        lineup[place] = Starter(
            lineup[place].slot,
            spot.name,
            spot.athlete_id,
            float(search.value[player]),
            bool(search.has_game[player]),
            bool(search.locked[player]),
            league.forecast.news.hurt.get(spot.athlete_id or 0),
        )
    return lineup


def _next_due(values: TeamValues) -> datetime | None:
    """The first tip-off of the next turn, unless the league has ended by then."""
    league = values.league
    tips = rest_of_season(league.forecast).tips[
        :, [day for span in values.table.spans[league.turn + 1 :][:1] for day in span]
    ]
    return datetime.fromtimestamp(np.nanmin(tips), UTC) if np.isfinite(tips).any() else None
