"""Sleeper's payloads put together as a League."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any

from engine.core.clock import night_of
from engine.domain.draft import Draft
from engine.domain.league import Fact, FantasyTeam, League
from engine.domain.league_rules import BENCH, INJURED, TAXI, Keeping
from engine.sources.hosts.optional_parts import optional
from engine.sources.hosts.player_list import HostPlayers
from engine.sources.hosts.sleeper.drafts import read_future_picks
from engine.sources.hosts.sleeper.periods import read_periods
from engine.sources.hosts.sleeper.results import Results, points_for
from engine.sources.hosts.sleeper.rules import facts_in_settings, read_rules
from engine.sources.hosts.sleeper.transactions import count_adds, read_transactions, still_on_waivers
from engine.sources.hosts.sleeper.weeks import Weeks

# A league keeps the transactions from this long before its last one.
RECENT = timedelta(weeks=4)


@dataclass(frozen=True)
class SleeperPayloads:
    """A week that could not be had is left out, and any other such part is None."""

    league: Any
    rosters: Any
    users: Any
    matchups: Mapping[int, Any] = field(default_factory=dict)
    transactions: Mapping[int, Any] = field(default_factory=dict)
    bracket: Any = None
    traded_picks: Any = None


def read_league(
    payloads: SleeperPayloads, weeks: Weeks, results: Results, draft: Draft | None, players: HostPlayers, now: datetime
) -> League:
    rules = read_rules(payloads.league, weeks)
    periods = read_periods(weeks, payloads.matchups, payloads.bracket, results)
    read = optional("Sleeper's transactions", lambda: read_transactions(payloads.transactions, players))
    transactions = read or ()
    began = max(
        (period.first_day for period in periods if period.first_day <= night_of(now)), default=weeks.opening_day
    )
    this_period = count_adds(one for one in transactions if night_of(one.at) >= began)
    this_season = count_adds(transactions)
    teams = tuple(
        replace(team, adds_this_period=this_period[team.key], adds_this_season=this_season[team.key])
        for team in _teams(payloads, rules.slots, payloads.matchups.get(weeks.current, ()), players)
    )
    keys, dynasty = [team.key for team in teams], rules.keeping == Keeping.DYNASTY
    future_picks = optional(
        "Sleeper's future picks",
        lambda: read_future_picks(payloads.league, keys, payloads.traded_picks, dynasty=dynasty),
    )
    given = {
        Fact.STANDINGS: any("wins" in (roster.get("settings") or ()) for roster in payloads.rosters),
        Fact.TRANSACTIONS: read is not None and bool(payloads.transactions),
        Fact.DRAFT: draft is not None,
    }
    return League(
        name=payloads.league["name"],
        rules=rules,
        teams=teams,
        periods=periods,
        fetched_at=now,
        scored_at=now if payloads.matchups.get(weeks.current) else None,
        draft=draft,
        future_picks=future_picks or (),
        transactions=tuple(one for one in transactions if transactions[-1].at - one.at <= RECENT),
        on_waivers=still_on_waivers(transactions, rules.waivers.days, now),
        positions=players.positions,
        read=frozenset(facts_in_settings(payloads.league) | {fact for fact in given if given[fact]}),
    )


def _teams(payloads: SleeperPayloads, slots: tuple[str, ...], sides: Any, players: HostPlayers) -> list[FantasyTeam]:
    names = {
        user["user_id"]: (user.get("metadata") or {}).get("team_name") or user["display_name"]
        for user in payloads.users
    }
    banked = {side["roster_id"]: side.get("players_points") or {} for side in sides}
    teams = []
    for roster in payloads.rosters:
        number, record = roster["roster_id"], roster.get("settings") or {}
        places = dict(zip(roster.get("starters") or (), slots, strict=False))
        places |= dict.fromkeys(roster.get("reserve") or (), INJURED) | dict.fromkeys(roster.get("taxi") or (), TAXI)
        spots = tuple(
            replace(players[key], slot=places.get(key, BENCH), banked=banked.get(number, {}).get(key))
            for key in roster.get("players") or ()
        )
        teams.append(
            FantasyTeam(
                str(number),
                names.get(roster.get("owner_id"), f"Team {number}"),
                spots,
                wins=record.get("wins", 0),
                losses=record.get("losses", 0),
                ties=record.get("ties", 0),
                points_for=points_for(roster),
                budget_spent=record.get("waiver_budget_used", 0),
                waiver_rank=record.get("waiver_position"),
            )
        )
    return teams
