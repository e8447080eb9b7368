"""Each server's league: its link, a cached copy of it, and which member manages which team."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from bot.app.state.database import Database
from bot.app.state.schema import LeagueLink, Manager, Server
from bot.app.state.servers import LEAGUE_SCORING, SCORING_FORMAT, read_server, scoring_of, stored_server
from bot.app.state.vault import Vault
from engine.core.caching import Cache
from engine.core.clock import Clock, night_of
from engine.core.errors import InputError, SixthManError, SourceError
from engine.domain.league import USUAL_TEAMS, FantasyTeam, League, Rostered, pasted_league
from engine.domain.league_rules import LeagueRules
from engine.forecast.current import Forecast
from engine.sources.hosts.host import Credentials, Host

# Stored in place of a host's key for a league whose rules were typed.
MANUAL = "manual"
SERVERS_KEPT = 5000
FRESH_FOR = timedelta(minutes=3)
# When the host is down, a copy this old is still better than no answer.
USABLE_FOR = timedelta(hours=24)
FETCH_WAIT_SECONDS = 20.0

RULES_FORMAT = TypeAdapter(LeagueRules)
ROSTER_FORMAT = TypeAdapter(tuple[Rostered, ...])


@dataclass(frozen=True)
class Membership:
    """A server's league, with one member's team and punts."""

    league: League
    own_team: FantasyTeam | None
    punts: list[str]
    hosted: bool

    def team(self, typed: str | None = None) -> FantasyTeam:
        if self.league.finished:
            raise InputError("This league's season is over. An admin can /league link the next one when it opens.")
        if team := self.league.find_team(typed) if typed else self.own_team:
            return team
        raise InputError(
            f"I do not know your team yet. Use {'/league claim' if self.hosted else '/league paste'} first."
        )


@dataclass(frozen=True)
class _Failure:
    """Kept in place of the error, whose traceback would keep that day's forecast alive."""

    at: datetime
    kind: type[SixthManError]
    message: str


class Leagues:
    """Its methods block unless they say not, so they are called from threads."""

    def __init__(self, hosts: Mapping[str, Host], database: Database, vault: Vault, clock: Clock) -> None:
        self.hosts, self._database, self._vault = hosts, database, vault
        # By server, never by league: a server that lacks the credentials must not be handed another's copy.
        self._copies: Cache[int, tuple[tuple[str, str, str | None], League]] = Cache(SERVERS_KEPT, USABLE_FOR, clock)
        self._failures: Cache[int, _Failure] = Cache(SERVERS_KEPT, timedelta(hours=1), clock)
        self._locks: Cache[int, threading.Lock] = Cache(SERVERS_KEPT)

    def membership(
        self, guild_id: int, user_id: int, forecast: Forecast, fresh_for: timedelta = FRESH_FOR
    ) -> Membership:
        """With no link, the league is the pasted rosters in the server's scoring."""
        with self._database.session() as session:
            link, server = session.get(LeagueLink, guild_id), read_server(session, guild_id)
            managers = {one.user_id: one for one in session.scalars(select(Manager).filter_by(guild_id=guild_id))}
        hosted = link is not None and link.host != MANUAL
        if link and hosted:
            league = self._hosted(link, forecast, fresh_for)
        else:
            scoring = scoring_of(server)
            rules = (
                RULES_FORMAT.validate_python(link.rules["rules"])
                if link
                else LeagueRules(scoring, unprojected=scoring.unprojected)
            )
            teams = [
                FantasyTeam(one.team_key, one.team_name, ROSTER_FORMAT.validate_python(one.pasted))
                for one in managers.values()
                if one.pasted
            ]
            league = pasted_league(forecast.nba, rules, teams, link.rules["teams"] if link else USUAL_TEAMS)
        mine = managers.get(user_id)
        return Membership(league, league.team(mine.team_key) if mine else None, mine.punts if mine else [], hosted)

    def cached_teams(self, guild_id: int) -> tuple[FantasyTeam, ...]:
        """A linked league's teams as last fetched, if it has been. It does not block."""
        copy = self._copies.get(guild_id)
        return copy[1].teams if copy else ()

    def fetching(self, guild_id: int) -> bool:
        """Whether this server is waiting on its host. It does not block."""
        return self._fetch_lock(guild_id).locked()

    def link(
        self, guild_id: int, host: str, league_id: str, credentials: Credentials | None, forecast: Forecast
    ) -> League:
        """Nothing is stored unless the league can be read."""
        league = self.hosts[host].fetch(league_id, credentials, forecast.nba)
        sealed = self._vault.seal(guild_id, credentials) if credentials else None
        self._replace_link(
            LeagueLink(guild_id=guild_id, host=host, league_id=league_id, sealed_cookies=sealed, rules={}), league.rules
        )
        self._failures.remove(guild_id)
        self._copies.put(guild_id, ((host, league_id, sealed), league))
        return league

    def set_rules(self, guild_id: int, rules: LeagueRules, teams: int) -> None:
        with self._database.session() as session:
            if (link := session.get(LeagueLink, guild_id)) and link.host != MANUAL:
                raise InputError("This server's rules come from its linked league. Use /league unlink first.")
        written = {"rules": RULES_FORMAT.dump_python(rules, mode="json"), "teams": teams}
        self._replace_link(
            LeagueLink(guild_id=guild_id, host=MANUAL, league_id="", sealed_cookies=None, rules=written), rules
        )

    def save_manager(self, guild_id: int, user_id: int, **changes: Any) -> None:
        member = {"guild_id": guild_id, "user_id": user_id}
        with self._database.session() as session:
            stored_server(session, guild_id)
            manager = session.get(Manager, member) or Manager(**member, team_key="", team_name="", pasted=[], punts=[])
            for name, value in changes.items():
                setattr(manager, name, value)
            session.add(manager)

    def unlink(self, guild_id: int) -> None:
        with self._database.session() as session:
            session.execute(delete(LeagueLink).filter_by(guild_id=guild_id))
            _forget_claims(session, guild_id)
            _adopt_scoring(stored_server(session, guild_id), None)
        self.forget(guild_id)

    def forget(self, guild_id: int) -> None:
        self._copies.remove(guild_id)
        self._failures.remove(guild_id)

    def _fetch_lock(self, guild_id: int) -> threading.Lock:
        return self._locks.get_or_make(guild_id, threading.Lock)

    def _replace_link(self, link: LeagueLink, rules: LeagueRules) -> None:
        with self._database.session() as session:
            _adopt_scoring(stored_server(session, link.guild_id), rules)
            earlier = session.get(LeagueLink, link.guild_id)
            if earlier and (earlier.host, earlier.league_id) != (link.host, link.league_id):
                _forget_claims(session, link.guild_id)
            session.merge(link)

    def _hosted(self, link: LeagueLink, forecast: Forecast, fresh_for: timedelta) -> League:
        kept = self._kept(link, forecast, USABLE_FOR)
        try:
            league = self._kept(link, forecast, fresh_for) or self._fetch_once(link, forecast, fresh_for)
        except SourceError as error:
            if kept:
                return replace(kept, trouble=str(error))
            raise
        if league.rules.scoring and (kept is None or kept.rules != league.rules):
            with self._database.session() as session:
                if server := session.get(Server, link.guild_id):
                    server.league_scoring = SCORING_FORMAT.dump_python(league.rules.scoring, mode="json")
        return league

    def _kept(self, link: LeagueLink, forecast: Forecast, age: timedelta) -> League | None:
        """The cached copy, if it is of this link and this matchup, and younger than `age`."""
        source, kept = self._copies.get(link.guild_id) or (None, None)
        if kept is None or source != _source(link) or night_of(forecast.now) > kept.period.last_day:
            return None
        return kept if forecast.now - kept.fetched_at < age else None

    def _fetch_once(self, link: LeagueLink, forecast: Forecast, fresh_for: timedelta) -> League:
        """Those who ask during a fetch share its result."""
        lock = self._fetch_lock(link.guild_id)
        if not lock.acquire(timeout=FETCH_WAIT_SECONDS):
            raise SourceError(f"{self.hosts[link.host].name} did not answer in time. Try again later.")
        try:
            return self._kept(link, forecast, fresh_for) or self._fetch_unless_failing(link, forecast, fresh_for)
        finally:
            lock.release()

    def _fetch_unless_failing(self, link: LeagueLink, forecast: Forecast, pause: timedelta) -> League:
        """Negative caching: a failure is raised again for as long as a success would stay fresh."""
        if (failure := self._failures.get(link.guild_id)) and forecast.now - failure.at < pause:
            raise failure.kind(failure.message)
        try:
            host, sealed = self.hosts[link.host], link.sealed_cookies
            credentials = self._vault.open(link.guild_id, sealed, host.login.title) if sealed and host.login else None
            league = host.fetch(link.league_id, credentials, forecast.nba)
        except SixthManError as error:
            kind = SourceError if isinstance(error, SourceError) else InputError
            self._failures.put(link.guild_id, _Failure(forecast.now, kind, str(error)))
            raise
        self._copies.put(link.guild_id, (_source(link), league))
        return league


def _source(link: LeagueLink) -> tuple[str, str, str | None]:
    return link.host, link.league_id, link.sealed_cookies


def _forget_claims(session: Session, guild_id: int) -> None:
    """Team numbers mean nothing in another league. Pasted rosters are kept."""
    for manager in session.scalars(select(Manager).filter_by(guild_id=guild_id)).all():
        if manager.pasted:
            manager.team_key = pasted_key(manager.user_id)
        else:
            session.delete(manager)


def pasted_key(user_id: int) -> str:
    return f"member-{user_id}"


def _adopt_scoring(server: Server, rules: LeagueRules | None) -> None:
    """A points league's scoring becomes the server's."""
    scoring = rules.scoring if rules else None
    server.league_scoring = SCORING_FORMAT.dump_python(scoring, mode="json") if scoring else None
    if scoring or server.scoring == LEAGUE_SCORING:
        server.scoring = LEAGUE_SCORING if scoring else "draftkings"
