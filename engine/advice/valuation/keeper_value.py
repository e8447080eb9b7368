"""What players are worth in later seasons, in keeper and dynasty leagues."""

from dataclasses import replace

import numpy as np

from engine.advice.valuation.league_forecast import LeagueForecast
from engine.advice.valuation.team_values import TeamValues
from engine.domain.league_rules import Keeping, LeagueRules
from engine.forecast.later_seasons import later_seasons
from engine.forecast.rest_of_season import rest_of_season

# Each season counts this share of the one before.
DISCOUNT = 0.8
# The seasons after the last that we forecast count like it for a player of the first age, and not from the second.
YOUNG, OLD = 22, 31
SEASONS_BEYOND = 2.5
# The share of the NBA's games that fall in a fantasy season and that there is room to start.
GAMES_COUNTED = 0.8
USUAL_GAMES = 65


def keeper_values(values: TeamValues) -> np.ndarray:
    """[row]: his worth over the player who could be had in his place. Zero in a league that redrafts."""
    league = values.league
    if league.rules.keeping == Keeping.REDRAFT:
        return np.zeros(len(values.table.games.mean))
    return later_surplus(league, values.even_weights, _kept(league.rules)).sum(axis=1)


def later_surplus(league: LeagueForecast, weights: np.ndarray, kept: int = 0) -> np.ndarray:
    """[row, season]: discounted, by `weights` [item], where each team keeps this many, or all for zero.

    The last column is for every season after those that we forecast.
    """
    later = later_seasons(league.forecast)
    if not len(later.seasons):
        # With too few seasons stored to forecast careers, next season is taken to be like this one.
        lines = rest_of_season(league.forecast).mean_lines[:, None]
        later = replace(later, seasons=range(1), stat_lines=lines, games=np.full(lines.shape[:2], USUAL_GAMES))
    per_game = league.table.games.expected(later.stat_lines) @ weights
    counted = GAMES_COUNTED * later.games * (1 / 3 if league.rules.one_game_a_week else 1)
    # In a keeper league the one who could be had is the first whom nobody keeps.
    held = min(len(league.rosters) * (kept or league.rules.roster_size), len(per_game) - 1)
    replacement = -np.sort(-per_game * (later.games > 20), axis=0)[held]
    surplus = (per_game - replacement).clip(min=0) * counted * DISCOUNT ** np.arange(1, len(later.seasons) + 1)
    youth = np.interp(np.nan_to_num(later.age, nan=(YOUNG + OLD) / 2), [YOUNG, OLD], [1, 0])
    beyond = SEASONS_BEYOND * youth * surplus[:, -1:].sum(axis=1)
    return np.pad(np.column_stack([surplus, beyond]), ((0, 1), (0, 0)))


def kept_worth(rules: LeagueRules, values: np.ndarray) -> np.ndarray:
    """[...] from a roster's `keeper_values` [..., player]: those of the players whom it may keep."""
    return np.sort(values, axis=-1)[..., -_kept(rules) :].sum(axis=-1)


def _kept(rules: LeagueRules) -> int:
    """Zero for all."""
    return max(1, rules.keepers) if rules.keeping == Keeping.KEEPER else 0
