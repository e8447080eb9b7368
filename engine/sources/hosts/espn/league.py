"""ESPN's views of a league, read into a League as far as they go."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime, time
from typing import Any

from engine.core.clock import NEW_YORK, night_of
from engine.core.errors import SourceError
from engine.domain.league import Fact, FantasyTeam, League
from engine.domain.league_calendar import Period
from engine.domain.league_rules import Format, LeagueRules
from engine.domain.nba import NbaData
from engine.sources.hosts.espn.dates import Dates, read_dates
from engine.sources.hosts.espn.moves import read_draft, read_transactions
from engine.sources.hosts.espn.players import People, after_moves, read_pool, read_rosters
from engine.sources.hosts.espn.rules import adds_allowed, facts_in, read_rules
from engine.sources.hosts.espn.scores import (
    games_by_slot,
    is_live,
    is_official,
    leads_to_title,
    read_matchup,
    read_side,
    read_totals,
    sides_of,
)
from engine.sources.http import reading

# When ESPN adds the night's games to its plain scores.
_OVERNIGHT = time(3, tzinfo=NEW_YORK)


def read_espn_league(payload: Any, nba: NbaData) -> League:
    settings, schedule = payload.get("settings", {}), payload.get("schedule", [])
    rules = read_rules(settings, schedule)
    current = payload.get("status", {}).get("currentMatchupPeriod") or min(
        (one["matchupPeriodId"] for one in schedule if not is_official(one)), default=0
    )
    sides = {side["teamId"]: side for one in schedule if one["matchupPeriodId"] == current for side in sides_of(one)}
    dates = read_dates(payload, current, rules.format == Format.ROTO, nba)
    periods = _periods(settings, schedule, rules, dates, nba)

    keys = sides or sorted(settings.get("draftSettings", {}).get("pickOrder", ()))
    listed = {team["id"]: team for team in payload.get("teams") or [{"id": key} for key in keys]}
    if not listed:
        raise KeyError("teams")
    entries = {
        key: (team.get("roster") or sides.get(key, {}).get("rosterForCurrentScoringPeriod") or {}).get("entries", [])
        for key, team in listed.items()
    }
    rosters = read_rosters(entries, nba)
    people = {key: spot for roster in rosters.values() for key, spot in roster.items()}
    with _optional():
        later = read_rosters({team["id"]: team["roster"]["entries"] for team in payload["laterTeams"]}, nba)
        rosters = {key: after_moves(roster, later.get(key) or roster) for key, roster in rosters.items()}

    read = facts_in(settings, rules) | ({Fact.CALENDAR} if dates.known else set())
    if any("record" in team for team in listed.values()):
        read.add(Fact.STANDINGS)
    scored_at = min(nba.now, datetime.combine(min(dates.today, night_of(nba.now)), _OVERNIGHT))
    if any(is_live(side, rules) for side in sides.values()):
        scored_at = nba.now
    league = League(
        name=str(settings.get("name", "ESPN league")),
        rules=rules,
        teams=tuple(_team(team, rosters[key], sides.get(key), current, rules, periods) for key, team in listed.items()),
        periods=periods,
        fetched_at=nba.now,
        scored_at=scored_at if schedule else None,
        read=frozenset(read),
    )
    return _with_optional_views(league, payload, people, nba)


@contextmanager
def _optional() -> Iterator[None]:
    """The league stands without a view that is missing or cannot be read."""
    with suppress(SourceError), reading("an ESPN view"):
        yield


def _with_optional_views(league: League, payload: Any, people: People, nba: NbaData) -> League:
    with _optional():
        free, clearing = read_pool(payload["players"], nba)
        people, owned = {**free, **people}, league.owners
        league = replace(
            league,
            positions={
                spot.athlete_id: spot.positions
                for spot in free.values()
                if spot.athlete_id and spot.athlete_id not in owned
            },
            on_waivers={athlete_id: day for athlete_id, day in clearing.items() if athlete_id not in owned},
        )
    with _optional():
        draft = read_draft(payload["settings"]["draftSettings"], payload["draftDetail"], people, nba)
        league = replace(league, draft=draft, read=league.read | {Fact.DRAFT})
    with _optional():
        moves = read_transactions(payload["transactions"], league.rules.waivers.budget is not None, people, nba)
        league = replace(league, transactions=moves, read=league.read | {Fact.TRANSACTIONS})
    return league  # noqa: RET504 (the block above may be cut short)


def _periods(settings: Any, schedule: list[Any], rules: LeagueRules, dates: Dates, nba: NbaData) -> tuple[Period, ...]:
    if rules.format == Format.ROTO:
        return tuple(Period(*span) for span in dates.spans.values())
    regular = settings.get("scheduleSettings", {}).get("matchupPeriodCount") or min(
        (one["matchupPeriodId"] - 1 for one in schedule if one.get("playoffTierType") == "WINNERS_BRACKET"),
        default=max(dates.spans),
    )
    return tuple(
        Period(
            first,
            last,
            playoff_round=max(0, number - regular),
            matchups=tuple(
                read_matchup(one, rules)
                for one in schedule
                if one["matchupPeriodId"] == number and sides_of(one) and leads_to_title(one)
            ),
            adds_allowed=adds_allowed(
                settings, sum(first <= day <= last for day in nba.game_days) or (last - first).days + 1
            ),
        )
        for number, (first, last) in dates.spans.items()
    )


def _team(
    team: Any, roster: People, side: Any, current: int, rules: LeagueRules, periods: tuple[Period, ...]
) -> FantasyTeam:
    name = team.get("name") or f"{team.get('location', 'Team')} {team.get('nickname', team['id'])}"
    record, used = team.get("record", {}).get("overall", {}), team.get("transactionCounter") or {}
    read = FantasyTeam(
        key=str(team["id"]),
        name=name.strip(),
        roster=tuple(roster.values()),
        wins=int(record.get("wins", 0)),
        losses=int(record.get("losses", 0)),
        ties=int(record.get("ties", 0)),
        adds_this_period=int((used.get("matchupAcquisitionTotals") or {}).get(str(current), 0)),
        adds_this_season=int(used.get("acquisitions", 0)),
        budget_spent=int(used.get("acquisitionBudgetSpent", 0)),
        waiver_rank=team.get("waiverRank") or None,
    )
    score, games = (read_side(side, rules), games_by_slot(side)) if side else (None, {})
    if rules.format == Format.ROTO:
        if score:
            return replace(read, points_for=score.points, totals=score.totals, games_by_slot=games)
        return replace(read, points_for=team.get("points", 0), totals=read_totals(team.get("valuesByStat") or {}))
    totals: Counter[str] = Counter()
    for matchup in (one for period in periods for one in period.matchups if one.official):
        for finished in matchup.sides:
            if finished.team_key == read.key:
                totals.update(finished.totals)
    played = sum(games.values()) or (int(score.totals.get("GP", 0)) if score else 0)
    return replace(read, points_for=float(record.get("pointsFor", 0)), totals=dict(totals), games_this_period=played)
