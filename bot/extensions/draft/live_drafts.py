"""A host's draft, asked for only when a member wants it, and shared by all who do."""

import threading
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from bot.app.state.schema import LeagueLink
from bot.extensions.league.leagues import Leagues
from engine.core.caching import Cache
from engine.core.errors import SourceError
from engine.domain.draft import Draft, DraftStatus
from engine.forecast.current import Forecast

POLL_EVERY = timedelta(seconds=5)
PAUSE_AFTER_FAILURE = timedelta(seconds=30)
DRAFTS_KEPT = 1000

_Key = tuple[int, str, str]


@dataclass(frozen=True)
class Polled:
    draft: Draft | None
    host_name: str
    read_at: datetime
    next_poll: datetime
    # Set when the host failed and this is the last copy that we had.
    trouble: str | None = None


class LiveDrafts:
    def __init__(self, leagues: Leagues) -> None:
        self._leagues = leagues
        self._polled: Cache[_Key, Polled] = Cache(DRAFTS_KEPT)
        self._locks: Cache[_Key, threading.Lock] = Cache(DRAFTS_KEPT)

    def poll(self, link: LeagueLink, fetched: Draft | None, fetched_at: datetime, forecast: Forecast) -> Polled | None:
        """None if there is nothing to follow. `fetched` came with the league, and is None if that part failed."""
        if fetched and (not fetched.live or fetched.status == DraftStatus.OVER):
            return None
        key, host, now = (link.guild_id, link.host, link.league_id), self._leagues.hosts[link.host], forecast.now
        with self._locks.get_or_make(key, threading.Lock):
            last = self._polled.get(key)
            if fetched and (last is None or last.read_at < fetched_at):
                last = Polled(fetched, host.name, fetched_at, fetched_at + POLL_EVERY)
            if last is None:
                return None
            if now >= last.next_poll:
                try:
                    draft = host.draft(link.league_id, self._leagues.copies.credentials(link), forecast.nba)
                    last = Polled(draft or last.draft, host.name, now, now + POLL_EVERY)
                except SourceError as error:
                    last = replace(last, next_poll=now + PAUSE_AFTER_FAILURE, trouble=str(error))
            self._polled.put(key, last)
            return last
