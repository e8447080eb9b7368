"""Reads the league that is meant in a place, from its host or its pastes, with its typed rules laid over it."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import timedelta

from bot.app.state.database import Database
from bot.app.state.leagues import Place
from bot.app.state.pasted import own_key, pasted_of
from bot.app.state.schema import LeagueLink, Server
from bot.app.state.servers import locked_server, read_server
from bot.app.state.vault import Vault
from bot.extensions.league import rows
from bot.extensions.league.hosted_copies import FRESH_FOR, HostedCopies
from bot.extensions.league.membership import Membership
from engine.core.clock import Clock
from engine.domain.league import USUAL_TEAMS, WHOLE_LEAGUE, Fact, League
from engine.domain.league_rules import LeagueRules
from engine.domain.pasted_league import PastedLeague
from engine.domain.scoring import DRAFTKINGS, SYSTEMS
from engine.domain.typed_rules import TypedRules, with_typed_rules
from engine.forecast.current import Forecast
from engine.sources.hosts.host import Host


class Leagues:
    """Its methods block, so they are called from threads."""

    def __init__(self, hosts: Mapping[str, Host], database: Database, vault: Vault, clock: Clock) -> None:
        self.hosts, self.database, self.vault = hosts, database, vault
        self.copies = HostedCopies(hosts, vault, clock)

    def membership(self, place: Place, forecast: Forecast, fresh_for: timedelta = FRESH_FOR) -> Membership:
        """Raises WhichLeagueError if the place does not say which league is meant."""
        with self.database.session() as session:
            link, server = rows.find_link(session, place), read_server(session, place.guild_id)
            manager = rows.find_manager(session, link, place.user_id)
            pasted, managers = None if link.hosted else pasted_of(link), rows.managers_of(session, link)
        typed = rows.RULES_FORMAT.validate_python(link.rules)
        if pasted is None:
            league = with_typed_rules(self.copies.league(link, forecast, fresh_for), typed, forecast.nba)
            self._note_changes(link, league)
        else:
            league = replace(_from_pastes(pasted, typed, server, forecast), name=link.name)
        claimed = (pasted or league).team(manager.team_key)
        return Membership(
            league,
            league.team(claimed.key) if claimed else None,
            rows.PREFERENCES_FORMAT.validate_python(manager.preferences),
            link.hosted,
            replace(place, number=link.number),
            {
                team.key: rows.PREFERENCES_FORMAT.validate_python(one.preferences).punts
                for one in managers
                if (team := (pasted or league).team(one.team_key))
            },
        )

    def set_rules(self, place: Place, typed: TypedRules, forecast: Forecast) -> League:
        """What `typed` leaves out is kept."""
        before = self.membership(place, forecast)
        typed.require_fitting(before.league.rules)
        with self.database.session() as session:
            link = rows.locked_link(session, before.place)
            merged = rows.RULES_FORMAT.validate_python(link.rules).merged(typed)
            link.rules = rows.RULES_FORMAT.dump_python(merged, mode="json", exclude_defaults=True)
            if Fact.SCORING in {*typed.facts, *typed.reset}:
                known = Fact.SCORING in merged.facts
                link.measure = rows.stored_measure(merged.over(before.league.rules)) if known else None
                rows.share_scoring(session, locked_server(session, place.guild_id), adopt=True)
        return self.membership(before.place, forecast).league

    def _note_changes(self, read: LeagueLink, league: League) -> None:
        """Stores the name and the scoring, if the host has changed them."""
        measure = rows.stored_measure(league.rules)
        if (read.name, read.measure) == (league.name, measure):
            return
        with self.database.session() as session:
            # The server may have been deleted, or its league changed, during the fetch.
            server = session.get(Server, read.guild_id, with_for_update=True)
            link = session.get(LeagueLink, (read.guild_id, read.number))
            if server and link and (link.league_id, link.rules) == (read.league_id, read.rules):
                adopt = link.measure is None
                link.name, link.measure = league.name, measure
                rows.share_scoring(session, server, adopt=adopt)


def _from_pastes(pasted: PastedLeague, typed: TypedRules, server: Server, forecast: Forecast) -> League:
    """Until a scoring is typed, it is the one chosen in /setup."""
    scoring = SYSTEMS.get(server.scoring, DRAFTKINGS)
    from_pages = sum(not team.key.startswith(own_key("")) for team in pasted.teams)
    size = typed.teams or (len(pasted.teams) if from_pages >= WHOLE_LEAGUE else USUAL_TEAMS)
    usual = LeagueRules(scoring, unprojected=scoring.unprojected)
    # The calendar is left to `with_typed_rules`.
    rules = replace(typed.over(usual), format=usual.format, playoff_teams=usual.playoff_teams)
    return with_typed_rules(pasted.league(forecast.nba, rules, size), typed, forecast.nba)
