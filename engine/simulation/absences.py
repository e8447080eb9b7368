"""Draws of who plays in each game ahead, in which absences come in runs.

Each player follows a semi-Markov chain. In every game some of his draws fall out of the lineup, and enough of those
that were out return for the share that plays to equal his forecast chance. The longer a draw has been out, the less
likely it is to be among those that return, as in real spells.
"""

import numpy as np

# A player who played misses the next game this often, as a multiple of the share of games that he is to miss.
ONSET = 0.33
# The odds of returning fall with this power of the games missed in a row.
RETURN_DECAY = 1.0
# The odds of playing again rise with this power of the games played in a row.
STAYING_GROWTH = 0.2
# Games played in a row, for one who played his last game.
_USUAL_RUN = 5
# Puts every draw in which he played above every one in which he sat, so that one sort ranks both groups.
_APART = 100


def draw_games_played(chance: np.ndarray, games_missed: np.ndarray, noise: np.ndarray) -> np.ndarray:
    """[player, game, draw]: whether he plays, in as many games as `noise` has.

    `chance` is [player, game] for all his games left, and then missing; `games_missed` is [player], in a row so far;
    `noise` is [player, game, draw], in log odds: the draws in which it is highest are the ones that play.
    """
    players, games, draws = noise.shape
    onset = ONSET * (1 - _settled_chance(chance))
    wanted = np.round(np.nan_to_num(chance) * draws).astype(int)
    playing = np.repeat(games_missed[:, None] == 0, draws, axis=1)
    run = np.where(playing, _USUAL_RUN, games_missed[:, None]).astype(np.float32)
    played, everyone = np.empty(noise.shape, dtype=bool), np.arange(players)
    for game in range(games):
        were_in = playing.sum(axis=1)
        were_out, goal = draws - were_in, wanted[:, game]
        staying = np.round(were_in * (1 - onset)).astype(int).clip(goal - were_out, goal)
        slope = playing * np.float32(STAYING_GROWTH + RETURN_DECAY) - np.float32(RETURN_DECAY)
        scores = noise[:, game] + slope * np.log(run) + playing * np.float32(_APART)
        ranked = np.sort(scores, axis=1)
        # Each group's best score that does not play.
        last_out, last_in = were_out - (goal - staying) - 1, draws - staying - 1
        return_above = np.where(last_out < 0, -np.inf, ranked[everyone, last_out])[:, None]
        stay_above = np.where(last_in < 0, -np.inf, ranked[everyone, last_in])[:, None]
        played[:, game] = (scores > stay_above) | (~playing & (scores > return_above))
        run = run * (played[:, game] == playing) + 1
        playing = played[:, game]
    return played


def _settled_chance(chance: np.ndarray) -> np.ndarray:
    """[player]: his chance once today's news has worn off, taken as the upper quartile of his games' chances."""
    last = np.isfinite(chance).sum(axis=1, keepdims=True) - 1
    ranked = np.sort(np.column_stack([chance, np.ones(len(chance))]), axis=1)
    return np.take_along_axis(ranked, (0.75 * last).astype(int), axis=1)[:, 0]
