"""Each server's league: its link, a cached copy of it, and which member manages which team."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import delete, select, update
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


class Leagues:
    """Everything here blocks, so it is called from threads."""

    def __init__(self, hosts: Mapping[str, Host], database: Database, vault: Vault, clock: Clock) -> None:
        self.hosts, self._database, self._vault = hosts, database, vault
        # By server, never by league: a server that lacks the credentials must not be handed another's copy.
        self._copies: Cache[int, tuple[tuple[str, str, str | None], League]] = Cache(SERVERS_KEPT, USABLE_FOR, clock)
        self._failures: Cache[int, tuple[datetime, SixthManError]] = Cache(SERVERS_KEPT, timedelta(hours=1), clock)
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
            league = pasted_league(forecast.now, rules, teams, link.rules["teams"] if link else USUAL_TEAMS)
        mine = managers.get(user_id)
        return Membership(league, league.team(mine.team_key) if mine else None, mine.punts if mine else [], hosted)

    def cached_teams(self, guild_id: int, forecast: Forecast) -> tuple[FantasyTeam, ...]:
        """For autocomplete: cached teams if there are any, and never a wait for a fetch that is under way."""
        if copy := self._copies.get(guild_id):
            return copy[1].teams
        return () if self._fetch_lock(guild_id).locked() else self.membership(guild_id, 0, forecast).league.teams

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
        guild_id, source = link.guild_id, (link.host, link.league_id, link.sealed_cookies)
        with self._fetch_lock(guild_id):
            kept_source, kept = self._copies.get(guild_id) or (None, None)
            kept = kept if kept and kept_source == source and night_of(forecast.now) <= kept.last_day else None
            if kept and forecast.now - kept.fetched_at < fresh_for:
                return kept
            try:
                league = self._fetch_unless_failing(link, forecast, fresh_for)
            except SourceError as error:
                if kept and forecast.now - kept.fetched_at < USABLE_FOR:
                    return replace(kept, trouble=str(error))
                raise
            self._copies.put(guild_id, (source, league))
        if league.rules.scoring and (kept is None or kept.rules != league.rules):
            with self._database.session() as session:
                formula = SCORING_FORMAT.dump_python(league.rules.scoring, mode="json")
                session.execute(update(Server).filter_by(guild_id=guild_id).values(league_scoring=formula))
        return league

    def _fetch_unless_failing(self, link: LeagueLink, forecast: Forecast, pause: timedelta) -> League:
        """Negative caching: a failure is raised again for as long as a success would stay fresh."""
        failed_at, failure = self._failures.get(link.guild_id) or (forecast.now, None)
        if failure and forecast.now - failed_at < pause:
            raise failure.with_traceback(None)
        try:
            host, sealed = self.hosts[link.host], link.sealed_cookies
            credentials = self._vault.open(link.guild_id, sealed, host.login.title) if sealed and host.login else None
            return host.fetch(link.league_id, credentials, forecast.nba)
        except SixthManError as error:
            self._failures.put(link.guild_id, (forecast.now, error))
            raise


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
