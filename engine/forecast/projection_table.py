"""Next-game projections, ready to be read in any scoring."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from engine.core.caching import Cache
from engine.domain.counts import stat_lines
from engine.domain.scoring import STATS, Scoring
from engine.forecast.next_game import expectation_of
from engine.forecast.points import PointsRange, points_range
from engine.models.player.distribution import DRAWS, Distribution
from engine.models.player.examples import Expectation
from engine.models.snapshot import SCORINGS_KEPT

ROWS_AT_ONCE = 50


class TeamGame(NamedTuple):
    """One team in one game."""

    game_id: int
    team_id: int
    # AVERAGE_OPPONENT, with no `tip`, when the team has nothing scheduled.
    opponent_id: int
    day: pd.Timestamp
    tip: pd.Timestamp
    # 1 at home, 0 away, and 0.5 with no game.
    home: float
    is_next: bool
    # Expected margin over an average team on a neutral court, with the players expected tonight.
    rating: float


class ProjectionRow(NamedTuple):
    """One player in one game. The fields that it shares with TeamGame mean the same."""

    athlete_id: int
    game_id: int
    team_id: int
    opponent_id: int
    day: pd.Timestamp
    tip: pd.Timestamp
    home: float
    is_next: bool
    # Days since his team's last game.
    rest: float
    # P(available), P(plays | available), and their product.
    availability: float
    plays: float
    play_probability: float
    # Expected minutes, if he plays.
    minutes: float
    games_missed: float
    new_team: bool
    # His overall pick, or UNDRAFTED, and the years since he last played, which are missing before his first game.
    draft_pick: float
    years_away: float
    # The rest explain a projection, and are at their defaults in a what-if.
    # Whether he is a regular whose likely absence is recent enough to mention, and his importance to the team.
    missed: bool = False
    importance: float = 0
    # The share of his projection due to each factor, found by predicting again with that factor neutral.
    due_to_absences: float = 0
    due_to_opponent: float = 0
    due_to_rest: float = 0
    due_to_venue: float = 0
    # His minutes, less those that he would get with his `missed` teammates back.
    minutes_gained: float = 0
    # The published models' DraftKings points; missing before his first game.
    baseline: float = np.nan
    linear: float = np.nan
    xgboost: float = np.nan
    network: float = np.nan


@dataclass(frozen=True, eq=False)
class ProjectionTable:
    """A row for each rostered player in each team's next game, or its opponent's. Arrays are indexed by row.

    `frame` is the result of `project_games`. It is for this package and for backtests; advice reads the typed views.
    """

    frame: pd.DataFrame
    distribution: Distribution
    _points: Cache[Hashable, PointsRange] = field(default_factory=lambda: Cache(SCORINGS_KEPT))

    @cached_property
    def rows(self) -> list[ProjectionRow]:
        columns = [name for name in ProjectionRow._fields if name in self.frame]
        return [ProjectionRow(**row._asdict()) for row in self.frame[columns].itertuples(index=False)]

    @cached_property
    def row_of(self) -> dict[int, int]:
        """By athlete id, the row of his next game."""
        return {athlete_id: row for row, athlete_id in self.frame.athlete_id[self.frame.is_next].items()}

    def column(self, name: str) -> np.ndarray:
        """[row]: one field of ProjectionRow."""
        return self.frame[name].to_numpy()

    @cached_property
    def teammates(self) -> dict[int, list[int]]:
        """By row, the rows of his team in that game, his own among them, in order of athlete id."""
        teams: dict[tuple[int, int], list[int]] = {}
        for row in np.argsort(self.column("athlete_id")).tolist():
            teams.setdefault((self.rows[row].game_id, self.rows[row].team_id), []).append(row)
        return {row: team for team in teams.values() for row in team}

    @cached_property
    def sides(self) -> dict[tuple[int, int], TeamGame]:
        """By game and team."""
        sides = self.frame[list(TeamGame._fields)].drop_duplicates(["game_id", "team_id"])
        return {
            (side.game_id, side.team_id): side for side in map(TeamGame._make, sides.itertuples(index=False, name=None))
        }

    @cached_property
    def next_side(self) -> dict[int, TeamGame]:
        """By team id, its next game."""
        return {team_id: side for (_, team_id), side in self.sides.items() if side.is_next}

    @cached_property
    def stat_lines(self) -> np.ndarray:
        """[row, stat]: the expected stat line, if he plays."""
        return stat_lines(self._expected.minutes, self._expected.counts)

    @cached_property
    def all_draws(self) -> np.ndarray:
        """[row, draw, stat]: simulated stat lines, if he plays.

        Every row's draws run from its worst game to its best, so rows cannot be added: see `engine.simulation`.
        """
        draws = np.empty((len(self.frame), DRAWS, len(STATS)), dtype=np.uint8)
        for rows in self._chunks():
            draws[rows] = self.distribution.draw(self._expected[rows])
        return draws

    def draws(self, row: int) -> np.ndarray:
        """[draw, stat] for one row, as in `all_draws`."""
        return self.distribution.draw(self._expected[row : row + 1])[0]

    def means(self, scoring: Scoring) -> np.ndarray:
        """[row]: fantasy points, if he plays."""
        return self.points(scoring).mean if scoring.bonuses else scoring.weighted(self.stat_lines)

    def points(self, scoring: Scoring) -> PointsRange:
        """Fantasy points if he plays: mean, p10 and p90, each [row]."""

        def compute() -> PointsRange:
            chunks = [points_range(self.stat_lines[rows], self.all_draws[rows], scoring) for rows in self._chunks()]
            return PointsRange(*np.concatenate(chunks, axis=1))

        return self._points.get_or_make(scoring.formula, compute)

    @cached_property
    def _expected(self) -> Expectation:
        return expectation_of(self.frame)

    def _chunks(self) -> list[slice]:
        return [slice(start, start + ROWS_AT_ONCE) for start in range(0, len(self.frame), ROWS_AT_ONCE)]
