"""Team ratings give a pre-game margin; that and the halftime lead give a chance of winning."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd

from engine.models.base.model import Model
from engine.store.history import History
from engine.store.tables import FINAL

RIDGE = 300
# Home advantage and the size of margins drift, so they are read from this many of the latest games.
RECENT_GAMES = 2500
# With fewer betting lines than this on file, the spread replaces our rating instead of being weighed against it.
FEWEST_BETTING_LINES = 1000


def finished_games(history: History) -> pd.DataFrame:
    """A row for each final game, from the home side: `margin`, halftime `lead`, `extra_blocks` and `market_margin`.

    `extra_blocks` is the first-half block differential, and `market_margin` is the margin that the spread implies.
    """
    games = history.games[history.games.status == FINAL].merge(history.betting_lines, how="left")
    blocks = history.halves.set_index(["game_id", "team_id"]).blk
    home, away = (blocks.reindex(side_index(games, side)).to_numpy() for side in ("home", "away"))
    return games.assign(
        margin=games.home_score - games.away_score,
        lead=games.home_half - games.away_half,
        extra_blocks=np.nan_to_num(home - away),
        market_margin=-games.home_spread,
    )


def side_index(games: pd.DataFrame, side: str) -> pd.MultiIndex:
    """The (game, team) index of each game's "home" or "away" team."""
    return pd.MultiIndex.from_frame(games[["game_id", f"{side}_id"]])


@dataclass(frozen=True)
class GameModel(Model[pd.Series]):
    """From `team_inputs`, each side's rating; and from ratings and the score, the chance to win."""

    rating_weights: dict[str, float]
    average_rating: float
    home_edge: float
    # Coefficients of lead, extra blocks, our pre-game margin and the market's: without a spread, and with one.
    weights_without_spread: list[float]
    weights_with_spread: list[float]
    # Log odds for each point of expected margin.
    pregame_slope: float
    halftime_slope: float

    @classmethod
    def fit(cls, games: pd.DataFrame, sides: pd.DataFrame) -> Self:
        """Ridge regression for ratings, least squares for the final margin, and logistic regression for the chance.

        `games` is from `finished_games` and `sides` from `team_inputs`.
        """
        from sklearn.linear_model import Ridge
        from sklearn.model_selection import cross_val_predict

        home, away = (sides.reindex(side_index(games, side)).to_numpy() for side in ("home", "away"))
        known = ~np.isnan(home - away).any(axis=1)
        games, gaps, home = games[known], (home - away)[known], home[known]
        scale = gaps.std(axis=0) + 1e-9
        ridge = Ridge(RIDGE).fit(gaps / scale, games.margin)
        weights = ridge.coef_ / scale
        # The later steps are fitted on out-of-fold ratings, because in use the ratings are out of sample.
        rated = cross_val_predict(Ridge(RIDGE), gaps / scale, games.margin) - ridge.intercept_
        edges = (games.margin - rated).rolling(RECENT_GAMES, min_periods=1, center=True).mean()
        games = games.assign(pregame=rated + edges)

        halves = games[games.lead.notna()]
        without_spread = [*_least_squares(halves, ["lead", "extra_blocks", "pregame"]), 0.0]
        with_betting_line = halves[halves.market_margin.notna()]
        with_spread = [*without_spread[:2], 0.0, without_spread[2]]
        if len(with_betting_line) >= FEWEST_BETTING_LINES:
            with_spread = _least_squares(with_betting_line, ["lead", "extra_blocks", "pregame", "market_margin"])
        expected = halves[["lead", "extra_blocks", "pregame"]].to_numpy() @ without_spread[:3]
        return cls(
            rating_weights=dict(zip(sides.columns, weights.tolist(), strict=True)),
            average_rating=float((home[-RECENT_GAMES // 2 :] @ weights).mean()),
            home_edge=float(edges.iloc[-1]),
            weights_without_spread=without_spread,
            weights_with_spread=with_spread,
            pregame_slope=_slope(games.pregame.to_numpy(), games.margin.to_numpy()),
            halftime_slope=_slope(expected, halves.margin.to_numpy()),
        )

    @property
    def input_names(self) -> Sequence[str]:
        return list(self.rating_weights)

    def _predict(self, slate: pd.DataFrame, inputs: pd.DataFrame) -> pd.Series:
        """By game and team, as `inputs` is: points better than an average team on a neutral floor."""
        return inputs @ pd.Series(self.rating_weights) - self.average_rating

    def final_margin(
        self, lead: np.ndarray, extra_blocks: np.ndarray, pregame: np.ndarray, market_margin: np.ndarray
    ) -> np.ndarray:
        """The expected final margin. All arrays are [game]; `market_margin` is missing where there is no spread."""
        inputs = np.column_stack([lead, extra_blocks, pregame, np.nan_to_num(market_margin)])
        return np.where(
            np.isnan(market_margin), inputs @ self.weights_without_spread, inputs @ self.weights_with_spread
        )

    def with_spread(self, pregame: np.ndarray, market_margin: np.ndarray) -> np.ndarray:
        """[game]: our pre-game margin weighed against the market's, which is missing where there is no spread."""
        ours, theirs = np.maximum(self.weights_with_spread[2:], (0, 1e-9))
        return np.where(np.isnan(market_margin), pregame, (ours * pregame + theirs * market_margin) / (ours + theirs))

    def margins(self, games: pd.DataFrame, sides: pd.DataFrame) -> np.ndarray:
        """[game]: the home team's expected margin. A team that `sides`, from `team_inputs`, lacks is average."""
        ratings = self.predict(games, sides)
        home, away = (ratings.reindex(side_index(games, side), fill_value=0).to_numpy() for side in ("home", "away"))
        return home - away + self.home_edge

    def pregame_chance(self, margin: float) -> float:
        return float(_logistic(self.pregame_slope * np.asarray(margin)))

    def halftime_chance(self, final_margin: np.ndarray) -> np.ndarray:
        return _logistic(self.halftime_slope * final_margin)

    def save(self, folder: Path) -> None:
        (folder / "game_model.json").write_text(json.dumps(vars(self)))

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(**json.loads((folder / "game_model.json").read_text()))


def _least_squares(games: pd.DataFrame, inputs: list[str]) -> list[float]:
    return np.linalg.lstsq(games[inputs].to_numpy(float), games.margin.to_numpy(float))[0].tolist()


def _slope(expected: np.ndarray, margin: np.ndarray) -> float:
    from sklearn.linear_model import LogisticRegression

    recent = slice(-2 * RECENT_GAMES, None)
    return float(LogisticRegression(fit_intercept=False).fit(expected[recent, None], margin[recent] > 0).coef_[0, 0])


def _logistic(log_odds: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-log_odds))
