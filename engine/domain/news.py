"""Live data that box scores lack: rosters, injuries and today's scoreboard."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from enum import StrEnum
from functools import cached_property

from engine.domain.injuries import Injury, Status


class Phase(StrEnum):
    SCHEDULED = "scheduled"
    IN_PROGRESS = "in progress"
    HALFTIME = "halftime"
    FINAL = "final"
    POSTPONED = "postponed"


@dataclass(frozen=True)
class RosterSpot:
    athlete_id: int
    name: str
    position: str
    height: float | None = None
    weight: float | None = None
    born: datetime | None = None
    draft_pick: float | None = None


@dataclass(frozen=True)
class LiveGame:
    game_id: int
    season: int
    season_type: int
    tip: datetime
    home_id: int
    away_id: int
    phase: Phase
    period: int = 0
    home_score: int = 0
    away_score: int = 0
    # The pre-game spread, negative when the home team is favoured. Kept after the scoreboard drops it at tip-off.
    home_spread: float | None = None


@dataclass(frozen=True)
class News:
    """Empty when offline. A team without a roster here is filled from its recent box scores."""

    rosters: Mapping[int, tuple[RosterSpot, ...]] = field(default_factory=dict)
    injuries: Mapping[int, Injury] = field(default_factory=dict)
    # When the injury list was fetched; None if it never was, or too long ago to trust.
    injuries_at: datetime | None = None
    games: tuple[LiveGame, ...] = ()
    # The day whose games are all among `games`.
    scoreboard_day: date | None = None
    # Why the last fetch failed, in plain words.
    trouble: str | None = None
    # By team, when its roster was fetched.
    rosters_at: Mapping[int, datetime] = field(default_factory=dict)
    # Whether `injuries` is the full official report. ESPN's list lacks the G League and half of the official words.
    official: bool = False
    # Teams that have yet to file today's official report. Their `injuries` are left over from their last game.
    not_filed: frozenset[int] = frozenset()

    @cached_property
    def hurt(self) -> Mapping[int, Injury]:
        """The `injuries` to show or alert on: all but those of players who have been cleared."""
        return {who: injury for who, injury in self.injuries.items() if injury.status != Status.AVAILABLE}
