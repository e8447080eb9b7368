"""A player, as the rest of the engine knows him."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Player:
    athlete_id: int
    name: str
    team_id: int
    position: str
    last_season: int
    current: bool
