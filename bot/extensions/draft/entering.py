"""Typed and pasted picks, as changes to a member's board."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.extensions.draft.board import IN_TURN, MINE, UNNUMBERED, Board, player_of
from bot.extensions.draft.room import Room
from engine.core.errors import InputError
from engine.domain.draft import Pick
from engine.domain.names import PlayerIndex, split_names
from engine.domain.pasted_league import MOST_PLAYERS, MOST_TEAMS
from engine.domain.players import Player
from engine.forecast.current import Forecast
from engine.sources.pages.cells import read_cells
from engine.sources.pages.drafts import read_picks
from engine.sources.pages.rows import find_rows

MOST_NAMES = 400
MOST_PICKS = MOST_TEAMS * MOST_PLAYERS
_AMOUNT = re.compile(r"(?i)(.*?)(?:\s*\$\s*(\d{1,4})|\s+(?:r|rd|round)?\s*(\d{1,4})(\$)?)")


def split_amount(typed: str) -> tuple[str, int | None]:
    """A name and the price or round after it, as in "Jokic $70" and "Sengun R5"."""
    found = _AMOUNT.fullmatch(" ".join(typed.split()))
    return (found[1], int(found[2] or found[3])) if found else (typed.strip(), None)


def typed_players(forecast: Forecast, typed: str, gone: Sequence[Pick] = ()) -> list[tuple[Player, int | None]]:
    """Each with its price or round. Of two men whom a name fits, the one who is not `gone` is meant."""
    parts, taken = split_names(typed), {pick.athlete_id for pick in gone}
    if not 0 < len(parts) <= MOST_NAMES:
        raise InputError(f"Name 1 to {MOST_NAMES} players, with commas between them.")
    found: dict[int, tuple[Player, int | None]] = {}
    for part in parts:
        name, amount = split_amount(part)
        # Discord sends a choice's name in place of its value once the member has edited the command.
        player = forecast.find_player(
            name.partition(" · ")[0], among=lambda one: one.current and one.athlete_id not in taken
        )
        if not player.current:
            raise InputError(f"{player.name} is not on an NBA roster.")
        found[player.athlete_id] = player, amount
    return list(found.values())


def typed_pick(room: Room, player: Player, price: int | None, *, mine: bool | None) -> Pick:
    """With `mine` None, the pick is that of whoever has the turn."""
    if room.over:
        raise InputError("That draft is over. For another, start again with /draft undo everything.")
    pick = Pick(room.open_numbers[0], MINE if mine else IN_TURN, player.name, player.athlete_id, price)
    if mine and room.done:
        raise InputError("You have no pick left.")
    if room.auction:
        return _checked_sale(room, pick)
    if price is not None:
        raise InputError("Only an auction has prices. If this is one, say so with /draft setup.")
    if mine and room.team():
        return replace(pick, number=room.own_numbers[0])
    if mine is False and pick.number in room.own_numbers:
        # It is his turn, so this player went at a pick that we were not told of.
        return replace(pick, number=next(iter(room.untold), UNNUMBERED))
    return pick


def _checked_sale(room: Room, pick: Pick) -> Pick:
    if pick.price is None:
        raise InputError(f"In an auction I need the price too, like “{pick.name} $25”.")
    most = room.draft.budget
    if pick.team_key == MINE:
        spots = room.total // len(room.draft.order) - len(room.own_picks)
        most -= sum(one.price or 0 for one in room.own_picks) + spots - 1
    if pick.price > most:
        raise InputError(f"${pick.price} is more than the ${most} that can be bid. /draft setup changes the budget.")
    return pick


def page_picks(index: PlayerIndex, text: str) -> list[Pick]:
    """Empty if the text is not a pick history."""
    # The reader wants a heading, which the middle of a history lacks.
    cells = read_cells(f"Draft results\n{text}")
    picks = read_picks(cells, find_rows(index, cells))
    if any(not 0 < pick.number <= MOST_PICKS for pick in picks) or len(picks) > MOST_PICKS:
        raise InputError(f"A draft may have {MOST_PICKS:,} picks, numbered from 1.")
    return [replace(pick, name=pick.name[:60], team_key=pick.team_key[:60]) for pick in picks]


def with_page(board: Board, picks: Sequence[Pick]) -> Board:
    """An auction's results are in no overall order, so there the player tells a repeat."""
    if all(pick.price is None for pick in picks):
        return board.with_picks(picks)
    known = {player_of(pick): pick for pick in board.picks}
    last = max((pick.number for pick in known.values()), default=0)
    numbered = []
    for pick in picks:
        old = known.get(player_of(pick))
        last += not old
        numbered.append(replace(pick, number=old.number if old else last))
        # A buy that he marked as his own shows which of the page's teams is his.
        if old and old.team_key == MINE and not board.team:
            board = replace(board, team=pick.team_key)
    return board.with_picks(numbered)
