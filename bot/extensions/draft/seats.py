"""A member's place at a draft: his league, the host's latest picks and his stored board. Each method blocks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from pydantic import TypeAdapter

from bot.app.state.leagues import Place, links_of
from bot.app.state.schema import DraftBoard
from bot.app.state.servers import locked_server
from bot.extensions.draft.board import Board
from bot.extensions.draft.live_drafts import LiveDrafts, Polled
from bot.extensions.draft.room import Room, open_room
from bot.extensions.league import rows
from bot.extensions.league.leagues import Leagues
from bot.extensions.league.membership import Membership
from engine.domain.nba import NbaData
from engine.forecast.current import Forecast

_FORMAT = TypeAdapter(Board)


@dataclass(frozen=True)
class Seat:
    membership: Membership
    board: Board
    nba: NbaData
    # False in a server with no league, where the usual rules stand in.
    in_league: bool
    # None unless the host shows picks as they are made.
    polled: Polled | None = None
    # To show under the answer.
    notices: Sequence[str] = ()

    @cached_property
    def room(self) -> Room:
        member = self.membership
        league = replace(member.league, draft=self.polled.draft) if self.polled else member.league
        return open_room(league, member.own_team, self.board, self.nba, member.preferences)


Change = Callable[[Seat, Forecast], Seat]


class Seats:
    def __init__(self, leagues: Leagues) -> None:
        self.database, self._leagues, self._live = leagues.database, leagues, LiveDrafts(leagues)

    def seat(self, place: Place, forecast: Forecast, change: Change | None = None) -> Seat:
        """`change` is made to the board as it is stored now. An error stores nothing.

        Call it through `host_work`, which runs a server's jobs one at a time, so that two changes lose neither.
        """
        member = self._leagues.membership(place, forecast)
        league, place = member.league, member.place
        key = {"guild_id": place.guild_id, "number": place.number, "user_id": place.user_id}
        season = league.periods[-1].last_day.year
        with self.database.session() as session:
            link, in_league = rows.find_link(session, place), bool(links_of(session, place.guild_id))
            row = session.get(DraftBoard, key)
        board = _FORMAT.validate_python(row.board) if row and row.season == season else Board()
        polled = self._live.poll(link, league.draft, league.fetched_at, forecast) if link.hosted else None
        seat = Seat(member, board, forecast.nba, in_league, polled)
        if change and (seat := change(seat, forecast)).board != board:
            stored = _FORMAT.dump_python(seat.board, mode="json", exclude_defaults=True)
            with self.database.session() as session:
                locked_server(session, place.guild_id)
                session.merge(DraftBoard(**key, season=season, board=stored))
        return seat
