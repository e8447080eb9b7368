"""What a source needs to know of the NBA to read someone else's data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime

from engine.core.clock import slate_day
from engine.domain.names import PlayerIndex


@dataclass(frozen=True)
class NbaData:
    now: datetime
    players: PlayerIndex
    # By athlete id, where known.
    birthdays: Mapping[int, date]
    # Every day with a regular-season game, from last season on, in order.
    game_days: Sequence[date]

    @property
    def today(self) -> date:
        return slate_day(self.now)
