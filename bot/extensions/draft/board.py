"""What one member has said about a draft. No other member sees it, so his typo spoils nobody else's advice."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.core.errors import InputError
from engine.domain.draft import DraftKind, Pick

MOST_STEPS = 1000
# In place of a team's key: the pick is his, or it is that of whoever has the turn.
MINE, IN_TURN = "(mine)", ""
# In place of a pick's number, for a player who is gone although no pick is left to account for him.
UNNUMBERED = 0


@dataclass(frozen=True)
class Board:
    """It is stored as JSON, so a new field needs a default and no migration. None leaves it to the league."""

    # From 1, his place in the first round.
    slot: int | None = None
    # His team's name, where he has chosen it from a list.
    team: str | None = None
    teams: int | None = None
    kind: DraftKind | None = None
    budget: int | None = None
    # As typed.
    scoring: str | None = None
    slots: str | None = None
    # What each command or paste changed, oldest first, so that any number of them can be undone.
    steps: tuple[tuple[Pick, ...], ...] = ()

    @property
    def picks(self) -> list[Pick]:
        """In order. A later word on a pick or on a player replaces an earlier one."""
        numbers: set[int] = set()
        players: set[int | str] = set()
        kept = []
        for pick in reversed([pick for step in self.steps for pick in step]):
            if pick.number not in numbers and player_of(pick) not in players:
                kept.append(pick)
            numbers |= {pick.number} - {UNNUMBERED}
            players.add(player_of(pick))
        return sorted(kept, key=lambda pick: pick.number)

    def with_picks(self, picks: Sequence[Pick]) -> "Board":
        known = set(self.picks)
        new = tuple(pick for pick in picks if pick not in known)
        if new and len(self.steps) >= MOST_STEPS:
            raise InputError(f"A board holds {MOST_STEPS:,} changes. Start again with /draft undo everything.")
        return replace(self, steps=(*self.steps, new)) if new else self

    def undone(self) -> "Board":
        if not self.steps:
            raise InputError("You have entered no pick, so there is nothing to undo.")
        return replace(self, steps=self.steps[:-1])


def player_of(pick: Pick) -> int | str:
    return pick.athlete_id or pick.name
