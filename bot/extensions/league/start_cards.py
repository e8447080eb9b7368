"""The card for /start."""

from datetime import date
from math import ceil

from bot.cards.card import Card
from bot.cards.words import day_name, injury_status, listed, moment, plain, signed
from bot.extensions.league.league_card import UNMATCHED
from bot.extensions.league.wording import footer, injury_note, result_change, unit, weekday
from engine.advice.league.one_game_advice import Action, Instruction
from engine.advice.league.start import Start, Starter
from engine.advice.valuation.team_values import TeamValues
from engine.domain.league_rules import Format

_HEADINGS = {
    Action.LOCK: "Lock now",
    Action.WAIT: "Wait",
    Action.START: "Start",
    Action.SIT: "Sit",
    Action.PICK: "Games to pick",
}


def start_card(start: Start, values: TeamValues) -> Card:
    rules, today = values.league.rules, values.league.forecast.today
    if start.locked:
        lines, sections = _locked_lines(start, values), {"Best lineup for next week": _lineup(start.next_lineup)}
    elif rules.format == Format.LOCK_IN:
        lines, sections = _lock_in_lines(start, values), _instructions(start, today)
    else:
        picks = [_instruction(one, today) for one in start.instructions if one.action == Action.PICK]
        heading = "Best lineup" + " for the week" * (rules.lock.weekly or rules.one_game_a_week)
        lines = _change_lines(start, values)
        sections = {
            _HEADINGS[Action.PICK]: picks,
            heading: _lineup(start.lineup),
            "No room for": listed(start.no_room_for),
        }
    sections |= {"On your IR but no longer eligible": listed(start.healthy_on_ir), UNMATCHED: listed(start.unmatched)}
    return Card(f"{plain(start.team)}: {day_name(start.day, today)}", lines, sections, footer(values))


def _locked_lines(start: Start, values: TeamValues) -> list[str]:
    if not values.league.rules.lock.weekly:
        return ["**No change is possible:** lineups locked at today's first game."]
    due = [f"The next lineup is due {moment(start.next_due)}."] if start.next_due else []
    return ["**No change is possible:** lineups lock weekly.", *due]


def _change_lines(start: Start, values: TeamValues) -> list[str]:
    rules = values.league.rules
    if not (start.start or start.sit):
        if start.held_back or any(starter.has_game for starter in start.lineup):
            return ["**Leave your lineup as it is.**", *_reason(start, values)]
        weekly = rules.lock.weekly or rules.one_game_a_week
        return [f"**Nothing to change:** you have no game left to start {'this week' if weekly else 'today'}."]
    lines = [f"**{verb}** {listed(names)[0]}" for verb, names in (("Start", start.start), ("Sit", start.sit)) if names]
    if not start.lineup_known and start.start:
        lines = [
            f"**Sit** {listed(start.sit)[0]}, and start the rest." if start.sit else "**Start everyone with a game.**"
        ]
    if start.lineup_known or start.held_back:
        points = f" · {signed(start.gain)} {unit(rules)}" if not (rules.categories or start.held_back) else ""
        lines += [] if values.game_price else [result_change(rules, start.chance_before, start.chance_after) + points]
    return lines + _reason(start, values)


def _reason(start: Start, values: TeamValues) -> list[str]:
    if start.held_back and values.game_price:
        return [f"Your capped games are better spent than on {listed(start.held_back)[0]}."]
    if start.protects:
        whom = "them" if len(start.held_back) > 1 else plain(start.held_back[0])
        return [f"Sitting {whom} protects {plain(start.protects)}."]
    return [f"{plain(name)}: {injury_status(injury)}" for name, injury in start.injuries.items()]


def _lock_in_lines(start: Start, values: TeamValues) -> list[str]:
    """The names that need a tap now. Each one's numbers are in his own row."""
    urgent = (Action.LOCK, Action.START, Action.SIT)
    names = {action: [one.player for one in start.instructions if one.action == action] for action in urgent}
    lines = [f"**{action.title()}** {listed(names[action], 4)[0]}" for action in urgent if names[action]]
    changed = start.lineup_known and (start.start or start.sit)
    gain = [result_change(values.league.rules, start.chance_before, start.chance_after)] if changed else []
    return (lines or ["**Nothing to lock or change now.**"]) + gain


def _instructions(start: Start, today: date) -> dict[str, list[str]]:
    slots = {starter.player: f" ({plain(starter.slot)})" for starter in start.lineup}
    return {
        _HEADINGS[action]: [
            _instruction(one, today, slots[one.player] if action == Action.START else "")
            for one in start.instructions
            if one.action == action
        ]
        for action in (Action.LOCK, Action.START, Action.WAIT)
    }


def _instruction(one: Instruction, today: date, slot: str = "") -> str:
    name = f"**{plain(one.player)}**{slot}"
    if one.action == Action.LOCK or one.day is None:
        return f"{name} {one.score:g} · " + (
            f"waiting averages {one.expected:.0f}" if one.expected else "no games left"
        )
    when = "in this game" if one.playing_now else weekday(one.day, today)
    if one.action == Action.PICK:
        return f"{name} · {when} · {one.expected:.0f} expected"
    then = (
        f"last game {'is on' if one.playing_now else when}"
        if one.lock_at is None
        else f"lock {ceil(one.lock_at)}+ {when}"
    )
    return f"{name} · {then}" if one.score is None else f"{name} · pass on {one.score:g}; {then}"


def _lineup(lineup: list[Starter]) -> list[str]:
    return [_starter(starter) for starter in lineup] if any(starter.player for starter in lineup) else []


def _starter(starter: Starter) -> str:
    if starter.player is None:
        return f"**{plain(starter.slot)}** empty"
    state = "locked" if starter.locked else f"{starter.value:.1f}" if starter.has_game or starter.value else "no game"
    return f"**{plain(starter.slot)}** {plain(starter.player)} · {state}{injury_note(starter.injury)}"
