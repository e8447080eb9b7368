"""Fantrax's payloads put together as a League."""

from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any

from engine.core.clock import night_of
from engine.domain.league import Fact, FantasyTeam, League, Rostered
from engine.domain.league_calendar import usual_periods
from engine.domain.league_rules import BENCH, INJURED, OUT_ONLY, TAXI, Format, LeagueRules
from engine.domain.nba import NbaData
from engine.sources.hosts.fantrax.drafts import read_draft, read_future_picks
from engine.sources.hosts.fantrax.periods import read_periods
from engine.sources.hosts.fantrax.players import with_league_positions
from engine.sources.hosts.fantrax.rules import read_rules, slot_name
from engine.sources.hosts.optional_parts import optional
from engine.sources.hosts.player_list import HostPlayers

_NOT_STARTING = {"INJURED_RESERVE": INJURED, "MINORS": TAXI}


@dataclass(frozen=True)
class FantraxPayloads:
    """A part that could not be had is None."""

    info: Any
    rosters: Any
    standings: Any = None
    draft: Any = None
    picks: Any = None


def read_league(payloads: FantraxPayloads, players: HostPlayers, nba: NbaData) -> League:
    info, pool = payloads.info, payloads.info.get("playerInfo") or {}
    players = with_league_positions(players, pool)
    rules, facts = read_rules(info)
    standings = optional("Fantrax's standings", lambda: _standings(payloads.standings or (), rules)) or {}
    rosters = payloads.rosters["rosters"]
    names = {key: team["name"] for key, team in (info.get("teamInfo") or {}).items()}
    names |= {key: roster["teamName"] for key, roster in rosters.items()}
    teams = tuple(
        FantasyTeam(
            key,
            name,
            tuple(_spot(item, players) for item in rosters.get(key, {}).get("rosterItems") or ()),
            **standings.get(key, {}),
        )
        for key, name in names.items()
    )

    def most_in(slot: str) -> int:
        return max((sum(spot.slot == slot for spot in team.roster) for team in teams), default=0)

    # It does not say how many such places there are, but there are at least as many as are in use.
    rules = replace(rules, reserve=(OUT_ONLY,) * max(len(rules.reserve), most_in(INJURED)), taxi=most_in(TAXI))
    periods = read_periods(info, list(names), list(standings)[: rules.playoff_teams])
    draft = optional("Fantrax's draft", lambda: read_draft(payloads.draft, players)) if payloads.draft else None
    future_picks = payloads.picks and optional("Fantrax's future picks", lambda: read_future_picks(payloads.picks))
    given = {Fact.CALENDAR: periods, Fact.STANDINGS: standings, Fact.DRAFT: draft}
    waived = [players[key].athlete_id for key, entry in pool.items() if entry.get("status") == "WW"]
    return League(
        name=info.get("leagueName") or "Your league",
        rules=rules,
        teams=teams,
        periods=periods or usual_periods(nba.game_days, night_of(nba.now), rules.playoff_teams),
        fetched_at=nba.now,
        draft=draft,
        future_picks=future_picks or (),
        # It gives no day on which they clear; tomorrow is the earliest.
        on_waivers=dict.fromkeys(filter(None, waived), nba.today + timedelta(days=1)),
        positions=players.positions,
        read=frozenset(facts | {fact for fact in given if given[fact]}),
    )


def _spot(item: Any, players: HostPlayers) -> Rostered:
    status = item["status"]
    slot = slot_name(item["position"]) if status == "ACTIVE" else _NOT_STARTING.get(status, BENCH)
    return replace(players[item["id"]], slot=slot)


def _standings(rows: Any, rules: LeagueRules) -> dict[str, dict[str, Any]]:
    """By team, the leader first, the fields of a FantasyTeam. `points` is a record such as 12-5-1, except in roto."""
    standings = {}
    for row in sorted(rows, key=lambda row: row["rank"]):
        fields: dict[str, Any] = {"points_for": float(row.get("totalPointsFor") or 0)}
        if rules.format == Format.ROTO:
            fields = {"points_for": float(str(row["points"]).replace(",", ""))}
        else:
            fields |= zip(("wins", "losses", "ties"), map(int, row["points"].split("-")), strict=False)
        standings[row["teamId"]] = fields
    return standings
