"""One game at one moment: the score, the clock and each player's line so far."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple, TypeVar

import numpy as np

from engine.domain.news import Phase
from engine.domain.scoring import STATS

QUARTERS, QUARTER_SECONDS, OVERTIME_SECONDS = 4, 720, 300
REGULATION_SECONDS = QUARTERS * QUARTER_SECONDS

Periods = TypeVar("Periods", int, np.ndarray)


def period_end(period: Periods) -> Periods:
    """Seconds of play from tip-off to the end of a period."""
    overtimes = (period > QUARTERS) * (period - QUARTERS)
    return (period - overtimes) * QUARTER_SECONDS + overtimes * OVERTIME_SECONDS


def period_at(seconds: np.ndarray) -> np.ndarray:
    """The period after that many seconds of play. A break belongs to the period before it."""
    quarter = np.ceil(seconds / QUARTER_SECONDS).clip(1, QUARTERS)
    return (quarter + np.ceil((seconds - REGULATION_SECONDS) / OVERTIME_SECONDS).clip(min=0)).astype(int)


class ScorePoint(NamedTuple):
    # Seconds of play since tip-off.
    seconds: float
    # The home team's lead.
    margin: int
    # 1 when the home team has the ball, -1 the away team, and 0 when it is not known.
    possession: int


@dataclass(frozen=True)
class PlayerState:
    athlete_id: int
    team_id: int
    # In the order of STATS; zeros until he plays.
    line: tuple[float, ...]
    starter: bool = False
    on_floor: bool = False
    # Seconds of play since tip-off when he last left the floor; None if he never has.
    left_at: float | None = None
    # As the box score has it, for a player whom we do not know yet.
    name: str = ""


@dataclass(frozen=True)
class GameState:
    game_id: int
    home_id: int
    away_id: int
    phase: Phase
    # 0 before tip-off, and from 5 in overtime.
    period: int
    # On the game clock, so of this period only.
    seconds_left: float
    home_score: int
    away_score: int
    fetched_at: datetime
    # As in ScorePoint.
    possession: int = 0
    # The pre-game spread, negative when the home team is favoured.
    home_spread: float | None = None
    # Everyone who is dressed.
    players: tuple[PlayerState, ...] = ()
    history: tuple[ScorePoint, ...] = ()
    # Play is held up, as for a leaking roof. The phase stays what it was.
    delayed: bool = False
    # ESPN's own chance that the home team wins, where it gives one.
    espn_home_win: float | None = None
    # The home and away teams' points and blocks in the first half, once it is over.
    half_score: tuple[int, int] | None = None
    half_blocks: tuple[int, int] | None = None

    @property
    def margin(self) -> int:
        """The home team's lead."""
        return self.home_score - self.away_score

    @property
    def seconds_played(self) -> float:
        return period_end(self.period) - self.seconds_left if self.period else 0.0

    @property
    def under_way(self) -> bool:
        return self.phase in (Phase.IN_PROGRESS, Phase.HALFTIME)

    @cached_property
    def lines(self) -> np.ndarray:
        """[player, stat], in the order of `players`."""
        return np.array([player.line for player in self.players], dtype=np.float32).reshape(-1, len(STATS))
