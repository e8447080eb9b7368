"""Phrases that the league's cards share."""

from collections.abc import Mapping
from datetime import date, timedelta

import numpy as np

from bot.cards.words import age, counted, day_name, freshness_note, injury_status, percent, plain, signed
from engine.advice.valuation.team_values import TeamValues
from engine.domain.injuries import Injury
from engine.domain.league import League
from engine.domain.league_rules import Format, LeagueRules
from engine.forecast.current import Forecast

OLD_PASTE = timedelta(days=2)
NO_BREAK = "\N{NO-BREAK SPACE}"


def footer(values: TeamValues) -> str:
    """`league_footer`, with the team's punts."""
    punts = [values.measures.categories[at] for at in np.flatnonzero(values.punted)]
    return league_footer(values.league.league, values.league.forecast, *punts)


def league_footer(league: League, forecast: Forecast, *punts: str) -> str:
    scoring = league.rules.scoring
    parts = [
        f"{scoring.name} scoring" if scoring and scoring.name != "league" else "",
        f"{league.trouble} The league is as it was {age(forecast.now - league.fetched_at)} ago"
        if league.trouble
        else "",
        _old_pastes(league, forecast),
        f"Punting {', '.join(punts)}" if punts else "",
        f"Not projected: {', '.join(league.rules.unprojected)}" if league.rules.unprojected else "",
        freshness_note(forecast.freshness),
    ]
    return " · ".join(filter(None, parts))


def dates(league: League, today: date, periods_ahead: int = 0) -> str:
    """What is left of the current period, or all of a later one."""
    period = league.periods[league.period_number + periods_ahead]
    days = dict.fromkeys(day_name(day, today) for day in (max(today, period.first_day), period.last_day))
    return " to ".join(days) + (", the last week" if period == league.periods[-1] else "")


def weekday(day: date, today: date) -> str:
    """For use within a sentence."""
    return "today" if day == today else f"{day:%A}" if (day - today).days < 7 else day_name(day, today)


def unit(rules: LeagueRules) -> str:
    return "category value" if rules.categories else "points"


def chance_change(label: str, before: float, after: float) -> str:
    """Such as: Title 8% → **11%**."""
    return f"{label} {percent(before)}{NO_BREAK}→{NO_BREAK}**{percent(after)}**"


def result_change(rules: LeagueRules, before: float, after: float, when: str = "this week") -> str:
    """A change in `Prospects.week`, which each format measures in its own way."""
    if rules.format == Format.ROTO:
        return chance_change("Share of standings points", before, after)
    if rules.format == Format.EACH_CATEGORY:
        count = len(rules.categories)
        return f"Categories won {when} {count * before:.1f}{NO_BREAK}→{NO_BREAK}**{count * after:.1f}**"
    return chance_change(f"Win {when}", before, after)


def amount(category: str, total: float) -> str:
    """As a scoreboard shows it."""
    return f"{100 * total:.1f}" if "%" in category else f"{total:.2f}" if "/" in category else f"{total:.0f}"


def category_amounts(totals: Mapping[str, float]) -> str:
    return " · ".join(f"{plain(name)}{NO_BREAK}**{amount(name, total)}**" for name, total in totals.items())


def category_changes(changes: Mapping[str, float]) -> str:
    """A percentage's change is in percentage points."""
    return " · ".join(
        f"{plain(name)}{NO_BREAK}{signed(100 * change if '%' in name else change, 2 if '/' in name else 1)}"
        for name, change in changes.items()
    )


def stat_line(stats: Mapping[str, float]) -> str:
    """Points, rebounds and assists, with steals and blocks where they stand out."""
    shown = ["pts", "reb", "ast", *(stat for stat in ("stl", "blk") if stats[stat] >= max(3, stats["minutes"] / 15))]
    return ", ".join(f"{stats[stat]:.0f}{NO_BREAK}{stat}" for stat in shown)


def injury_note(injury: Injury | None) -> str:
    """To end a player's row."""
    return f" · {injury_status(injury)}" if injury else ""


def unseen_teams_note(league: League) -> list[str]:
    hidden = league.unseen_teams
    return [f"I take the {counted(hidden, 'team')} that I cannot see to hold the best of the rest."] if hidden else []


def _old_pastes(league: League, forecast: Forecast) -> str:
    ages = [forecast.now - team.pasted_at for team in league.teams if team.pasted_at]
    old = [one for one in ages if one >= OLD_PASTE]
    return f"{counted(len(old), 'roster')} pasted {'up to ' * (len(old) > 1)}{age(max(old))} ago" if old else ""
