"""A player, as the rest of the engine knows him."""

import re
from dataclasses import dataclass

# Sites differ on PG and SG far more than on guard, forward and centre.
_GROUPS = {"PG": "G", "SG": "G", "G": "G", "SF": "F", "PF": "F", "F": "F", "C": "C"}


def position_groups(positions: str) -> set[str]:
    """{"G", "F"} for "SG/SF"."""
    return {_GROUPS[word] for word in re.findall(r"\w+", positions.upper()) if word in _GROUPS}


@dataclass(frozen=True)
class Player:
    athlete_id: int
    name: str
    team_id: int
    position: str
    last_season: int
    current: bool
    # His first season in our data, and his best one's DraftKings points a game. Zero if unknown.
    first_season: int = 0
    peak: float = 0

    def plays_any(self, groups: set[str]) -> bool:
        return bool(groups & position_groups(self.position))
