"""A league's draft: its order, and the picks made so far."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum


class DraftKind(StrEnum):
    SNAKE = "snake"
    LINEAR = "linear"
    AUCTION = "auction"


class DraftStatus(StrEnum):
    TO_COME = "to come"
    UNDER_WAY = "under way"
    OVER = "over"


@dataclass(frozen=True)
class Pick:
    # Overall, from 1.
    number: int
    team_key: str
    name: str
    # None if we could not match him.
    athlete_id: int | None
    # In an auction.
    price: int | None = None
    keeper: bool = False


@dataclass(frozen=True)
class Draft:
    kind: DraftKind = DraftKind.SNAKE
    status: DraftStatus = DraftStatus.TO_COME
    # Teams' keys in the first round; empty until the order is set.
    order: tuple[str, ...] = ()
    # None for as many as a roster holds.
    rounds: int | None = None
    # Each team's, in an auction.
    budget: int = 200
    # A snake's round that runs the same way as the one before it.
    reversal_round: int | None = None
    starts_at: datetime | None = None
    picks: tuple[Pick, ...] = ()
    # By overall number, who holds a pick that has been traded.
    traded: Mapping[int, str] = field(default_factory=dict)
    # Whether the host shows picks as they are made.
    live: bool = False

    def team_at(self, number: int) -> str:
        """Who makes this overall pick. It needs the `order`."""
        before, place = divmod(number - 1, len(self.order))
        turns = before + (self.reversal_round is not None and before + 1 >= self.reversal_round)
        backwards = self.kind == DraftKind.SNAKE and turns % 2
        return self.traded.get(number) or self.order[-1 - place if backwards else place]


@dataclass(frozen=True)
class FuturePick:
    """A pick in a later season's draft."""

    # Named by the year it ends.
    season: int
    round: int
    # Teams' keys: whose finish sets its place, and who holds it.
    first_owner: str
    owner: str
