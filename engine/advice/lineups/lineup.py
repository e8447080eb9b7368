"""Lineup options, and the lineups built from them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from engine.domain.injuries import Status

MOST_LINEUPS = 150


@dataclass(frozen=True)
class LineupOptions:
    # By default one lineup, or one for each entry in the file.
    count: int | None = None
    tournament: bool = False
    lock: Sequence[str] = ()
    exclude: Sequence[str] = ()
    max_exposure: float = 100
    min_different: int = 1
    seconds: float = 10
    # What the member picked for names that were ambiguous.
    choices: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class LineupPlayer:
    id: str
    name: str
    slot: str
    team: str
    salary: int
    projection: float
    doubt: Status | None
    locked: bool


@dataclass(frozen=True)
class Lineup:
    players: list[LineupPlayer]
    salary: int
    projection: float
    # None with the site's averages, which have no range.
    p10: float | None
    p90: float | None
    # In a late swap: the entry as it came, which may have empty slots.
    kept: bool = False


@dataclass(frozen=True)
class Lineups:
    contest: str
    lineups: list[Lineup]
    unmatched: list[str]
    # The most urgent first.
    notes: list[str]
    late_swap: bool
    solve_seconds: float
