"""Whom a team may still draft."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from engine.advice.draft.board import Board
from engine.advice.valuation.player_table import NOBODY
from engine.domain.league_rules import POSITIONS
from engine.domain.slots import fill_slots


def may_take(board: Board, held: Sequence[int], rows: np.ndarray, picks_left: int) -> np.ndarray:
    """[row]: whether he is within the position limits and leaves enough picks to fill the starting slots.

    Where nobody is, everyone is.
    """
    known = [row for row in held if row != NOBODY]
    positions, allowed = board.league.positions, np.ones(len(rows), bool)
    if limits := board.rules.limits.positions:
        main = {row: board.league.main_position(board.league.spot(row)) for row in (*known, *rows)}
        count = Counter(main[row] for row in known)
        full = {position for position, most in limits.items() if count[position] >= most}
        allowed &= [main[row] not in full for row in rows]
    own, slots = positions[known].tolist(), len(board.rules.slots)
    if picks_left <= slots - (filled := _slots_filled(board, own)):
        useful = [bits for bits in set(positions[rows].tolist()) if _slots_filled(board, [*own, bits]) > filled]
        allowed &= np.isin(positions[rows], useful)
    return allowed | ~allowed.any()


def _slots_filled(board: Board, positions: list[int]) -> int:
    eligible = np.array([board.rules.fits(frozenset(_names(bits))) for bits in positions], bool)
    return len(fill_slots(np.ones((len(positions), 1)), eligible.reshape(-1, len(board.rules.slots))))


def _names(bits: int) -> list[str]:
    return [name for bit, name in enumerate(POSITIONS) if bits >> bit & 1]
