"""Reads the parts of a league's rules that are typed as text: scoring, slots, limits, days and hours."""

import calendar
import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime

from engine.core.errors import InputError
from engine.domain.league_rules import (
    BENCH,
    EIGHT_CATEGORIES,
    FEWER_IS_BETTER,
    INJURED,
    ITEMS,
    MOST_SLOTS,
    POSITIONS,
    TAXI,
    UNPROJECTED,
    Category,
    Keeping,
    item_name,
    points_scoring,
    positions_in,
    split_categories,
)
from engine.domain.scoring import SHORT_NAMES, SYSTEMS, Scoring

# In characters.
LONGEST_SCORING, LONGEST_SLOTS = 400, 200
# An IR slot that takes a player with any injury.
INJURED_PLUS = "IR+"
NOT_STARTING = (BENCH, INJURED, INJURED_PLUS, TAXI)
_SLOT_SPELLINGS = {
    **dict.fromkeys(("UT", "UTL", "U", "UTILITY", "FLX", "FLEX"), "UTIL"),
    **dict.fromkeys(("BE", "BENCH", "RES", "RESERVE"), BENCH),
    **{"IL": INJURED, "INJ": INJURED, "IL+": INJURED_PLUS, "MINORS": TAXI},
}
_DAY_FORMATS = ("%b %d", "%B %d", "%d %b", "%d %B", "%m %d")


def parse_scoring(typed: str) -> Scoring | tuple[Category, ...]:
    """From `yahoo`, `9cat`, `pts=1 reb=1.2 dd=2`, or categories like `pts reb fg% to`, projected or not."""
    scoring = _within(typed, LONGEST_SCORING, "scoring")
    text = re.sub(r"\s*[=:]\s*", "=", re.sub(r"(?<=\d),(?=\d+(?:[\s;]|$))", ".", scoring.strip().replace("−", "-")))
    preset = re.sub(r"[\s-]", "", text.lower())
    words = {"8cat": EIGHT_CATEGORIES, "9cat": (*EIGHT_CATEGORIES, "TO")}.get(preset) or split_words(text)
    if points := SYSTEMS.get(SHORT_NAMES.get(preset, preset)) or (_parse_weights(words) if "=" in text else None):
        return points
    names = dict.fromkeys(item_name(word) for word in words)
    categories = tuple(Category(name, name in FEWER_IS_BETTER) for name in names)
    known, unknown = split_categories(categories)
    _reject_unknown_stats(unknown)
    if len(known) < 2:
        raise InputError("A category league needs two or more categories.")
    return categories


def parse_slots(typed: str) -> tuple[tuple[str, ...], dict[str, int]]:
    """The starting slots in order, and how many there are of each of NOT_STARTING that was named."""
    starting: list[str] = []
    others: dict[str, int] = {}
    text = re.sub(r"\s*[X×*]\s*(?=\d+(?:[\s,;]|$))", "*", _within(typed, LONGEST_SLOTS, "slots").upper())
    # A count that stands alone belongs to the slot after it, as in “2 G, 3 x BN”.
    text = re.sub(r"(?<![^\s,;])(\d+)\s+(?:[X×*]\s*)?(?=[A-Z])", r"\1", text)
    # The X of FLX3 is part of the name.
    for word in split_words(re.sub(r"\b(FLE?)\*", r"\1X*", text)):
        found = re.fullmatch(r"(?:(\d{1,3})[X×*]?)?([A-Z/]+\+?)(?:[*:=]?(\d{1,3}))?", word)
        if not found or not (slot := _slot_name(found[2])):
            raise InputError(f"I do not know the slot “{word}”. Write them like PG SG SF PF C G F UTILx3 BNx3 IL+.")
        count = int(found[1] or found[3] or 1)
        if slot in NOT_STARTING:
            others[slot] = others.get(slot, 0) + count
        else:
            starting += [slot] * count
    if len(starting) > MOST_SLOTS or not (starting or others):
        raise InputError(f"Give from 1 to {MOST_SLOTS} starting slots.")
    if any(count > MOST_SLOTS for count in others.values()):
        raise InputError(f"Give at most {MOST_SLOTS} bench slots, and as many of IR or taxi.")
    return tuple(starting), others


def parse_limits(typed: str, example: str) -> dict[str, int]:
    """By slot or position, from `C=4 PG=5`. A number alone is kept under "", for all. `none` or 0 is no limit."""
    limits = {}
    text = re.sub(r"(?<=[A-Z])[\s=:]*(?=\d)", "=", _within(typed, LONGEST_SLOTS, "limits").upper())
    for word in split_words(text):
        found = re.fullmatch(r"(?:([A-Z/]+)=)?(\d{1,3})", "0" if word == "NONE" else word)
        if not found or (found[1] and _slot_name(found[1]) in (None, *NOT_STARTING)):
            raise InputError(f"I cannot read the limit “{word}”. Write them like {example}, or none.")
        limits[_slot_name(found[1] or "") or ""] = int(found[2])
    return limits


def parse_day(typed: str, today: date) -> date:
    """From `Mar 30`, `30 March`, `3/30` or `2025-03-30`: a day of this season, or from May of the coming one."""
    text = " ".join(re.findall(r"[a-z]+|\d+", re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", typed[:40].lower())))
    season = today.year + (today.month >= 5)
    tries = [(text, form) for form in ("%Y %m %d", "%m %d %y", *(f"{form} %Y" for form in _DAY_FORMATS))]
    tries += [(f"{text} {year}", f"{form} %Y") for form in _DAY_FORMATS for year in (season, season - 1)]
    for written, form in tries:
        with suppress(ValueError):
            day = datetime.strptime(written, form).replace(tzinfo=UTC).date()
            if date(season - 1, 10, 1) <= day <= date(season, 4, 30):
                return day
    raise InputError(f"“{typed[:40]}” is not a day from October {season - 1} to April {season}. Write it like Mar 30.")


def parse_clearing(typed: str) -> tuple[int, tuple[int, ...]]:
    """The hour and weekdays (Monday is 0; none for every day) in `3am` or `Wed Sat 11:00`."""
    text = _within(typed, LONGEST_SLOTS, "time").lower()
    clock = re.search(r"\b(\d{1,2})(?::\d\d)?\s*([ap]m)?\b", text)
    words = re.findall(r"\w+", text.replace(clock[0], " ", 1)) if clock else []
    weekdays = [name.lower() + "s" for name in calendar.day_name]
    days = [
        next(
            (day for day, name in enumerate(weekdays) if len(word) > 1 and name.startswith(word.rstrip("s") or word)),
            -1,
        )
        for word in words
        if word not in ("daily", "every", "day", "at", "and", "on", "et")
    ]
    if not clock or -1 in days or int(clock[1]) > (12 if clock[2] else 23):
        raise InputError("Give the time that claims clear in Eastern time, like 3am or Wed Sat 11am.")
    hour = int(clock[1]) % 12 + 12 * (clock[2] == "pm") if clock[2] else int(clock[1])
    return hour, tuple(sorted(set(days)))


def parse_keeping(typed: str) -> tuple[Keeping, int]:
    """From `dynasty`, `redraft`, or how many each team keeps."""
    text = typed.strip().lower()
    if count := re.fullmatch(r"(\d{1,2})(?: keepers?)?", text):
        return Keeping.KEEPER if int(count[1]) else Keeping.REDRAFT, int(count[1])
    if kind := {"none": Keeping.REDRAFT, **{kind.value: kind for kind in Keeping}}.get(text):
        return kind, 0
    raise InputError("For keepers, give how many each team keeps, or dynasty, or redraft.")


def split_words(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", text)


def _within(typed: str, longest: int, what: str) -> str:
    if len(typed) > longest:
        raise InputError(f"The {what} can be at most {longest} characters.")
    return typed


def _slot_name(spelt: str) -> str | None:
    slot = _SLOT_SPELLINGS.get(spelt, spelt)
    return slot if slot in NOT_STARTING or positions_in(slot) <= set(POSITIONS) else None


def _parse_weights(words: Iterable[str]) -> Scoring:
    items: dict[str, float] = {}
    for word in words:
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
