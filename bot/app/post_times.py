"""A server's time for posts: parsing what an admin types, and working out when it is due."""

import re
from datetime import datetime, time
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.app.state.schema import Server
from engine.core.clock import last_occurrence, next_occurrence, slate_day
from engine.core.errors import InputError

_ZONE_NAMES = {
    "America/New_York": ("et", "est", "edt", "eastern"),
    "America/Chicago": ("ct", "cst", "cdt", "central"),
    "America/Denver": ("mt", "mst", "mdt", "mountain"),
    "America/Los_Angeles": ("pt", "pst", "pdt", "pacific"),
    "Europe/London": ("uk", "bst"),
    "UTC": ("utc", "gmt"),
}


def post_time_has_come(server: Server, now: datetime) -> bool:
    return slate_day(last_occurrence(server.post_time, ZoneInfo(server.time_zone), now)) == slate_day(now)


def next_post_time(server: Server, now: datetime) -> datetime:
    return next_occurrence(server.post_time, ZoneInfo(server.time_zone), now)


def parse_time(typed: str) -> time:
    found = re.fullmatch(
        r"(\d{1,2})(?:[:.h]?(\d\d))?(am?|pm?)?", re.sub(r"\s|\.(?!\d)", "", typed.lower()).replace("noon", "12pm")
    )
    if found:
        hour, minute, am_pm = int(found[1]), int(found[2] or 0), found[3]
        if minute < 60 and (1 <= hour <= 12 if am_pm else hour < 24):
            return time(hour % 12 + 12 * am_pm.startswith("p") if am_pm else hour, minute)
    raise InputError(f"“{typed}” is not a time of day. Try 10:30, 9am or 17:00.")


def find_zone(typed: str) -> str:
    if zone := _zones().get(_folded(typed)):
        return zone
    raise InputError(f"I do not know the time zone “{typed}”. Pick one from the list, such as America/Chicago.")


def suggest_zones(typed: str) -> list[str]:
    return list(dict.fromkeys(zone for name, zone in _zones().items() if _folded(typed) in name))


@cache
def _zones() -> dict[str, str]:
    """By short name, full name and city. EST means New York, whose clocks change, and not the fixed offset."""
    short = {name: zone for zone, names in _ZONE_NAMES.items() for name in names}
    places = sorted(zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/"))
    names = {_folded(zone): zone for zone in places} | {_folded(zone.rpartition("/")[2]): zone for zone in places}
    return short | {name: zone for name, zone in names.items() if name not in short}


def _folded(name: str) -> str:
    return name.strip().lower().replace("_", " ")
