"""A player's typical game over some days or in a later season, and its fantasy points with bonuses."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engine.domain.counts import counts_in
from engine.domain.scoring import COLUMN, Scoring
from engine.forecast.current import Forecast
from engine.forecast.projection_table import ProjectionTable
from engine.forecast.rest_of_season import RestOfSeason, rest_of_season
from engine.models.player.examples import Expectation

# For bonuses over the whole league, one donor game in so many is enough.
_THINNING = 10


def lines_over(ahead: RestOfSeason, rows: Sequence[int] | slice, days: range) -> np.ndarray:
    """[row, stat]: his stat line a game in those that he plays; with none to play, his rest of the season's."""
    span, tiny = slice(days.start, days.stop), 1e-6
    chance = ahead.chance[rows, span].astype(np.float32)
    sums = (chance[:, None] @ ahead.stat_lines[rows, span])[:, 0] + tiny * ahead.mean_lines[rows]
    return sums / (chance.sum(axis=1, keepdims=True) + tiny)


def draw_games(projections: ProjectionTable, rows: Sequence[int], lines: np.ndarray, every: int = 1) -> np.ndarray:
    """[row, draw, stat]: simulated games that average `lines` [row, stat], from one donor game in `every`."""
    whole, donors = projections.distribution, slice(every // 2, None, every)
    thinned = replace(
        whole, minutes_residuals=whole.minutes_residuals[:, donors], count_quantiles=whole.count_quantiles[:, donors]
    )
    minutes_std = projections.column("minutes_std")[list(rows)].astype(np.float32)
    counts = counts_in(lines.astype(np.float32)).clip(min=1e-6)
    return thinned.draw(Expectation(np.ones(len(lines)), lines[:, COLUMN["minutes"]], counts, minutes_std))


def expected_points(projections: ProjectionTable, row: int, lines: np.ndarray, scoring: Scoring) -> np.ndarray:
    """[line]: one player's fantasy points a game for each of `lines` [line, stat], bonuses included."""
    if not scoring.bonuses:
        return scoring.weighted(lines)
    return scoring.weighted(lines) + scoring.bonus(draw_games(projections, [row] * len(lines), lines)).mean(axis=1)


def season_games(forecast: Forecast) -> np.ndarray:
    """[row, draw, stat]: a small sample of each player's games over the rest of the season."""
    lines = rest_of_season(forecast).mean_lines
    return forecast.derived.get_or_make(
        (season_games, forecast.today), lambda: draw_games(forecast.projections, range(len(lines)), lines, _THINNING)
    )


def season_bonuses(forecast: Forecast, scoring: Scoring) -> np.ndarray:
    """[row]: bonus points a game over the rest of the season."""
    if not scoring.bonuses:
        return np.zeros(len(forecast.projections.frame))
    return scoring.bonus(season_games(forecast)).mean(axis=1)
