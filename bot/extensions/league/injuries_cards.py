"""The pages of /injuries."""

from datetime import date
from itertools import chain

from bot.cards.card import Card
from bot.cards.words import counted, day_name, freshness_note, injury_status, listed, percent, plain, signed
from bot.extensions.league.wording import NO_BREAK, weekday
from engine.advice.league.injury_report import Gainer, Injured, InjuryReport, Opening
from engine.core.clock import slate_day
from engine.domain.injuries import Injury

PAGE = 6
NO_LIST = "**I have no injury list now,** so I do not know who is hurt or why."


def injuries_cards(report: InjuryReport, note: str = "", page: int = PAGE) -> list[Card]:
    """Each team's gains follow the first of its absent regulars."""
    today, openings, rows = slate_day(report.freshness.now), {one.team: one for one in report.openings}, []
    for one in report.players:
        rows.append(_injured(one, today, report.scope))
        if one.team in openings and one.player in openings[one.team].absent:
            rows[-1] += _gains(openings.pop(one.team))
    own = [
        f"• {_minutes(one)}, without {listed(opening.absent, 2)[0]}"
        for opening in openings.values()
        for one in opening.gainers
        if one.holder == report.scope
    ]
    rows += [["**Your players who gain minutes**", *own]] if own else []

    if report.has_list:
        top = f"{counted(len(report.players), 'player')} listed." if report.players else "Nobody is on the injury list."
    else:
        top = NO_LIST + (" These regulars have been missing games." if report.players else "")
    unknown = [f"I know nothing of {names}." for names in listed(report.unmatched)]
    title = f"Injuries: {plain(report.scope or 'the NBA')}"
    footer = " · ".join(filter(None, [note, freshness_note(report.freshness)]))
    return [
        Card(title, [top, *unknown, *chain(*(["", *row] for row in rows[at : at + page]))], footer=footer)
        for at in range(0, max(1, len(rows)), page)
    ]


def likely_back(injury: Injury | None, likely_from: date | None, today: date) -> str:
    if injury and injury.out_for_season:
        return ""
    return f"likely back {day_name(likely_from, today).replace(' ', NO_BREAK)}" if likely_from else "return unknown"


def _injured(one: Injured, today: date, scope: str | None) -> list[str]:
    holder = plain(one.holder) if one.holder and one.holder != scope else ""
    status, chance = [injury_status(one.injury) if one.injury else "Status unknown"], []
    if one.next_game and one.play_probability:
        chance.append(f"{percent(one.play_probability)} to play {weekday(one.next_game, today)}")
    if one.next_game and one.likely_from != one.next_game:
        (chance or status).append(likely_back(one.injury, one.likely_from, today))
    lines = ([f"**{plain(one.player)}**", one.team, holder], status, chance)
    return [" · ".join(filter(None, parts)) for parts in lines if parts]


def _gains(opening: Opening) -> list[str]:
    lines = [f"Minutes without {listed(opening.absent, 3)[0]}:"]
    for one in opening.gainers:
        whose = f" · **free{NO_BREAK}agent**" if one.free else f" · {plain(one.holder)}" if one.holder else ""
        lines.append(f"• {_minutes(one)}{whose}")
    return lines


def _minutes(one: Gainer) -> str:
    return f"{plain(one.player)} {one.minutes:.0f}{NO_BREAK}min{NO_BREAK}({signed(one.gained, 0)})"
