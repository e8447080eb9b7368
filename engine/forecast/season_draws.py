"""Draws of the games ahead: who plays, how good he really is, and how each game goes.

A player's draws are seeded by his id alone, so they are the same whoever asks, with whichever other players, and a
week's are the start of the season's. Players are independent of one another.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.domain.scoring import DRAFTKINGS, Scoring
from engine.forecast.absences import draw_games_played
from engine.forecast.projection_table import ProjectionTable
from engine.forecast.rest_of_season import RestOfSeason
from engine.forecast.typical_games import draw_games, lines_over
from engine.models.player.distribution import DRAWS

# One who does better than forecast also plays more often: log odds for each standard deviation of his level.
LEVEL_ODDS = 0.2
_ABSENCES, _LEVEL, _GAMES = range(3)


@dataclass(frozen=True)
class SeasonDraws:
    """For the rows and days that were asked for."""

    # [draw, row, day]: whether he plays. Its mean over the draws is `RestOfSeason.chance`.
    plays: np.ndarray
    # [draw, row]: his true level, as a multiple of the forecast one.
    level: np.ndarray
    # [draw, row, day]: which of a game's DRAWS simulated stat lines he has.
    game: np.ndarray


def draw_season(projections: ProjectionTable, ahead: RestOfSeason, rows: Sequence[int], days: range) -> SeasonDraws:
    """DRAWS draws of these rows of the projection table, over these days of `ahead`."""
    rows = list(rows)
    ids = projections.column("athlete_id")[rows].tolist()
    scheduled = np.isfinite(ahead.tips[rows])
    number = scheduled.cumsum(axis=1) - 1
    chance = np.full((len(rows), scheduled.sum(axis=1).max(initial=0)), np.nan)
    chance[np.nonzero(scheduled)[0], number[scheduled]] = ahead.chance[rows][scheduled]

    games = scheduled[:, : days.stop].sum(axis=1).max(initial=0)
    noise, donors = np.empty((len(rows), games, DRAWS), np.float32), np.empty((len(rows), games, DRAWS), np.int16)
    normal = np.empty((len(rows), DRAWS), np.float32)
    for player, athlete_id in enumerate(ids):
        noise[player] = np.random.default_rng([athlete_id, _ABSENCES]).random((games, DRAWS), np.float32)
        donors[player] = np.random.default_rng([athlete_id, _GAMES]).integers(
            DRAWS, size=(games, DRAWS), dtype=np.int16
        )
        normal[player] = np.random.default_rng([athlete_id, _LEVEL]).standard_normal(DRAWS, np.float32)
    noise = noise.clip(1e-6, 1 - 1e-6)
    noise = np.log(noise / (1 - noise)) + np.float32(LEVEL_ODDS) * normal[:, None]
    played = draw_games_played(chance, np.nan_to_num(projections.column("games_missed")[rows]), noise)

    players, columns = np.nonzero(scheduled[:, days.start : days.stop])

    def by_day(by_game: np.ndarray) -> np.ndarray:
        spread = np.zeros((len(rows), len(days), DRAWS), by_game.dtype)
        spread[players, columns] = by_game[players, number[players, columns + days.start]]
        return spread.transpose(2, 0, 1)

    # Log-normal, with a mean of one.
    std = np.sqrt(np.log1p(ahead.level_std[rows, None] ** 2)).astype(np.float32)
    return SeasonDraws(by_day(played), np.exp(std * normal - std**2 / 2).T, by_day(donors))


def draw_totals(
    projections: ProjectionTable, ahead: RestOfSeason, rows: Sequence[int], days: range, scoring: Scoring
) -> np.ndarray:
    """[row, draw]: fantasy points over these days, with none for a game that he misses."""
    rows = list(rows)
    draws, usual = draw_season(projections, ahead, rows, days), lines_over(ahead, rows, days)
    points = scoring.points(draw_games(projections, rows, usual))
    # Each game is one of his usual ones, scaled to that day's forecast.
    sizes = DRAFTKINGS.weighted(ahead.stat_lines[rows, days.start : days.stop])
    sizes = sizes / DRAFTKINGS.weighted(usual).clip(min=0.1)[:, None]
    totals = np.zeros((len(rows), DRAWS), np.float32)
    for player in range(len(rows)):
        games = np.flatnonzero(sizes[player])
        scores = points[player].take(draws.game[:, player].T[games]) * draws.plays[:, player].T[games]
        totals[player] = sizes[player, games] @ scores * draws.level[:, player]
    return totals
