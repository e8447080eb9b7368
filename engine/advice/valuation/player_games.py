"""A typical game of every player in a league's terms: its mean, its spread, and its worth to an average team."""

from dataclasses import dataclass

import numpy as np

from engine.advice.valuation.measures import Measures
from engine.domain.league_rules import LeagueRules
from engine.domain.scoring import COLUMN, DRAFTKINGS, STATS
from engine.forecast.current import Forecast
from engine.forecast.rest_of_season import rest_of_season
from engine.forecast.typical_games import season_games

# Categories are put on one scale by their spread among this many of the best players.
DRAFTED = 156
GAMES_A_WEEK = 3.3


@dataclass(frozen=True, eq=False)
class PlayerGames:
    """Rows are the projection table's."""

    measures: Measures
    # [stat, item] and [row, item]: an expected stat line times the first, plus the second, gives its items.
    stat_weights: np.ndarray
    bonuses: np.ndarray
    # [row, item]: a game over the rest of the season.
    mean: np.ndarray
    # [row, category + 1]: what a game adds to each margin, and last its minutes. Then as in `Totals`.
    margins: np.ndarray
    variance: np.ndarray
    with_minutes: np.ndarray
    # [item, category]: what an item adds to each category's value. Their sum is the *value* of a line: fantasy
    # points, or the G-score (Rosenof, arXiv 2307.02188) measured from a game not played.
    category_weights: np.ndarray
    # [row]: the best players, whom a usual league holds.
    drafted: np.ndarray
    # [item, category]: `Measures.contributions` on a team of those.
    contributions: np.ndarray

    @property
    def value_weights(self) -> np.ndarray:
        return self.category_weights.sum(axis=1)

    def count(self, stat_lines: np.ndarray) -> np.ndarray:
        """As `Measures.count`, in one product."""
        items = stat_lines @ self.stat_weights
        for item, scoring in enumerate(self.measures.scorings):
            if scoring.bonuses:
                items[..., item] += scoring.bonus(stat_lines)
        return items

    def expected(self, stat_lines: np.ndarray) -> np.ndarray:
        """[row, day, item] from expected stat lines [row, day, stat]."""
        return stat_lines @ self.stat_weights + self.bonuses[:, None]


def player_games(forecast: Forecast, rules: LeagueRules) -> PlayerGames:
    key = (PlayerGames, forecast.today, rules.scoring and rules.scoring.formula, rules.categories)
    return forecast.derived.get_or_make(key, lambda: _describe(forecast, Measures.of(rules)))


def _describe(forecast: Forecast, measures: Measures) -> PlayerGames:
    ahead, games = rest_of_season(forecast), season_games(forecast)
    stat_weights = np.column_stack(
        [scoring.weighted(np.eye(len(STATS), dtype=np.float32)) for scoring in measures.scorings]
    )
    bonuses = np.column_stack([scoring.bonus(games).mean(axis=1) for scoring in measures.scorings])
    mean = ahead.mean_lines @ stat_weights + bonuses
    # Before a schedule is out nobody has games, and the best are judged by a game alone.
    games_left = ahead.chance.sum(axis=1) + 0.01 * forecast.projections.column("is_next")
    drafted = np.zeros(len(mean), bool)
    drafted[np.argsort(-DRAFTKINGS.weighted(ahead.mean_lines) * games_left)[:DRAFTED]] = True

    contributions = measures.contributions(mean[drafted].sum(axis=0)).astype(np.float32)
    margins = np.column_stack([mean @ contributions, ahead.mean_lines[:, COLUMN["minutes"]]])
    drawn = np.concatenate([measures.count(games) @ contributions, games[..., [COLUMN["minutes"]]]], axis=-1)
    drawn -= drawn.mean(axis=1, keepdims=True)
    variance, with_minutes = (drawn**2).mean(axis=1), (drawn * drawn[..., -1:]).mean(axis=1)
    spread = np.sqrt(margins[drafted].var(axis=0) + variance[drafted].mean(axis=0) / GAMES_A_WEEK)[:-1]
    weights = contributions / spread.clip(min=1e-3) if len(spread) > 1 else contributions
    return PlayerGames(
        measures, stat_weights, bonuses, mean, margins, variance, with_minutes, weights, drafted, contributions
    )
