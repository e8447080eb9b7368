"""The small phrases that many cards share."""

import re
from collections.abc import Sequence
from datetime import date, datetime, timedelta

from engine.advice.players import Game
from engine.core.clock import season_label
from engine.domain.injuries import Injury
from engine.domain.teams import TEAMS
from engine.forecast.freshness import Freshness

SIMULATED = "Simulated league"


def plain(text: str) -> str:
    """Escapes text from a user or a feed, so that it cannot format, link or mention."""
    escaped = re.sub(r"([\\*_~`|<>\[\]#])", r"\\\1", " ".join(text.split()))
    return re.sub(r"(@|:(?=//))", "\\1\N{ZERO WIDTH SPACE}", escaped)


def percent(chance: float) -> str:
    """Never 0% or 100%, since no forecast is certain."""
    return "<1%" if chance < 0.005 else ">99%" if chance > 0.995 else f"{chance:.0%}"


def signed(number: float, digits: int = 1) -> str:
    return f"{round(number, digits) + 0:+.{digits}f}".replace("-", "−")


def span(low: float, high: float) -> str:
    return f"{round(low)}–{round(high)}" if round(low) >= 0 else f"{signed(low, 0)} to {round(high)}"


def counted(number: float, noun: str) -> str:
    return f"{number:g} {noun}{'' if number == 1 else 's'}"


def listed(names: Sequence[str], most: int = 12) -> list[str]:
    """The names as one line of text, or an empty list if there are none."""
    rest = f" and {len(names) - most} more" if len(names) > most else ""
    return [", ".join(map(plain, names[:most])) + rest] if names else []


def moment(when: datetime, style: str = "f") -> str:
    """Shown in each reader's own time zone: f is date and time, t the time, R how long from now."""
    return f"<t:{int(when.timestamp())}:{style}>"


def day_name(day: date, today: date | None = None) -> str:
    recent = today is not None and abs(today - day) < timedelta(days=120)
    return f"{day:%b} {day.day}" + ("" if recent else f", {day.year}")


def age(elapsed: timedelta) -> str:
    minutes = max(0, elapsed.total_seconds() // 60)
    if minutes < 120:
        return f"{minutes:.0f} min"
    return f"{minutes // 60:.0f} hours" if minutes < 48 * 60 else f"{elapsed.days} days"


def versus(game: Game | None) -> str:
    return f"{'vs' if game.home else 'at'} {game.opponent}" if game else "vs an average opponent"


def injury_status(injury: Injury) -> str:
    status = "Out for the season" if injury.out_for_season else injury.status
    # ACL and G League keep their capitals.
    ailment = injury.ailment if injury.ailment.partition(" ")[0].isupper() else injury.ailment.lower()
    return status + (f" ({plain(ailment)})" if ailment else "")


def freshness_note(freshness: Freshness) -> str:
    return " · ".join([data_ages(freshness), *stale_parts(freshness)])


def data_ages(freshness: Freshness) -> str:
    parts = [SIMULATED] if freshness.simulated else []
    parts.append(f"Box scores through {day_name(freshness.box_scores_through, freshness.now.date())}")
    if freshness.games_overdue:
        parts[-1] += f" ({counted(freshness.games_overdue, 'later game')} missing)"
    known = freshness.injuries_at
    parts.append(f"Injury news {age(freshness.now - known)} old" if known else "No injury news")
    return " · ".join(parts)


def stale_parts(freshness: Freshness) -> list[str]:
    """What is out of date besides the box scores."""
    parts = [freshness.trouble] if freshness.trouble else []
    if freshness.schedule_missing:
        parts.append(f"No schedule for the rest of {season_label(freshness.schedule_missing)}")
    if teams := freshness.old_rosters:
        whose = "Rosters" if teams == len(TEAMS) else f"The rosters of {counted(teams, 'team')}"
        parts.append(f"{whose} are last season's, without the summer's moves")
    if freshness.model_is_stale:
        parts.append(f"The model is {age(freshness.now - freshness.trained_at)} old")
    return parts
