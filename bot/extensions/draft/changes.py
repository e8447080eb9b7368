"""What a member's commands and clicks do to his board, and what he is told of it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.cards.words import counted, listed
from bot.extensions.draft.board import Board
from bot.extensions.draft.entering import page_picks, typed_pick, typed_players, with_page
from bot.extensions.draft.seats import Seat
from engine.core.errors import AmbiguousNameError, InputError
from engine.domain.players import Player
from engine.domain.typed_rules import TypedRules
from engine.forecast.current import Forecast


def set_up(seat: Seat, forecast: Forecast, **settings: Any) -> Seat:
    """`settings` are fields of Board. Those that are None are kept."""
    given: dict[str, Any] = {name: value for name, value in settings.items() if value is not None}
    board = replace(replace(seat.board, team=None) if "slot" in given else seat.board, **given)
    TypedRules.from_text(board.scoring, board.slots).require_fitting(seat.membership.league.rules)
    size = len(replace(seat, board=replace(board, slot=None)).room.draft.order)
    if board.slot and board.slot > size:
        raise InputError(f"Slot {board.slot} is past the {size} teams that I know of. Give both in /draft setup.")
    return replace(seat, board=board)


def type_picks(seat: Seat, forecast: Forecast, typed: str, price: int | None, *, mine: bool | None) -> Seat:
    players = typed_players(forecast, typed, seat.room.draft.picks)
    if price is not None and len(players) > 1:
        raise InputError("With several players, put each price after its name, like “Jokic $70, Sengun $31”.")
    return add_picks(seat, [(player, price if own is None else own) for player, own in players], mine=mine)


def mark_pick(
    seat: Seat, forecast: Forecast, athlete_ids: Sequence[int], price: int | None = None, *, mine: bool
) -> Seat:
    return add_picks(seat, [(forecast.players.by_id[one], price) for one in athlete_ids], mine=mine)


def add_picks(seat: Seat, players: Sequence[tuple[Player, int | None]], *, mine: bool | None) -> Seat:
    """They make one step, so that one undo takes them all back."""
    room, picks, repeats = seat.room, [], []
    for player, price in players:
        if any(pick.athlete_id == player.athlete_id for pick in room.draft.picks):
            repeats.append(player.name)
            continue
        picks.append(typed_pick(room, player, price, mine=mine))
        room = room.with_pick(picks[-1])
    now = replace(seat, board=seat.board.with_picks(picks))
    own = {pick.athlete_id for pick in now.room.own_picks}
    groups = {
        "Yours": [pick.name for pick in picks if pick.athlete_id in own],
        "Taken": [pick.name for pick in picks if pick.athlete_id not in own],
        "Already gone": repeats,
    }
    return replace(now, notices=[f"{label}: {line}" for label, names in groups.items() for line in listed(names, 4)])


def paste_picks(seat: Seat, forecast: Forecast, text: str, *, cut_off: bool = False) -> Seat:
    """A list with no picks' numbers is taken as names, in the order in which they went."""
    if not (picks := page_picks(forecast.players, text)):
        try:
            return type_picks(seat, forecast, text, None, mine=None)
        except AmbiguousNameError:
            raise
        except InputError as error:
            raise InputError(f"I found no pick history there, so I read it as a list of names. {error}") from None
    board = with_page(seat.board, picks)
    new = len(board.steps[-1]) if board.steps != seat.board.steps else 0
    notices = [f"Read {counted(len(picks), 'pick')}, {new} of them new."]
    notices += [f"Not matched: {line}" for line in listed([pick.name for pick in picks if not pick.athlete_id], 5)]
    notices += ["The form was full. Paste the rest too, or attach a file."] if cut_off else []
    return replace(seat, board=board, notices=notices)


def undo(seat: Seat, forecast: Forecast, *, everything: bool = False) -> Seat:
    if everything:
        return replace(seat, board=Board(), notices=["Your board is empty again."])
    board = seat.board.undone()
    names = listed([pick.name for pick in seat.board.steps[-1]], 4)
    return replace(seat, board=board, notices=[f"Undone: {names[0]}"])
