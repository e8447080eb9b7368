"""A Sleeper league's rules."""

import re
from typing import Any

from engine.domain.injuries import Status
from engine.domain.league import Fact
from engine.domain.league_rules import (
    BENCH,
    INJURED,
    OUT_ONLY,
    TAXI,
    Format,
    Keeping,
    LeagueRules,
    Waivers,
    item_name,
    points_scoring,
)
from engine.sources.hosts.sleeper.weeks import Weeks

_LOCK_IN, _BIDDING = 1, 2
_KEEPING = {1: Keeping.KEEPER, 2: Keeping.DYNASTY}
# `daily_waivers_days` has two bits a day. This value makes every day one of claims only.
_CLAIMS_EVERY_DAY = 0b01010101010101
# Its hours are Pacific.
_HOURS_BEHIND_NEW_YORK = 3
_ALLOWED_IN_RESERVE = {
    "reserve_allow_doubtful": {Status.DOUBTFUL},
    "reserve_allow_dtd": {Status.DAY_TO_DAY, Status.QUESTIONABLE, Status.PROBABLE},
}
_FACT_IN_SETTING = {
    "game_mode": Fact.FORMAT,
    "reserve_slots": Fact.RESERVE,
    "waiver_type": Fact.WAIVERS,
    "playoff_teams": Fact.PLAYOFFS,
    "playoff_week_start": Fact.CALENDAR,
    "trade_deadline": Fact.TRADE_DEADLINE,
    "type": Fact.KEEPING,
}


def read_rules(league: Any, weeks: Weeks) -> LeagueRules:
    settings, places = league["settings"], league["roster_positions"]
    items = {
        item_name(re.sub(r"^bonus_([a-z]+)_(\d+)p$", r"\1\2", key)): points
        for key, points in league["scoring_settings"].items()
    }
    scoring = points_scoring("league", items)
    allowed = OUT_ONLY.union(*(statuses for key, statuses in _ALLOWED_IN_RESERVE.items() if settings.get(key)))
    keeping = _KEEPING.get(settings.get("type"), Keeping.REDRAFT)
    # No deadline is week 99.
    deadline = settings.get("trade_deadline") or 0
    return LeagueRules(
        scoring,
        format=Format.LOCK_IN if settings.get("game_mode", _LOCK_IN) == _LOCK_IN else Format.GAME_PICK,
        slots=tuple(slot for slot in places if slot not in (BENCH, INJURED, TAXI)),
        bench=places.count(BENCH),
        reserve=(allowed,) * (settings.get("reserve_slots") or places.count(INJURED)),
        taxi=settings.get("taxi_slots") or places.count(TAXI),
        waivers=_waivers(settings),
        playoff_teams=weeks.playoff_teams,
        trade_deadline=weeks.last_day(deadline) if deadline in weeks.numbers else None,
        keeping=keeping,
        keepers=settings.get("max_keepers", 0) if keeping == Keeping.KEEPER else 0,
        unprojected=scoring.unprojected,
    )


def facts_in_settings(league: Any) -> set[Fact]:
    facts = {fact for setting, fact in _FACT_IN_SETTING.items() if setting in league["settings"]}
    return facts | {Fact.SCORING, Fact.SLOTS} | ({Fact.RESERVE} if INJURED in league["roster_positions"] else set())


def _waivers(settings: Any) -> Waivers:
    return Waivers(
        budget=settings.get("waiver_budget") if settings.get("waiver_type") == _BIDDING else None,
        least_bid=settings.get("waiver_bid_min") or 0,
        days=settings.get("waiver_clear_days", Waivers.days),
        clear_hour=((settings.get("daily_waivers_hour") or 0) + _HOURS_BEHIND_NEW_YORK) % 24,
        continuous=bool(settings.get("daily_waivers"))
        and settings.get("daily_waivers_days", _CLAIMS_EVERY_DAY) == _CLAIMS_EVERY_DAY,
    )
