"""An ESPN fantasy league.

espn-api supplies the tables of ids. Its client is not used, because it sets no timeout and so can hang for ever.
"""

import json
import re
from collections.abc import Mapping
from contextlib import closing
from datetime import date, timedelta
from itertools import pairwise
from pathlib import Path
from typing import Any, ClassVar

from espn_api.basketball.constant import POSITION_MAP, STATS_MAP

from engine.core.clock import night_of, season_of
from engine.core.errors import InputError, RefusedError
from engine.domain.league import FantasyTeam, League, Rostered
from engine.domain.league_calendar import ALL_STAR_BREAK, Matchup, Period, Side, calendar_week
from engine.domain.league_rules import (
    BENCH,
    INJURED,
    MOST_SLOTS,
    POSITIONS,
    USUAL_SLOTS,
    Category,
    Format,
    LeagueRules,
    points_scoring,
    split_categories,
)
from engine.domain.matching import ExternalPlayer, match_players
from engine.domain.nba import NbaData
from engine.sources.hosts.host import Connect, Credentials, LoginField, LoginForm, PrivateLeagueError, numeric_league_id
from engine.sources.http import HttpClient, reading

_SLOT_NAMES = {"UT": "UTIL", "BE": BENCH, "IR": INJURED}


def read_cookies(typed: Mapping[str, str]) -> Credentials:
    espn_s2, swid = (
        re.sub(r"(?i)^(espn_s2|swid)\s*[=:]\s*", "", typed[key].strip()).strip("\"'; ") for key in ("espn_s2", "swid")
    )
    if not (re.fullmatch(r"[\w%+/=.-]+", espn_s2, re.ASCII) and re.fullmatch(r"\{?[\w-]+\}?", swid, re.ASCII)):
        raise InputError("Those are not ESPN's cookies. Copy the values of espn_s2 and SWID, each on its own.")
    return Credentials({"espn_s2": espn_s2, "swid": f"{{{swid.strip('{}')}}}"})


class EspnHost:
    key: ClassVar[str] = "espn"
    name: ClassVar[str] = "ESPN"
    api_name: ClassVar[str] = "ESPN fantasy"
    url_setting: ClassVar[str] = "espn_fantasy_url"
    login: ClassVar[LoginForm | None] = LoginForm(
        "ESPN cookies",
        (
            "I need two cookies from a browser that is signed in to ESPN.",
            "On a computer, open your league, press F12, and look under Application (or Storage), then Cookies.",
            "They give access to your ESPN account. I keep them encrypted, and /league unlink deletes them.",
        ),
        (LoginField("espn_s2", "espn_s2", 2000), LoginField("swid", "SWID", 100)),
        read_cookies,
    )

    def __init__(self, url: str, connect: Connect, data_dir: Path) -> None:
        self._url, self._connect = url.rstrip("/"), connect

    def league_id(self, typed: str) -> str:
        return numeric_league_id(typed)

    def fetch(self, league_id: str, credentials: Credentials | None, nba: NbaData) -> League:
        # A client keeps any cookie that ESPN sets, so each league gets its own.
        with closing(self._connect(self.name)) as http:
            return _fetch(http, self._url, league_id, credentials, nba)

    def ping(self) -> None:
        with closing(self._connect(self.name)) as http:
            http.json(self._url)


def _fetch(http: HttpClient, url: str, league_id: str, cookies: Credentials | None, nba: NbaData) -> League:
    today = nba.today
    season = season_of(today)
    headers = {"Cookie": "espn_s2={espn_s2}; SWID={swid}".format_map(cookies.values)} if cookies else {}
    try:
        # Leagues are renewed over the summer.
        for year in (season + 1, season) if 7 <= today.month <= 9 else (season,):
            address = f"{url}/seasons/{year}/segments/0/leagues/{int(league_id)}"
            if (payload := http.json(f"{address}?view=mSettings&view=mTeam&view=mRoster", headers)) is not None:
                break
        else:
            raise InputError(
                f"ESPN has no basketball league {league_id} this season. "
                "Check the id, and that the league has been renewed."
            )
        with reading("ESPN's league"):
            period = payload["status"]["currentMatchupPeriod"]
            wanted = json.dumps({"schedule": {"filterMatchupPeriodIds": {"value": [period - 1, period]}}})
            scores = http.json(f"{address}?view=mMatchupScore&view=mScoreboard", headers | {"x-fantasy-filter": wanted})
            return read_espn_league(payload | {"schedule": scores.get("schedule", [])}, nba)
    except RefusedError as error:
        if error.status != 401:
            raise
        if cookies:
            raise PrivateLeagueError(
                "ESPN turned down the cookies, which may have expired. An admin can enter new ones with /league link."
            ) from None
        raise PrivateLeagueError(
            "That ESPN league is private. An admin can enter its cookies with /league link."
        ) from None


def read_espn_league(payload: Any, nba: NbaData) -> League:
    schedule, status = payload.get("schedule", []), payload.get("status", {})
    period = status.get("currentMatchupPeriod") or max((one["matchupPeriodId"] for one in schedule), default=1)
    current = [one for one in schedule if one["matchupPeriodId"] == period]
    sides = {side["teamId"]: side for one in current for side in _sides(one)}
    rules = _rules(payload.get("settings", {}), current)

    listed = {team["id"]: team for team in payload.get("teams") or [{"id": team_id} for team_id in sides]}
    entries = {
        team_id: (team.get("roster") or sides.get(team_id, {}).get("rosterForCurrentScoringPeriod", {})).get(
            "entries", []
        )
        for team_id, team in listed.items()
    }
    teams = tuple(_team(team, entries[team_id], nba) for team_id, team in listed.items())

    periods = payload.get("settings", {}).get("scheduleSettings", {}).get("matchupPeriods", {})
    today = payload["scoringPeriodId"]
    scored = [int(day) for side in sides.values() for day in side.get("pointsByScoringPeriod", {})]
    first_day, last_day = matchup_dates(nba, today, min(scored, default=None), periods.get(str(period), [1]))
    if "finalScoringPeriod" in status and today <= status["finalScoringPeriod"]:
        last_day = min(last_day, night_of(nba.now) + timedelta(days=status["finalScoringPeriod"] - today))
    matchups = () if rules.format == Format.ROTO else tuple(_matchup(one, rules) for one in current)
    results = tuple(_matchup(one, rules) for one in schedule if one["matchupPeriodId"] == period - 1)
    last = Period(*calendar_week(first_day - timedelta(days=1)), 0, results)
    return League(
        name=payload.get("settings", {}).get("name", "ESPN league"),
        rules=rules,
        teams=teams,
        periods=(*([last] if last.matchups else []), Period(first_day, last_day, 0, matchups)),
        fetched_at=nba.now,
        scored_at=nba.now,
    )


def _sides(matchup: Any) -> list[Any]:
    return matchup.get("teams") or [matchup[side] for side in ("home", "away") if side in matchup]


def _stat(stat_id: int | str) -> str:
    name = STATS_MAP.get(str(stat_id), "")
    return name if name and not name.isdigit() else f"ESPN stat {stat_id}"


def _slot(slot_id: int | str) -> str:
    name = str(POSITION_MAP.get(int(slot_id)) or "UT")
    return _SLOT_NAMES.get(name, name)


def _rules(settings: Any, matchups: list[Any]) -> LeagueRules:
    scoring = settings.get("scoringSettings", {})
    items, kind = scoring.get("scoringItems", []), scoring.get("scoringType", "")
    counts = settings.get("rosterSettings", {}).get("lineupSlotCounts", {})
    slots = [_slot(slot) for slot in sorted(counts, key=int) for _ in range(min(counts[slot], MOST_SLOTS))]
    starting, bench = (
        tuple(slot for slot in slots if slot not in (BENCH, INJURED)) or USUAL_SLOTS,
        slots.count(BENCH) if slots else 3,
    )
    roto = any("teams" in one for one in matchups) or kind == "ROTO"
    if "POINTS" in kind:
        points = points_scoring("league", {_stat(item["statId"]): item["points"] for item in items})
        return LeagueRules(
            points, (), Format.ROTO if roto else Format.POINTS, starting, bench, unprojected=points.unprojected
        )
    categories = [Category(_stat(item["statId"]), item["isReverseItem"]) for item in items]
    if not categories:
        # A scoreboard on its own shows which stats are contested.
        scores = _sides(matchups[0])[0]["cumulativeScore"]["scoreByStat"]
        categories = [
            Category(_stat(stat), _stat(stat) == "TO") for stat in sorted(scores, key=int) if scores[stat]["result"]
        ]
    known, unknown = split_categories(categories)
    if not known:
        raise InputError("That league scores nothing that I can project.")
    return LeagueRules(
        None, known, Format.ROTO if roto else Format.MOST_CATEGORIES, starting, bench, unprojected=unknown
    )


def _team(team: Any, entries: list[Any], nba: NbaData) -> FantasyTeam:
    people = [entry["playerPoolEntry"]["player"] for entry in entries]
    by_name = match_players(
        nba.players, [ExternalPlayer(person["fullName"], person.get("proTeamId")) for person in people]
    )
    roster = []
    for entry, person, name_match in zip(entries, people, by_name, strict=True):
        player = nba.players.by_id.get(person["id"]) or name_match
        positions = frozenset(map(_slot, person.get("eligibleSlots", ()))) & frozenset(POSITIONS)
        roster.append(
            Rostered(person["fullName"], player.athlete_id if player else None, positions, _slot(entry["lineupSlotId"]))
        )
    name = team.get("name") or f"{team.get('location', 'Team')} {team.get('nickname', team['id'])}"
    record = team.get("record", {}).get("overall", {})
    return FantasyTeam(str(team["id"]), name.strip(), tuple(roster), record.get("wins", 0), record.get("losses", 0))


def _matchup(matchup: Any, rules: LeagueRules) -> Matchup:
    def side(written: Any) -> Side:
        score = written.get("cumulativeScore") or {}
        totals = {_stat(stat): float(total["score"]) for stat, total in (score.get("scoreByStat") or {}).items()}
        points = (
            written.get("totalPointsLive", written.get("totalPoints", 0)) if rules.scoring else score.get("wins", 0)
        )
        return Side(str(written["teamId"]), points, totals)

    return Matchup(tuple(map(side, _sides(matchup))))


def matchup_dates(nba: NbaData, day_number: int, first_scored: int | None, weeks: list[int]) -> tuple[date, date]:
    """ESPN numbers its days and weeks but gives no dates. Weeks end on Sundays; the All-Star break joins two."""
    today = night_of(nba.now)
    # The last day of games before the break.
    breaks = [
        before
        for before, after in pairwise(nba.game_days)
        if before.month == 2 and season_of(before) == season_of(today) and after - before >= ALL_STAR_BREAK
    ][:1]
    first = calendar_week(today - timedelta(days=day_number - (first_scored or 1)))[0]
    if first_scored is None:
        first += timedelta(weeks=weeks[0] - 1)
        first += timedelta(weeks=sum(before < first for before in breaks))
    last = first + timedelta(weeks=len(weeks), days=-1)
    last += timedelta(weeks=sum(first <= before <= last for before in breaks))
    return (first, last) if first <= today <= last else calendar_week(today)
