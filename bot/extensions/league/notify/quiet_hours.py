"""The hours in which a member gets no message, on his own clock."""

import re
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.app.post_times import parse_time
from bot.app.state.schema import Subscription
from engine.core.clock import last_occurrence, next_occurrence
from engine.core.errors import InputError

# Until 10, so that a member three hours west of his server's zone is not woken.
USUAL_QUIET = time(22), time(10)
# For this long before and after quiet hours, he is told what falls within them.
MARGIN = timedelta(hours=1)


@dataclass(frozen=True)
class QuietHours:
    start: time
    end: time
    zone: ZoneInfo

    @classmethod
    def of(cls, subscription: Subscription) -> "QuietHours":
        return cls(subscription.quiet_from, subscription.quiet_until, ZoneInfo(subscription.time_zone))

    def cover(self, now: datetime) -> bool:
        return last_occurrence(self.start, self.zone, now) > last_occurrence(self.end, self.zone, now)

    def ahead(self, now: datetime, usual: timedelta) -> datetime:
        """How far to look for deadlines: just before quiet hours, to their end."""
        if self.start != self.end and next_occurrence(self.start, self.zone, now) - now <= MARGIN:
            return max(now + usual, next_occurrence(self.end, self.zone, now) + MARGIN)
        return now + usual

    def back(self, now: datetime, usual: timedelta) -> datetime:
        """How far to look for news: just after quiet hours, to their start."""
        if self.start != self.end and now - last_occurrence(self.end, self.zone, now) <= MARGIN:
            return min(now - usual, last_occurrence(self.start, self.zone, now))
        return now - usual

    def midnight(self, now: datetime) -> datetime:
        return last_occurrence(time(0), self.zone, now)


def parse_quiet(typed: str) -> tuple[time, time]:
    text = typed.strip().lower().replace("midnight", "12am")
    if text in ("off", "none", "no", "never"):
        return time(0), time(0)
    ends = re.split(r"[-–—]|to|until", text)
    if len(ends) != 2 or not all(end.strip() for end in ends):
        raise InputError(f"“{typed}” is not a span of hours. Try 11pm-8am, 23:00-8:00 or off.")
    start, end = (parse_time(one.strip()) for one in ends)
    if start == end:
        raise InputError("Quiet hours must end at another time than they start. For none, use off.")
    if re.fullmatch(r"[1-9]\d?", ends[0].strip()) and end < start <= time(12):
        raise InputError(f"Does “{typed}” start in the morning or at night? Try 11pm-8am or 23:00-8:00.")
    return start, end
