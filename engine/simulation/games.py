"""Joint draws of the games in a projection table. Each is the first game of that player's season in `season.py`."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.domain.scoring import STATS, Scoring
from engine.forecast.projection_table import ProjectionTable
from engine.models.player.distribution import DRAWS, MINUTES_BANDS
from engine.simulation.absences import draw_games_played
from engine.simulation.copula import TeamInGame, donor_grid, draw_scores, log_odds, pick_donors

# One who does better than forecast also plays more often: log odds for each standard deviation of his level.
LEVEL_ODDS = 0.2


@dataclass(frozen=True)
class GameDraws:
    # [draw, player]: whether he plays.
    plays: np.ndarray
    # [draw, player, stat]: zero where he sits.
    stat_lines: np.ndarray

    def points(self, scoring: Scoring) -> np.ndarray:
        """[draw, player]"""
        return scoring.points(self.stat_lines) * self.plays


def draw_next_games(projections: ProjectionTable, rows: Sequence[int]) -> GameDraws:
    """The games of these rows, which may be any teams'."""
    plays, lines = np.empty((len(rows), DRAWS), bool), np.empty((len(rows), DRAWS, len(STATS)), np.uint8)
    minutes, chance = projections.column("minutes"), projections.column("play_probability")
    for number, row in enumerate(rows):
        record, mates = projections.rows[row], projections.teammates[row]
        team = TeamInGame(record.game_id, record.team_id, record.opponent_id, minutes[mates], chance[mates])
        scores = draw_scores(team, mates.index(row))
        plays[number] = draw_plays(projections, row, chance[[row]], scores[:1])[0]
        donors = pick_donors(grid_for(projections, record.minutes), scores)
        lines[number] = projections.draws(row).take(donors, axis=0) * plays[number, :, None]
    return GameDraws(plays.T, lines.swapaxes(0, 1))


def draw_plays(projections: ProjectionTable, row: int, chance: np.ndarray, fitness: np.ndarray) -> np.ndarray:
    """[game, draw]: whether he plays. `chance` is for all his games left, and `fitness` [game, draw] for the first."""
    record = projections.rows[row]
    noise = log_odds(fitness) + np.float32(LEVEL_ODDS) * level_scores(record.athlete_id)
    return draw_games_played(chance[None], np.nan_to_num([record.games_missed]), noise[None])[0]


def level_scores(athlete_id: int) -> np.ndarray:
    """[draw]: how far his true level is from the forecast one, in standard deviations."""
    return np.random.default_rng([athlete_id, 1]).standard_normal(DRAWS, np.float32)


def grid_for(projections: ProjectionTable, minutes: float) -> np.ndarray:
    """The `donor_grid` of a player who is expected to play these minutes."""
    return donor_grid(projections.distribution.minutes_residuals[np.searchsorted(MINUTES_BANDS, minutes)])
