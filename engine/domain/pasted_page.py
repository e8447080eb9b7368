"""What one page copied from a league's site says. It knows teams only by name, so names stand where keys would."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from engine.core.clock import NEW_YORK
from engine.domain.draft import Pick
from engine.domain.league import Rostered
from engine.domain.transactions import Move


class PageKind(StrEnum):
    ROSTER = "roster"
    ROSTERS = "league's rosters"
    DRAFT = "draft results"
    TRANSACTIONS = "transactions"
    FREE_AGENTS = "free agents"
    MATCHUP = "matchup"


@dataclass(frozen=True)
class PageTeam:
    # Empty where a single roster's page does not give it.
    name: str
    roster: tuple[Rostered, ...] = ()
    # In a matchup, as a Side's are.
    points: float = 0
    totals: Mapping[str, float] = field(default_factory=dict, hash=False)
    # Wins, losses and ties.
    record: tuple[int, int, int] | None = None


class WrittenTime(NamedTuple):
    """Sites leave out the year and the time zone."""

    month: int
    day: int
    hour: int = 0
    minute: int = 0
    year: int | None = None

    def before(self, now: datetime) -> datetime:
        """The latest such moment in New York. One a few hours ahead was written further east, so it is now."""
        for year in [self.year] if self.year else range(now.year + 1, now.year - 9, -1):
            with suppress(ValueError):
                moment = datetime(year, self.month, self.day, self.hour, self.minute, tzinfo=NEW_YORK)
                if moment <= now + timedelta(days=1):
                    return min(moment, now)
        return now


@dataclass(frozen=True)
class PageTransaction:
    when: WrittenTime
    moves: tuple[Move, ...]
    bid: int | None = None


@dataclass(frozen=True)
class Page:
    kind: PageKind
    teams: tuple[PageTeam, ...] = ()
    picks: tuple[Pick, ...] = ()
    transactions: tuple[PageTransaction, ...] = ()
    free_agents: tuple[Rostered, ...] = ()

    @property
    def unmatched(self) -> list[str]:
        spots = [*self.free_agents, *(spot for team in self.teams for spot in team.roster)]
        moves = [move for transaction in self.transactions for move in transaction.moves]
        named: list[Rostered | Pick | Move] = [*spots, *self.picks, *moves]
        return list(dict.fromkeys(one.name for one in named if one.athlete_id is None))
