"""The players that a lineup is chosen from."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial

import numpy as np

from engine.advice.lineups.lineup import Lineup, LineupOptions, LineupPlayer
from engine.advice.lineups.slate_projections import SlateProjections
from engine.advice.lineups.solver import DiversityLimits, Solver
from engine.advice.lineups.tournament import ceiling_values
from engine.core.caching import Cache
from engine.core.clock import night_of, slate_day
from engine.core.errors import InputError, UnknownPlayerError
from engine.domain.contest import Contest, Entry, Listing
from engine.domain.injuries import Status
from engine.domain.names import PlayerIndex
from engine.domain.players import Player
from engine.domain.slots import fill_slots
from engine.domain.teams import team_spelt
from engine.forecast.points import range_80

DOUBTS = (Status.DOUBTFUL, Status.QUESTIONABLE, Status.DAY_TO_DAY)


class PlayerPool:
    """A salary file's players, with each one's projected points and whether he may be picked."""

    def __init__(
        self, contest: Contest, projections: SlateProjections | None, options: LineupOptions, now: datetime
    ) -> None:
        self._rules, self._listings, self._projections = contest.rules, contest.listings, projections
        self._now = now if contest.day in (slate_day(now), night_of(now)) else None
        self._projected = projections.by_person if projections else {}
        self._number = {listing.site_id: number for number, listing in enumerate(self._listings)}
        self._draws: Cache[tuple[str, str], np.ndarray] = Cache(len(self._listings))
        self.values = [self._points(listing) for listing in self._listings]
        if options.tournament:
            self.values = ceiling_values(np.array(self.values), self.draws(), len(self._rules.slots)).tolist()

        people = {listing.person: listing for listing in self._listings}
        self.locked, excluded = (
            _named(list(people.values()), names, options.choices) for names in (options.lock, options.exclude)
        )
        self._excluded = {listing.person for listing in excluded}
        self._barred = [self._why_barred(listing) for listing in self._listings]
        self.available = [listing for listing, why in zip(self._listings, self._barred, strict=True) if not why]
        self.unmatched = [name for name, team in people if projections and (name, team) not in self._projected]
        for listing in self.locked:
            if why := self._why_barred(listing):
                raise InputError(f"{listing.name} cannot be locked: he is {why}.")

    def has_started(self, listing: Listing) -> bool:
        tipped = bool(self._now and listing.tip and listing.tip <= self._now)
        return listing.started or (tipped and not listing.postponed)

    def fixed(self, entry: Entry) -> dict[int, int]:
        """By slot index, the listings of an entry that cannot be swapped because their games have begun."""
        held = enumerate(entry.lineup)
        return {slot: self._number[listing.site_id] for slot, listing in held if listing and self.has_started(listing)}

    def standing_value(self, entry: Entry) -> float | None:
        """What an entry is worth as it is. None if it needs a swap: for a gap, a barred player or a missing lock."""
        held = [listing for listing in entry.lineup if listing]
        people, numbers = {listing.person for listing in held}, [self._number[listing.site_id] for listing in held]
        barred = any(self._barred[at] and not self.has_started(one) for at, one in zip(numbers, held, strict=True))
        if barred or len(people) < len(entry.lineup) or any(listing.person not in people for listing in self.locked):
            return None
        return self.value(numbers) if sum(listing.salary for listing in held) <= self._rules.salary_cap else None

    def value(self, lineup: Sequence[int]) -> float:
        return sum(self.values[number] for number in lineup)

    def draws(self) -> np.ndarray:
        """[listing, draw]: joint draws of their points."""
        return np.array([self._drawn(listing) for listing in self._listings], np.float32)

    def solver(self, variety: DiversityLimits) -> Solver:
        return Solver(self._rules, self._listings, self.values, [not why for why in self._barred], variety)

    def left_out(self) -> str:
        counts = {why: self._barred.count(why) for why in self._barred if why}
        return f" Left out: {', '.join(f'{count} {why}' for why, count in counts.items())}." if counts else ""

    def describe(self, lineup: tuple[int, ...], fixed: Mapping[int, int]) -> Lineup:
        return self._described(self._assign_slots(lineup, fixed), fixed)

    def describe_kept(self, entry: Entry) -> Lineup:
        held = {slot: self._number[listing.site_id] for slot, listing in enumerate(entry.lineup) if listing}
        return replace(self._described(held, self.fixed(entry)), kept=True)

    def _described(self, by_slot: Mapping[int, int], fixed: Mapping[int, int]) -> Lineup:
        players, total = [], np.zeros(1)
        for slot, number in sorted(by_slot.items()):
            listing = self._listings[number]
            status = self._status(listing)
            players.append(
                LineupPlayer(
                    *(listing.site_id, listing.name, self._rules.slots[slot], listing.team, listing.salary),
                    projection=self._points(listing),
                    doubt=status if status in DOUBTS else None,
                    locked=slot in fixed,
                )
            )
            total = total + self._drawn(listing)
        described = Lineup(
            players, sum(player.salary for player in players), sum(player.projection for player in players), None, None
        )
        if not self._projections:
            return described
        low, high = range_80(total).tolist()
        return replace(described, p10=low, p90=high)

    def _assign_slots(self, lineup: tuple[int, ...], fixed: Mapping[int, int]) -> dict[int, int]:
        """Listing by slot index. The latest games go in the most flexible slots, to leave room for a late swap."""
        free = [number for number in lineup if number not in fixed.values()]
        slots = [slot for slot in range(len(self._rules.slots)) if slot not in fixed]
        if not free:
            return dict(fixed)
        tips = [tip.timestamp() if (tip := self._listings[number].tip) else 0 for number in free]
        breadth = [self._rules.breadth.get(self._rules.slots[slot], 1) for slot in slots]
        eligible = np.array(
            [[self._rules.slots[slot] in self._listings[number].slots for slot in slots] for number in free]
        )
        pairs = fill_slots(1e6 + np.outer(np.unique(tips, return_inverse=True)[1], breadth), eligible)
        return {**fixed, **{slots[slot]: free[player] for player, slot in pairs}}

    def _multiplier(self, listing: Listing) -> float:
        return max(self._rules.multipliers.get(slot, 1) for slot in listing.slots)

    def _drawn(self, listing: Listing) -> np.ndarray:
        """[draw]: his points in this slot, about his exact projection."""
        if not self._projections:
            return np.zeros(1)
        draws = self._draws.get_or_make(listing.person, partial(self._projections.draws, listing))
        return (draws - draws.mean()) * self._multiplier(listing) + self._points(listing)

    def _points(self, listing: Listing) -> float:
        points = getattr(self._projected.get(listing.person), "mean", 0.0) if self._projections else listing.average
        return points * self._multiplier(listing)

    def _status(self, listing: Listing) -> Status | None:
        return self._projected[listing.person].status if listing.person in self._projected else listing.status

    def _why_barred(self, listing: Listing) -> str:
        causes = {
            "excluded": listing.person in self._excluded,
            "postponed": listing.postponed,
            "already playing": self.has_started(listing),
            "ruled out": self._status(listing) == Status.OUT,
            "unmatched": self._projections is not None and listing.person not in self._projected,
        }
        return next((cause for cause, holds in causes.items() if holds), "")


def _named(people: Sequence[Listing], names: Sequence[str], choices: Mapping[str, str]) -> list[Listing]:
    if not names:
        return []
    listed = (
        Player(number, listing.name, team.team_id if (team := team_spelt(listing.team)) else 0, "", 0, True)
        for number, listing in enumerate(people)
    )
    index = PlayerIndex(listed, complete=False)
    numbers = []
    for name in index.rejoin(names):
        try:
            numbers.append(index.find(choices.get(name, name)).athlete_id)
        except UnknownPlayerError:
            raise InputError(f"“{name}” is not on this slate. Check the spelling, or leave the name out.") from None
    return [people[number] for number in dict.fromkeys(numbers)]
