"""Simulated managers for a mock draft. Each follows ADP, with likes and dislikes of his own that the seed fixes."""

from dataclasses import replace

import numpy as np

from engine.advice.draft.auction_room import AuctionRoom
from engine.advice.draft.board import Board
from engine.advice.draft.market import PICK_NOISE
from engine.advice.draft.roster_rules import may_take
from engine.core.errors import InputError
from engine.domain.draft import Draft, DraftKind, DraftStatus, Pick
from engine.domain.league import FantasyTeam, League
from engine.forecast.current import Forecast

# The standard deviation of the log of a manager's bid.
BID_NOISE = 0.15
# The price is set by the second keenest of many, so each bids this share of the usual price.
BID_SHARE = 0.87
# The standard deviation of the log of the place at which a player is nominated.
NOMINATION_NOISE = 0.5


def simulated_picks(forecast: Forecast, league: League, team: FantasyTeam, seed: int) -> Draft:
    """`league.draft` with the others' picks up to this team's turn. In an auction, to the end once the team is full."""
    board = Board(forecast, league)
    if board.draft.kind == DraftKind.AUCTION:
        room, picks = AuctionRoom.of(board), list(board.draft.picks)
        while room.bidders and len(room.free) and team.key not in room.bidders:
            picks.append(_sell(room, _nominate(room, seed), {}, seed, picks))
        return _with_picks(board, picks)
    held, free, picks = {key: list(rows) for key, rows in board.held.items()}, board.free, list(board.draft.picks)
    tastes = _tastes(board, seed)
    for turn, (number, key) in enumerate(board.open_picks):
        if key == team.key:
            break
        allowed = free[may_take(board, held[key], free, sum(key == later for _, later in board.open_picks[turn:]))]
        row = int(allowed[np.argmin((board.places - PICK_NOISE * tastes[key])[allowed])])
        held[key].append(row)
        free = free[free != row]
        picks.append(_pick(board, number, key, row))
    return _with_picks(board, picks)


def simulated_nomination(forecast: Forecast, league: League, seed: int) -> int:
    """The athlete id of the next player up in an auction."""
    board = Board(forecast, league)
    return int(board.ids[_nominate(AuctionRoom.of(board), seed)])


def simulated_sale(
    forecast: Forecast, league: League, team: FantasyTeam, athlete_id: int, limit: int, seed: int
) -> Draft:
    """`league.draft` with him sold, when this team bids up to `limit` (zero to pass).

    If every other team is full, he is this team's for a dollar.
    """
    board = Board(forecast, league)
    room, row, picks = AuctionRoom.of(board), board.league.row_of.get(athlete_id), list(board.draft.picks)
    if row is None or row not in room.free or not room.bidders:
        raise InputError(f"{forecast.name_of(athlete_id)} is not for sale.")
    return _with_picks(board, [*picks, _sell(room, row, {team.key: limit}, seed, picks)])


def _nominate(room: AuctionRoom, seed: int) -> int:
    if not room.bidders or not len(room.free):
        raise InputError("The auction is over.")
    noise = np.random.default_rng([seed, 0]).standard_normal(len(room.board.ids))
    rows = room.free[: sum(room.spots.values())]
    return int(rows[np.argmin((room.board.places + NOMINATION_NOISE * noise)[rows])])


def _sell(room: AuctionRoom, row: int, limits: dict[str, int], seed: int, picks: list[Pick]) -> Pick:
    """To the highest bidder, for a dollar over the next. `limits` are those of the teams that are not simulated."""
    board, bidders, tastes = room.board, room.bidders, _tastes(room.board, seed)
    price, at = room.prices()[room.free == row][0], room.free == row
    usual = sum(room.money[key] for key in bidders) / sum(room.spots.values())
    bids = {}
    for key in bidders:
        # One with more money than the others for each open spot bids more, so that it gets spent.
        wealth = np.sqrt(max(room.money[key], 1) / room.spots[key] / max(usual, 1))
        bid = max(1, BID_SHARE * price * wealth * np.exp(BID_NOISE * tastes[key][row]))
        wanted = may_take(board, room.held[key], room.free, room.spots[key])[at][0]
        bids[key] = min(room.most_allowed(key), limits.get(key, bid if wanted else 0.5))
    winner, *others = sorted(bidders, key=lambda key: (-bids[key], key not in limits))
    paid = max(1, min(int(bids[winner]), int(bids[others[0]]) + 1 if others else 1))
    room.sell(row, winner, paid)
    return _pick(board, max((pick.number for pick in picks), default=0) + 1, winner, row, paid)


def _tastes(board: Board, seed: int) -> dict[str, np.ndarray]:
    """By team's key, [row]: standard normal."""
    noise = np.random.default_rng([seed, 1]).standard_normal((len(board.held), len(board.ids)))
    return dict(zip(board.held, noise, strict=True))


def _pick(board: Board, number: int, key: str, row: int, price: int | None = None) -> Pick:
    athlete_id = int(board.ids[row])
    return Pick(number, key, board.forecast.name_of(athlete_id), athlete_id, price)


def _with_picks(board: Board, picks: list[Pick]) -> Draft:
    over = len(picks) >= min(len(board.keys) * board.rounds, len(board.draft.picks) + len(board.free))
    status = DraftStatus.OVER if over else DraftStatus.UNDER_WAY
    return replace(board.draft, picks=tuple(sorted(picks, key=lambda pick: pick.number)), status=status)
