"""An ESPN league's settings, as rules."""

from dataclasses import replace
from math import ceil
from typing import Any

from engine.core.clock import night_of
from engine.core.errors import InputError
from engine.domain.league import Fact
from engine.domain.league_rules import (
    BENCH,
    INJURED,
    MOST_SLOTS,
    OUT_ONLY,
    Category,
    Format,
    Keeping,
    LeagueRules,
    Limits,
    Lock,
    Waivers,
    points_scoring,
    split_categories,
)
from engine.domain.scoring import SYSTEMS
from engine.sources.hosts.espn.codes import MAIN_POSITIONS, moment, slot_name, stat_name
from engine.sources.hosts.espn.scores import sides_of

_FORMATS = {
    "H2H_POINTS": Format.POINTS,
    "H2H_MOST_CATEGORIES": Format.MOST_CATEGORIES,
    "H2H_CATEGORY": Format.EACH_CATEGORY,
    "ROTO": Format.ROTO,
    "TOTAL_SEASON_POINTS": Format.ROTO,
}
_LOCKS = {
    "INDIVIDUAL_GAME": Lock.OWN_GAME,
    "FIRSTGAME_SCORINGPERIOD": Lock.FIRST_GAME,
    "INDIVIDUAL_FIRSTGAME_WEEKLY": Lock.OWN_GAME_WEEKLY,
    "FIRSTGAME_WEEKLY": Lock.FIRST_GAME_WEEKLY,
}
_WEEKDAYS = ("MONDAY", "TUESDAY", "WEDNESDAY", "THURSDAY", "FRIDAY", "SATURDAY", "SUNDAY")


def read_rules(settings: Any, schedule: list[Any]) -> LeagueRules:
    rules = _scoring(settings.get("scoringSettings", {}), schedule)
    roster, adds = settings.get("rosterSettings", {}), settings.get("acquisitionSettings", {})
    counts = roster.get("lineupSlotCounts", {})
    if slots := [slot_name(slot) for slot in sorted(counts, key=int) for _ in range(min(counts[slot], MOST_SLOTS))]:
        starting = tuple(slot for slot in slots if slot not in (BENCH, INJURED)) or rules.slots
        rules = replace(rules, slots=starting, bench=slots.count(BENCH), reserve=(OUT_ONLY,) * slots.count(INJURED))
    draft, deadline = settings.get("draftSettings", {}), settings.get("tradeSettings", {}).get("deadlineDate") or 0
    keepers = int(draft.get("keeperCountFuture") or draft.get("keeperCount") or 0)
    playoff_teams = int(settings.get("scheduleSettings", {}).get("playoffTeamCount", rules.playoff_teams))
    return replace(
        rules,
        lock=_LOCKS.get(roster.get("lineupLocktimeType"), rules.lock),
        limits=_limits(settings, rules),
        waivers=_waivers(adds, _LOCKS.get(roster.get("rosterLocktimeType"), Lock.OWN_GAME)),
        playoff_teams=0 if rules.format == Format.ROTO else playoff_teams,
        trade_deadline=night_of(moment(deadline)) if deadline > 0 else None,
        keeping=Keeping.DYNASTY if keepers >= rules.roster_size else Keeping.KEEPER if keepers else Keeping.REDRAFT,
        keepers=keepers,
    )


def facts_in(settings: Any, rules: LeagueRules) -> set[Fact]:
    """Which of the rules the settings state."""
    scoring, roster, adds = (settings.get(f"{part}Settings", {}) for part in ("scoring", "roster", "acquisition"))
    roto = rules.format == Format.ROTO
    stated = {
        Fact.SCORING: scoring.get("scoringItems") or rules.categories,
        Fact.FORMAT: scoring.get("scoringType") in _FORMATS or roto,
        Fact.SLOTS: roster.get("lineupSlotCounts"),
        Fact.RESERVE: roster.get("lineupSlotCounts"),
        Fact.LOCK: roster.get("lineupLocktimeType") in _LOCKS,
        Fact.ADD_LIMITS: "acquisitionLimit" in adds or "matchupAcquisitionLimit" in adds,
        Fact.GAME_LIMITS: "lineupSlotStatLimits" in roster,
        Fact.POSITION_LIMITS: "positionLimits" in roster,
        Fact.WAIVERS: "acquisitionType" in adds or "isUsingAcquisitionBudget" in adds,
        Fact.ADD_TIMING: roster.get("rosterLocktimeType") in _LOCKS,
        Fact.PLAYOFFS: "playoffTeamCount" in settings.get("scheduleSettings", {}) or roto,
        Fact.TRADE_DEADLINE: "tradeSettings" in settings,
        Fact.KEEPING: "keeperCount" in settings.get("draftSettings", {}),
    }
    return {fact for fact, given in stated.items() if given}


def adds_allowed(settings: Any, game_days: int) -> int | None:
    """In a matchup with this many days of NBA games. The limit is either fixed, or a rate for each such day."""
    adds = settings.get("acquisitionSettings", {})
    limit = adds.get("matchupAcquisitionLimit") or 0
    if limit <= 0:
        return None
    return round(limit * game_days if adds.get("matchupLimitPerScoringPeriod") else limit)


def _scoring(scoring: Any, schedule: list[Any]) -> LeagueRules:
    items, kind = scoring.get("scoringItems", []), scoring.get("scoringType", "")
    stated = Format.ROTO if any("teams" in one for one in schedule) else _FORMATS.get(kind)
    categories = [Category(stat_name(item["statId"]), bool(item.get("isReverseItem"))) for item in items]
    categories = categories or _contested(schedule)
    if "POINTS" in kind or not categories:
        weights = {stat_name(item["statId"]): item["points"] for item in items}
        points = points_scoring("league", weights) if weights else SYSTEMS["espn"]
        return LeagueRules(points, format=stated or Format.POINTS, unprojected=points.unprojected)
    known, unknown = split_categories(categories)
    if not known:
        raise InputError("That league scores nothing that I can project.")
    return LeagueRules(None, known, stated or Format.MOST_CATEGORIES, unprojected=unknown)


def _contested(schedule: list[Any]) -> list[Category]:
    """A scoreboard on its own shows the categories: they are the stats that have a result."""
    stats = {
        int(stat)
        for matchup in schedule
        for side in sides_of(matchup)
        for stat, score in ((side.get("cumulativeScore") or {}).get("scoreByStat") or {}).items()
        if score.get("result")
    }
    return [Category(name, name == "TO") for name in map(stat_name, sorted(stats))]


def _limits(settings: Any, rules: LeagueRules) -> Limits:
    roster = settings.get("rosterSettings", {})
    weeks = settings.get("scheduleSettings", {}).get("matchupPeriodLength") or 1
    per_matchup = adds_allowed(settings, 7 * weeks)
    per_season = settings.get("acquisitionSettings", {}).get("acquisitionLimit", -1)
    games = {
        slot_name(slot): limit["limitValue"]
        for slot, limit in (roster.get("lineupSlotStatLimits") or {}).items()
        if stat_name(limit["statId"]) == "GP" and limit["limitValue"] > 0
    }
    limits = Limits(
        adds_per_week=None if per_matchup is None else ceil(per_matchup / weeks),
        adds_per_season=int(per_season) if per_season >= 0 else None,
        positions={
            MAIN_POSITIONS[int(position)]: most
            for position, most in (roster.get("positionLimits") or {}).items()
            if int(position) in MAIN_POSITIONS and most >= 0
        },
    )
    if rules.format == Format.ROTO:
        # Slots of one name share a limit.
        each = {slot: round(most / rules.slots.count(slot)) for slot, most in games.items() if slot in rules.slots}
        return replace(limits, games_per_slot=each)
    # Head to head it is a rate for each day, which cannot be more than a full lineup.
    most = sum(games.values())
    return replace(limits, games_per_period=round(most * 7 * weeks if most <= len(rules.slots) else most) or None)


def _waivers(adds: Any, roster_lock: Lock) -> Waivers:
    kind, bidding = adds.get("acquisitionType"), adds.get("isUsingAcquisitionBudget")
    waivers = Waivers(
        continuous=kind == "WAIVERS_CONTINUOUS",
        add_counts_today=not roster_lock.weekly,
        adds_lock_at_first_game=roster_lock == Lock.FIRST_GAME,
    )
    if kind == "FREEAGENCY":
        return replace(waivers, days=0)
    if "waiverHours" in adds:
        waivers = replace(waivers, days=ceil(adds["waiverHours"] / 24))
    if bidding:
        waivers = replace(waivers, budget=int(adds["acquisitionBudget"]), least_bid=int(adds.get("minimumBid", 0)))
    # Other leagues carry an hour and days too, but the record of their claims shows them clearing every night.
    if bidding or waivers.continuous:
        days = tuple(sorted(map(_WEEKDAYS.index, adds.get("waiverProcessDays", ()))))
        hour = int(adds.get("waiverProcessHour", waivers.clear_hour))
        waivers = replace(waivers, clear_hour=hour, clear_days=days if len(days) < len(_WEEKDAYS) else ())
    return waivers
