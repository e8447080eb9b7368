"""Players changing teams in a fantasy league."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Move:
    name: str
    # None if we could not match him.
    athlete_id: int | None
    # Teams' keys; None is the pool of free agents.
    from_team: str | None
    to_team: str | None


@dataclass(frozen=True)
class Transaction:
    """One that went through: an add with its drop, or a whole trade."""

    # The same each time that it is read.
    key: str
    at: datetime
    moves: tuple[Move, ...]
    bid: int | None = None

    @property
    def is_trade(self) -> bool:
        return any(move.from_team and move.to_team for move in self.moves)
