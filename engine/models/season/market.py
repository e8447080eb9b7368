"""What average draft position (ADP) knows beyond our own forecast, such as a summer's change of role.

It needs no past season's ADP. The tenth pick is taken to be worth our tenth best line, and so on. His gap from our own
line for him, less the market's taste for some categories and for health, is its opinion of him.
"""

import numpy as np
import pandas as pd

from engine.domain.counts import COUNT, FANTASY_WEIGHTS, stat_lines
from engine.models.season.model import MINUTES_RANGE

# Fewer drafted players than this say too little, and with that many the list is full enough for absence to count.
FEWEST, FULL_LIST = 40, 150
# The shares of the market's opinion that are taken: for his points a game, and for the log odds that he plays.
LEVEL_SHARE, GAMES_SHARE = 0.45, 1.5
# After this many games, the opinion counts half.
HALF_LIFE_GAMES = 20
LARGEST_CHANGE = 0.25
_PENALTY = 0.1


def level_opinion(adp: np.ndarray, counts: np.ndarray, share: np.ndarray, games_played: np.ndarray) -> np.ndarray:
    """[player]: how much better the market thinks his line than we do, as a share of his fantasy points.

    `adp` is missing for the undrafted. `counts` [player, count] is our line a game, `share` the share of games that we
    expect him to play, and `games_played` how many he has played this season. The others are [player].
    """
    return _opinion(adp, counts, np.column_stack([_styles(counts), share]), games_played)


def games_opinion(adp: np.ndarray, counts: np.ndarray, share: np.ndarray, team_games: np.ndarray) -> np.ndarray:
    """As `level_opinion`, of his whole season. It fades with his team's games, as those that he misses tell us too."""
    # To a drafter a missed game is only about half a loss, since someone else fills the slot.
    return _opinion(adp, counts * np.sqrt(share)[:, None], _styles(counts), team_games)


def lines_with_opinion(minutes: np.ndarray, counts: np.ndarray, opinion: np.ndarray) -> np.ndarray:
    """[player, window, stat] from our `minutes` [player, window] and `counts` [player, window, count]."""
    factor = 1 + (LEVEL_SHARE * opinion).clip(-LARGEST_CHANGE, LARGEST_CHANGE).astype(np.float32)[:, None]
    # The change is taken as half minutes and half production.
    return stat_lines((minutes * np.sqrt(factor)).clip(*MINUTES_RANGE), counts * factor[..., None])


def chance_with_opinion(chance: np.ndarray, opinion: np.ndarray) -> np.ndarray:
    """[player, game], as `chance` is. Zero stays zero."""
    raised = chance * np.exp((GAMES_SHARE * opinion).clip(-1, 1))[:, None]
    return raised / (raised + 1 - chance)


def _opinion(adp: np.ndarray, counts: np.ndarray, tastes: np.ndarray, games_seen: np.ndarray) -> np.ndarray:
    """[player]. `tastes` [player, trait] are what the market may value otherwise than fantasy points do."""
    drafted = np.isfinite(adp)
    if drafted.sum() < FEWEST:
        return np.zeros(len(adp))
    points = (counts @ FANTASY_WEIGHTS).clip(min=1)
    # Some lists skip players, and some give the same ADP to everyone who is seldom picked.
    place = np.maximum(adp[drafted], pd.Series(adp[drafted]).rank().to_numpy())
    worth = np.interp(place, 1 + np.arange(len(points)), np.sort(points)[::-1])
    # The undrafted are worth no more than the last pick, which only says something of those whom we rate higher.
    surprise = np.minimum(worth.min() - points, 0) * (drafted.sum() >= FULL_LIST)
    surprise[drafted] = _without_tastes(worth - points[drafted], points[drafted], tastes[drafted])
    return surprise / points * HALF_LIFE_GAMES / (HALF_LIFE_GAMES + games_seen)


def _styles(counts: np.ndarray) -> np.ndarray:
    """[player, trait]: the stats that category leagues prize or punish, for each fantasy point."""
    stats = counts[:, [COUNT[count] for count in ("fg3m", "ast", "stl", "blk", "tov", "dreb")]]
    missed = [counts[:, COUNT[f"{shot}a"]] - counts[:, COUNT[f"{shot}m"]] for shot in ("ft", "fg2")]
    return np.column_stack([stats, *missed]) / (counts @ FANTASY_WEIGHTS).clip(min=1)[:, None]


def _without_tastes(gap: np.ndarray, points: np.ndarray, tastes: np.ndarray) -> np.ndarray:
    """[drafted player]: `gap`, less its ridge regression on `tastes`, each measured against players of his level.

    Only the better-liked of our weaker players are drafted, so a gap that goes with the level is real, and must stay.
    """
    level = np.column_stack([np.ones(len(points)), points])
    traits = tastes - level @ np.linalg.lstsq(level, tastes)[0]
    traits /= traits.std(axis=0).clip(min=1e-6)
    gram = traits.T @ traits + _PENALTY * len(traits) * np.eye(traits.shape[1])
    return gap - traits @ np.linalg.solve(gram, traits.T @ gap)
