"""A Fantrax league's rules."""

import re
from dataclasses import replace
from datetime import datetime, timedelta
from statistics import median
from typing import Any

from engine.core.errors import InputError
from engine.domain.league import Fact
from engine.domain.league_rules import (
    FEWER_IS_BETTER,
    USUAL_SLOTS,
    Category,
    Format,
    LeagueRules,
    Lock,
    item_name,
    points_scoring,
    split_categories,
)

_FORMATS = {
    "HEAD_TO_HEAD_POINTS_BASED": Format.POINTS,
    "HEAD_TO_HEAD_ROTI_SINGLE_WIN": Format.MOST_CATEGORIES,
    "HEAD_TO_HEAD_ROTI_MULTI_WIN": Format.EACH_CATEGORY,
    "ROTISSERIE": Format.ROTO,
    "POINTS_BASED": Format.ROTO,
}
_ITEMS = {"2D": "DD", "3D": "TD"}
_WEEKLY = timedelta(days=4)


def slot_name(theirs: str) -> str:
    return "UTIL" if theirs.upper() in ("FLX", "UT", "UTIL") else theirs


def read_rules(info: Any) -> tuple[LeagueRules, set[Fact]]:
    """With the facts that it gave."""
    rules, facts = _scoring(info["scoringSystem"]), {Fact.SCORING, Fact.FORMAT}
    if roster := info.get("rosterInfo"):
        counts = roster["positionConstraints"]
        slots = [slot_name(slot) for slot in counts for _ in range(counts[slot]["maxActive"])]
        slots.sort(key=lambda slot: (slot == "UTIL", (*USUAL_SLOTS, slot).index(slot)))
        room = roster["maxTotalPlayers"] - len(slots)
        bench = max(0, min(room, roster.get("maxTotalReservePlayers", room)))
        rules = replace(rules, slots=tuple(slots), bench=bench)
        facts.add(Fact.SLOTS)
    if lineups := info.get("rosterPeriods"):
        lengths = [datetime.fromisoformat(one["endDate"]) - datetime.fromisoformat(one["startDate"]) for one in lineups]
        weekly = median(length / _WEEKLY for length in lengths) >= 1
        rules = replace(rules, lock=Lock.FIRST_GAME_WEEKLY if weekly else Lock.OWN_GAME)
        facts.add(Fact.LOCK)
    playoffs = info.get("playoffs")
    if playoffs or rules.format == Format.ROTO:
        rules = replace(rules, playoff_teams=playoffs["numPlayoffTeams"] if playoffs and playoffs.get("used") else 0)
        facts.add(Fact.PLAYOFFS)
    return rules, facts


def _scoring(system: Any) -> LeagueRules:
    kind = system["type"].upper()
    if kind not in _FORMATS or "PLAYER" not in system["scoringCategories"]:
        raise InputError("That Fantrax league is not a basketball league scored by points or categories.")
    values = {
        _ITEMS.get(name, item_name(name)): by_position.get("Default", "")
        for name, by_position in system["scoringCategories"]["PLAYER"].items()
    }
    if "POINTS" not in kind:
        categories, unprojected = split_categories(Category(name, name in FEWER_IS_BETTER) for name in values)
        return LeagueRules(None, categories, _FORMATS[kind], unprojected=unprojected)
    # An item can also be scored by ranges or for some positions only, which we do not follow.
    flat = {name: re.fullmatch(r"points(-?\d*\.?\d+)", value) for name, value in values.items()}
    scoring = points_scoring("league", {name: float(found[1]) for name, found in flat.items() if found})
    scoring = replace(scoring, unprojected=(*scoring.unprojected, *(name for name in flat if not flat[name])))
    return LeagueRules(scoring, (), _FORMATS[kind], unprojected=scoring.unprojected)
