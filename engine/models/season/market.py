"""What average draft position (ADP) knows beyond our own forecast, such as a summer's change of role.

It needs no past season's ADP. This season's is regressed on our stat lines and games across the drafted players, which
takes out the market's taste for categories. What is left is its opinion of each player.
"""

import numpy as np

from engine.domain.counts import COUNT, FANTASY_WEIGHTS, stat_lines
from engine.models.season.model import MINUTES_RANGE

# Fewer drafted players than this say too little, and with that many the list is full enough for absence to count.
FEWEST, FULL_LIST = 40, 150
# A pick's worth falls as the log of ADP plus this.
FLATTENING = 12
# The shares of the market's opinion that are taken: for his points a game, and for the log odds that he plays.
LEVEL_SHARE, GAMES_SHARE = 0.45, 1.5
# After this many of his team's games, the opinion counts half.
HALF_LIFE_GAMES = 20
LARGEST_CHANGE = 0.25
_PENALTY = 0.1


def market_opinion(adp: np.ndarray, counts: np.ndarray, share: np.ndarray, team_games: np.ndarray) -> np.ndarray:
    """[player]: how much better the market thinks him than we do, as a share of his fantasy points.

    `adp` is missing for the undrafted. `counts` [player, count] is our line a game, `share` the share of games that we
    expect him to play, and `team_games` how many his team has played. The others are [player].
    """
    drafted = np.isfinite(adp)
    if drafted.sum() < FEWEST:
        return np.zeros(len(adp))
    points, worth = counts @ FANTASY_WEIGHTS, -np.log(adp + FLATTENING)
    styles = counts[:, [COUNT[count] for count in ("fg3m", "ast", "stl", "blk", "tov", "dreb")]]
    missed = [counts[:, COUNT[f"{shot}a"]] - counts[:, COUNT[f"{shot}m"]] for shot in ("ft", "fg2")]
    traits = np.column_stack([points, points * share, styles, *missed])
    traits = (traits - traits[drafted].mean(axis=0)) / traits[drafted].std(axis=0).clip(min=1e-6)
    known, centre = traits[drafted], worth[drafted].mean()
    gram = known.T @ known + _PENALTY * len(known) * np.diag([0.01, 0.1, *[1] * (traits.shape[1] - 2)])
    expected = centre + traits @ np.linalg.solve(gram, known.T @ (worth[drafted] - centre))

    # The undrafted are worth no more than the last picks, which only says something of those whom we rate higher.
    unlisted = np.minimum(worth[drafted].min() - expected, 0) * (drafted.sum() >= FULL_LIST)
    surprise = np.where(drafted, worth - expected, unlisted)
    points_per_worth = np.cov(points[drafted], worth[drafted])[0, 1] / max(worth[drafted].var(), 1e-6)
    opinion = surprise * max(points_per_worth, 0) / points.clip(min=1)
    return opinion * HALF_LIFE_GAMES / (HALF_LIFE_GAMES + team_games)


def lines_with_opinion(minutes: np.ndarray, counts: np.ndarray, opinion: np.ndarray) -> np.ndarray:
    """[player, window, stat] from our `minutes` [player, window] and `counts` [player, window, count]."""
    factor = 1 + (LEVEL_SHARE * opinion).clip(-LARGEST_CHANGE, LARGEST_CHANGE).astype(np.float32)[:, None]
    # The change is taken as half minutes and half production.
    return stat_lines((minutes * np.sqrt(factor)).clip(*MINUTES_RANGE), counts * factor[..., None])


def chance_with_opinion(chance: np.ndarray, opinion: np.ndarray) -> np.ndarray:
    """[player, game], as `chance` is. Zero stays zero."""
    raised = chance * np.exp((GAMES_SHARE * opinion).clip(-1, 1))[:, None]
    return raised / (raised + 1 - chance)
