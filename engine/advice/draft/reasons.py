"""The one reason given for a pick or a bid."""

import numpy as np

from engine.advice.draft.board import Board

# In G-score a game: a category in which he stands out.
STANDS_OUT = 0.5
# Between his ADP and his rank, as a share of the ADP and in picks.
BARGAIN_SHARE, BARGAIN_PICKS = 0.2, 8


def reason_for(board: Board, row: int, weights: np.ndarray) -> str:
    """`weights` [item] are the build's."""
    games, player = board.table.games, board.draftee(row)
    if board.rules.scoring is None:
        lead = (games.mean[row] - games.mean[:-1][games.drafted].mean(axis=0)) @ games.category_weights
        need = np.linalg.lstsq(games.category_weights, weights)[0]
        best = [at for at in np.argsort(-lead * need)[:3] if lead[at] > STANDS_OUT and need[at] > need.mean() / 2]
        if best:
            return f"Strong in {', '.join(board.measures.categories[at] for at in best)}"
    if player.adp and player.adp - player.rank >= max(BARGAIN_PICKS, BARGAIN_SHARE * player.adp):
        return f"Ranks {player.rank} here, and usually goes at {player.adp:.0f}"
    if board.rules.scoring:
        return f"{player.per_game:.1f} points a game, over about {player.games:.0f} games"
    return f"Ranks {player.rank} here, over about {player.games:.0f} games"
