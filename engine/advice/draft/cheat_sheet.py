"""Rankings to take to a draft."""

import numpy as np

from engine.advice.draft.answers import SheetRow
from engine.advice.draft.board import Board
from engine.advice.league.preferences import NO_PREFERENCES, Preferences
from engine.advice.valuation.measures import Measures
from engine.domain.league import League
from engine.domain.typed_rules import parse_rules
from engine.forecast.current import Forecast
from engine.forecast.rest_of_season import rest_of_season

# Rows beyond the players whom the league will draft.
DEPTH = 100
# How far below its best player a tier reaches, as a share of the spread among drafted players.
TIER_WIDTH = 0.35
LINE = ("PTS", "REB", "AST", "STL", "BLK", "3PM", "TO", "FG%", "FT%")


def cheat_sheet(forecast: Forecast, league: League, preferences: Preferences = NO_PREFERENCES) -> list[SheetRow]:
    """Best first."""
    board, nine = Board(forecast, league, preferences), Measures.of(parse_rules("9cat"))
    rows = np.argsort(board.rank)[: min(board.size + DEPTH, board.signed.sum())]
    lines = nine.scores(nine.count(rest_of_season(forecast).mean_lines[rows]))
    width, top, tier = TIER_WIDTH * board.value[rows[: board.size]].std(), np.inf, 0
    sheet = []
    for row, amounts in zip(rows, lines.tolist(), strict=True):
        value, line = float(board.value[row]), dict(zip(nine.categories, amounts, strict=True))
        if value < top - width:
            top, tier = value, tier + 1
        price = round(board.dollars[row]) if board.rank[row] <= board.size else 0
        sheet.append(SheetRow(board.draftee(row), tier, value, price, {name: line[name] for name in LINE}))
    return sheet
