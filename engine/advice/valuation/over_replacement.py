"""Value over replacement: the one scale on which players are ranked, whoever holds them."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from engine.advice.valuation.league_forecast import REPLACEMENTS, LeagueForecast
from engine.advice.valuation.player_table import USUAL_CHANCE
from engine.models.similarity.careers import SEASON_GAMES

# The share of a missed game that a bench player or a free agent makes up.
MADE_UP = 0.7


@dataclass(frozen=True)
class OverReplacement:
    """In fantasy points or G-score. Arrays are [row] of the league's `PlayerTable`."""

    value: np.ndarray
    # A game that he plays, and how many he is expected to. Where one game a week counts, these are weeks.
    per_game: np.ndarray
    games: np.ndarray
    replacement_per_game: float


def value_over_replacement(
    league: LeagueForecast, punts: Collection[str] = (), turns: slice = slice(None)
) -> OverReplacement:
    """What a roster spot yields with him in it, less what it would with the best players whom the league cannot hold.

    With no games on the schedule, everyone is taken to have a usual season.
    """
    table, weights = league.table, unpunted_weights(league, punts)
    usual_game = table.games.mean @ weights
    if table.scheduled.any():
        scheduled, games = table.scheduled[:, turns].sum(axis=1), np.vecdot(table.use[:, turns], table.played[:, turns])
        total = np.vecmat(table.use[:, turns], table.lines[:, turns]) @ weights
        per_game = np.where(games > 0.01, total / games.clip(min=0.01), usual_game)
    else:
        projections = league.forecast.projections
        scheduled = SEASON_GAMES * np.append(projections.column("is_next"), 0)
        games, per_game = USUAL_CHANCE * scheduled * np.append(projections.column("plays"), 0), usual_game
        total = games * per_game

    held = min(len(league.rosters) * league.rules.roster_size, max(0, len(league.row_of) - REPLACEMENTS))
    next_best = slice(held, held + REPLACEMENTS)
    # Ranked among those who play, or a star who is out would set the level of a game.
    plays = games > 0.5 * scheduled
    level = float(np.sort(per_game * plays)[::-1][next_best].mean())
    filled = total + MADE_UP * np.minimum(per_game, level) * (scheduled - games).clip(min=0) * (games > 0.01)
    return OverReplacement(filled - np.sort(filled)[::-1][next_best].mean(), per_game, games, level)


def unpunted_weights(league: LeagueForecast, punts: Collection[str]) -> np.ndarray:
    """[item]: the value of one more. Punts that leave nothing to play for lapse."""
    punted = np.isin(league.measures.categories, list(punts))
    return league.table.games.category_weights @ (~punted | punted.all())
