"""What a salary file holds."""

from dataclasses import dataclass
from datetime import date, datetime

from engine.core.clock import slate_day
from engine.domain.contest_rules import ContestRules
from engine.domain.injuries import Status


@dataclass(frozen=True)
class Listing:
    """A player and his salary. In Showdown each player has two, one of them as captain."""

    site_id: str
    name: str
    team: str
    game: str
    slots: frozenset[str]
    salary: int
    average: float = 0
    tip: datetime | None = None
    status: Status | None = None
    postponed: bool = False
    started: bool = False

    @property
    def person(self) -> tuple[str, str]:
        return self.name, self.team


@dataclass(frozen=True)
class Entry:
    """A contest entry: the cells that identify it, and who is in each slot now."""

    cells: tuple[str, ...]
    lineup: tuple[Listing | None, ...]


@dataclass(frozen=True)
class Contest:
    rules: ContestRules
    listings: list[Listing]
    entry_header: tuple[str, ...] = ()
    entries: tuple[Entry, ...] = ()
    # The file's games that our schedule lacks on the slate's day. None if there was no schedule to compare with.
    unscheduled: tuple[str, ...] | None = None

    @property
    def day(self) -> date | None:
        """None if the tip times are unknown. FanDuel's files have none, so theirs come from our schedule."""
        return min((slate_day(listing.tip) for listing in self.listings if listing.tip), default=None)
