"""Rules as an admin types them."""

import re
from collections.abc import Iterable

from engine.core.errors import InputError
from engine.domain.league_rules import (
    BENCH,
    EIGHT_CATEGORIES,
    FEWER_IS_BETTER,
    INJURED,
    ITEMS,
    MOST_SLOTS,
    POSITIONS,
    UNPROJECTED,
    USUAL_SLOTS,
    Category,
    Format,
    LeagueRules,
    item_name,
    points_scoring,
    positions_in,
    split_categories,
)
from engine.domain.scoring import SHORT_NAMES, SYSTEMS, Scoring

# In characters.
LONGEST_SCORING, LONGEST_SLOTS = 400, 200


def parse_rules(scoring: str, slots: str | None = None, *, lock_in: bool = False) -> LeagueRules:
    """From what an admin types: `yahoo`, `9cat`, `pts=1 reb=1.2 dd=2`, or categories like `pts reb fg% to`."""
    for what, typed, longest in (("scoring", scoring, LONGEST_SCORING), ("slots", slots or "", LONGEST_SLOTS)):
        if len(typed) > longest:
            raise InputError(f"The {what} can be at most {longest} characters.")
    starting, bench = _parse_slots(slots) if slots else (USUAL_SLOTS, 3)
    text = re.sub(r"\s*[=:]\s*", "=", re.sub(r"(?<=\d),(?=\d+(?:[\s;]|$))", ".", scoring.strip().replace("−", "-")))
    preset = re.sub(r"[\s-]", "", text.lower())
    words = {"8cat": EIGHT_CATEGORIES, "9cat": (*EIGHT_CATEGORIES, "TO")}.get(preset) or re.split(r"[\s,;]+", text)
    points = SYSTEMS.get(SHORT_NAMES.get(preset, preset)) or (_parse_weights(words) if "=" in text else None)
    if points:
        return LeagueRules(
            points, (), Format.LOCK_IN if lock_in else Format.POINTS, starting, bench, unprojected=points.unprojected
        )
    names = dict.fromkeys(map(item_name, filter(None, words)))
    known, unknown = split_categories(Category(name, name in FEWER_IS_BETTER) for name in names)
    _reject_unknown_stats(unknown)
    if lock_in or len(known) < 2:
        raise InputError("A category league needs two or more categories, and Lock-In is for points leagues only.")
    return LeagueRules(None, known, Format.MOST_CATEGORIES, starting, bench, unprojected=unknown)


def _parse_weights(words: Iterable[str]) -> Scoring:
    items: dict[str, float] = {}
    for word in filter(None, words):
        found = re.fullmatch(r"([^=]+)=([-+]?(?:\d{1,2}(?:\.\d*)?|\.\d+))", word)
        if not found or item_name(found[1]) in items:
            raise InputError(f"I cannot read “{word}”. Give each stat once, with a weight under 100, like reb=1.2.")
        items[item_name(found[1])] = float(found[2])
    scoring = points_scoring("league", items)
    _reject_unknown_stats(scoring.unprojected)
    if not (scoring.weights or scoring.bonuses):
        raise InputError("That scoring counts nothing that I can project.")
    return scoring


def _reject_unknown_stats(names: Iterable[str]) -> None:
    if unknown := [name for name in names if name not in UNPROJECTED.values()]:
        known = ", ".join(ITEMS).lower()
        raise InputError(f"I do not know the stat “{unknown[0]}”. Use {known}; pts40 for a 40-point game; or 9cat.")


def _parse_slots(text: str) -> tuple[tuple[str, ...], int]:
    slots = []
    for word in filter(None, re.split(r"[\s,;]+", text.upper())):
        found = re.fullmatch(r"(\d)?X?([A-Z/]+?)(?:[X*](\d))?", word)
        slot = {"UT": "UTIL", "BE": BENCH, "BENCH": BENCH, "IL": INJURED}.get(found[2], found[2]) if found else ""
        if not found or not (slot in (BENCH, INJURED) or positions_in(slot) <= set(POSITIONS)):
            raise InputError(f"I do not know the slot “{word}”. Write them like PG SG SF PF C G F UTILx3 BNx3.")
        slots += [slot] * int(found[1] or found[3] or 1)
    starting = tuple(slot for slot in slots if slot not in (BENCH, INJURED))
    if not 1 <= len(starting) <= MOST_SLOTS:
        raise InputError(f"Give from 1 to {MOST_SLOTS} starting slots.")
    if slots.count(BENCH) > MOST_SLOTS:
        raise InputError(f"Give at most {MOST_SLOTS} bench slots.")
    return starting, slots.count(BENCH) or 3
