"""One player's value in a league's categories, as a `Scoring`, so that ranges, picks and grades need no second path."""

from dataclasses import dataclass, field, replace

import numpy as np

from engine.advice.valuation.player_games import PlayerGames, player_games
from engine.domain.league_rules import EIGHT_CATEGORIES, Category, LeagueRules
from engine.domain.scoring import STATS, Scoring, find_scoring
from engine.domain.typed_rules import parse_rules
from engine.forecast.current import Forecast

Measure = Scoring | tuple[Category, ...]

_USUAL_NAMES = {frozenset(EIGHT_CATEGORIES): "8-cat", frozenset((*EIGHT_CATEGORIES, "TO")): "9-cat"}


@dataclass(frozen=True)
class CategoryScoring(Scoring):
    """Its points are the G-score of `PlayerGames.category_weights`."""

    pool: PlayerGames = field(kw_only=True)


@dataclass(frozen=True)
class CategoryValue:
    """One category in one game, if he plays."""

    name: str
    amount: float
    # Only for a ratio.
    made: float | None
    attempts: float | None
    # Against the average drafted player. A line's values add up to its points less the scoring's baseline.
    value: float


def find_measure(typed: str) -> Measure:
    """A system's name, or anything that a league's scoring can be typed as, such as `9cat` or `pts reb fg%`."""
    if typed.isalpha():
        return find_scoring(typed)
    rules = parse_rules(typed)
    return rules.scoring or rules.categories


def scoring_for(forecast: Forecast, measure: Measure) -> Scoring:
    if isinstance(measure, Scoring):
        return measure
    pool = player_games(forecast, LeagueRules(None, measure))
    weights = pool.value_weights
    return CategoryScoring(
        _USUAL_NAMES.get(frozenset(pool.measures.categories), "category"),
        {stat: weight for stat, weight in zip(STATS, (pool.stat_weights @ weights).tolist(), strict=True) if weight},
        tuple(
            replace(bonus, points=bonus.points * weight)
            for item, weight in zip(pool.measures.scorings, weights.tolist(), strict=True)
            for bonus in item.bonuses
        ),
        baseline=float(_average_game(pool) @ weights),
        pool=pool,
    )


def category_values(scoring: Scoring, line: np.ndarray, draws: np.ndarray) -> list[CategoryValue]:
    """From an expected line [stat] and its simulated games [draw, stat]. Empty for a scoring in points."""
    if not isinstance(scoring, CategoryScoring):
        return []
    measures = scoring.pool.measures
    items = np.array([item.weighted(line) + item.bonus(draws).mean() for item in measures.scorings])
    amounts, values = measures.scores(items), (items - _average_game(scoring.pool)) @ scoring.pool.category_weights
    return [
        CategoryValue(
            name,
            float(amounts[place]),
            float(items[measures.numerator[place]]) if measures.is_ratio[place] else None,
            float(items[measures.denominator[place]]) if measures.is_ratio[place] else None,
            float(values[place]),
        )
        for place, name in enumerate(measures.categories)
    ]


def _average_game(pool: PlayerGames) -> np.ndarray:
    return pool.mean[pool.drafted].mean(axis=0)
