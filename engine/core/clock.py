"""League time: New York days, and seasons named by the year they end."""

import re
from collections.abc import Callable
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from engine.core.errors import InputError

Clock = Callable[[], datetime]

NEW_YORK = ZoneInfo("America/New_York")


def wall_clock() -> datetime:
    return datetime.now(UTC)


def slate_day(moment: datetime) -> date:
    """The calendar day in New York."""
    return moment.astimezone(NEW_YORK).date()


def night_of(moment: datetime) -> date:
    """As `slate_day`, but the three hours after midnight, when late games are still on, belong to the day before."""
    return slate_day(moment - timedelta(hours=3))


def last_occurrence(at: time, zone: ZoneInfo, now: datetime) -> datetime:
    """The latest occurrence of a daily time. If daylight saving skips it, it is an hour later; if repeated, once."""
    today = now.astimezone(zone).date()
    moments = (datetime.combine(today - timedelta(days=back), at, zone).astimezone(UTC) for back in range(3))
    return next(moment for moment in moments if moment <= now)


def next_occurrence(at: time, zone: ZoneInfo, now: datetime) -> datetime:
    return last_occurrence(at, zone, last_occurrence(at, zone, now) + timedelta(hours=30))


def season_of(day: date) -> int:
    """The season in play on a day; from October, the one about to start."""
    return day.year + (day.month >= 10)


def season_label(season: int) -> str:
    return f"{season - 1}-{season % 100:02d}"


def parse_seasons(text: str) -> range:
    """Read `2025` or `2020-2022`."""
    match = re.fullmatch(r"\s*((?:19|20)\d\d)\s*(?:[-–]\s*((?:19|20)\d\d)\s*)?", text)
    seasons = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
    if not seasons:
        raise InputError(f"“{text}” is not a season. Name seasons by the year they end, like 2025 or 2020-2022.")
    return seasons
