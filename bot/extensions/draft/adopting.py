"""Making a member's finished board the rosters of a pasted league."""

from dataclasses import replace
from datetime import datetime

from bot.app.state.database import Database
from bot.chat.embeds import Reply
from bot.extensions.draft.board import IN_TURN, MINE
from bot.extensions.draft.room import UNTOLD
from bot.extensions.draft.seats import Seat
from bot.extensions.league.changes import editing
from bot.extensions.league.paste_views import paste_reply
from bot.extensions.league.pasting import Paste
from engine.core.errors import InputError
from engine.domain.pasted_page import Page, PageKind


def adopt_rosters(database: Database, seat: Seat, now: datetime) -> Reply:
    """As if an admin had pasted the draft's results, and so with the same menu and undo."""
    room, place = seat.room, seat.membership.place
    if not room.over:
        raise InputError("The draft is not over yet.")
    if room.auction and any(pick.team_key == IN_TURN for pick in seat.board.picks):
        raise InputError("I was not told who bought each player. Give /draft paste the auction's results first.")
    rivals = [team for team in seat.membership.league.teams if team != seat.membership.own_team]
    if rivals and not room.ordered and len({pick.team_key for pick in seat.board.picks} - {IN_TURN, MINE}) < 2:
        raise InputError("I was not told which team picked where. Give /draft paste the results first.")
    picks = (replace(pick, team_key=room.name_of(pick.team_key)) for pick in room.draft.picks if pick.name != UNTOLD)
    page = Page(PageKind.DRAFT, picks=tuple(picks))
    with editing(database, place) as edit:
        paste = Paste(page, place, edit.league, edit.league, edit.manager.team_key, edit.notices)
        edit.apply(edit.league.with_page(page, now))
        if room.own_team and not edit.own_team:
            edit.manager.team_key, edit.manager.team_name = edit.league.key_of(room.own_team.name), room.own_team.name
        paste.after = edit.league
    return paste_reply(paste)
