"""Fetching linked leagues from their hosts, and the copies that are kept of them."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from bot.app.state.schema import LeagueLink
from bot.app.state.vault import Vault
from engine.core.caching import Cache
from engine.core.clock import Clock, night_of
from engine.core.errors import InputError, SixthManError, SourceError
from engine.domain.league import League
from engine.forecast.current import Forecast
from engine.sources.hosts.host import Credentials, Host

LEAGUES_KEPT = 5000
FRESH_FOR = timedelta(minutes=3)
# When the host is down, a copy this old is still better than no answer.
USABLE_FOR = timedelta(hours=24)
FETCH_WAIT_SECONDS = 20.0

# A server's id and its league's number. Never the host's id: a server that lacks the credentials must not be handed
# another's copy.
_Key = tuple[int, int]
_Source = tuple[str, str, str | None]


@dataclass(frozen=True)
class _Failure:
    """Kept in place of the error, whose traceback would keep that day's forecast alive."""

    at: datetime
    kind: type[SixthManError]
    message: str


class HostedCopies:
    def __init__(self, hosts: Mapping[str, Host], vault: Vault, clock: Clock) -> None:
        self._hosts, self._vault = hosts, vault
        self._copies: Cache[_Key, tuple[_Source, League]] = Cache(LEAGUES_KEPT, USABLE_FOR, clock)
        self._failures: Cache[_Key, _Failure] = Cache(LEAGUES_KEPT, timedelta(hours=1), clock)
        self._locks: Cache[_Key, threading.Lock] = Cache(LEAGUES_KEPT)

    def league(self, link: LeagueLink, forecast: Forecast, fresh_for: timedelta) -> League:
        """Waits on the host unless the copy is fresh."""
        try:
            return self._kept(link, forecast, fresh_for) or self._fetch_once(link, forecast, fresh_for)
        except SourceError as error:
            if kept := self._kept(link, forecast, USABLE_FOR):
                return replace(kept, trouble=str(error))
            raise

    def credentials(self, link: LeagueLink) -> Credentials | None:
        login, sealed = self._hosts[link.host].login, link.sealed_cookies
        return self._vault.open(link.guild_id, sealed, login.title) if sealed and login else None

    def last_fetched(self, link: LeagueLink) -> League | None:
        source, kept = self._copies.get(_key(link)) or (None, None)
        return kept if source == _source(link) else None

    def fetching(self, link: LeagueLink) -> bool:
        return self._lock(link).locked()

    def keep(self, link: LeagueLink, league: League) -> None:
        self._failures.remove(_key(link))
        self._copies.put(_key(link), (_source(link), league))

    def forget(self, link: LeagueLink) -> None:
        self._copies.remove(_key(link))
        self._failures.remove(_key(link))

    def forget_server(self, guild_id: int) -> None:
        self._copies.remove_where(lambda key: key[0] == guild_id)
        self._failures.remove_where(lambda key: key[0] == guild_id)

    def _lock(self, link: LeagueLink) -> threading.Lock:
        return self._locks.get_or_make(_key(link), threading.Lock)

    def _kept(self, link: LeagueLink, forecast: Forecast, age: timedelta) -> League | None:
        """The copy, if it is of this matchup and younger than `age`."""
        kept = self.last_fetched(link)
        if kept is None or (night_of(forecast.now) > kept.period.last_day and not kept.finished):
            return None
        return kept if forecast.now - kept.fetched_at < age else None

    def _fetch_once(self, link: LeagueLink, forecast: Forecast, fresh_for: timedelta) -> League:
        """Those who ask during a fetch share its result."""
        lock = self._lock(link)
        if not lock.acquire(timeout=FETCH_WAIT_SECONDS):
            raise SourceError(f"{self._hosts[link.host].name} did not answer in time. Try again later.")
        try:
            return self._kept(link, forecast, fresh_for) or self._fetch_unless_failing(link, forecast, fresh_for)
        finally:
            lock.release()

    def _fetch_unless_failing(self, link: LeagueLink, forecast: Forecast, pause: timedelta) -> League:
        """Negative caching: a failure is raised again for as long as a success would stay fresh."""
        if (failure := self._failures.get(_key(link))) and forecast.now - failure.at < pause:
            raise failure.kind(failure.message)
        try:
            league = self._hosts[link.host].fetch(link.league_id, self.credentials(link), forecast.nba)
        except SixthManError as error:
            kind = SourceError if isinstance(error, SourceError) else InputError
            self._failures.put(_key(link), _Failure(forecast.now, kind, str(error)))
            raise
        self.keep(link, league)
        return league


def _key(link: LeagueLink) -> _Key:
    return link.guild_id, link.number


def _source(link: LeagueLink) -> _Source:
    return link.host, link.league_id, link.sealed_cookies
