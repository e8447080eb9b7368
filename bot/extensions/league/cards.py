"""Cards for the league commands and posts."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta

from bot.cards.card import Card, Tone
from bot.cards.words import (
    age,
    counted,
    day_name,
    freshness_note,
    injury_status,
    listed,
    moment,
    plain,
    signed,
)
from bot.extensions.league.league_card import UNMATCHED
from engine.advice.league.moves import Pickup, Trade, TradeSide
from engine.advice.league.rankings import Ranked
from engine.advice.league.valuation import Valuation
from engine.advice.league.week import LockAdvice, Start, Starter, Week
from engine.domain.injuries import Injury
from engine.domain.league_rules import Lock

OLD_PASTE = timedelta(days=2)


def week_card(week: Week, values: Valuation) -> Card:
    lines = [
        f"**{player.mean:.0f}** {plain(player.player)} · {counted(player.games, 'game')}"
        + (
            _injury_note(player.injury)
            or (f", {player.expected_games:.1f} expected" if player.expected_games < 0.7 * player.games else "")
        )
        for player in week.players
    ]
    lines.append(
        f"\n**{week.total:.0f} {_unit(values)}** in all" + (", one game each" if values.rules.one_game_a_week else "")
    )
    if round(week.startable) < round(week.total):
        lines.append(f"Your slots have room for {week.startable:.0f} of that.")
    if not any(player.games for player in week.players):
        lines = ["None of these players has a game left this week." if week.players else "This roster is empty."]
    title = f"{plain(week.team)}: {_dates(values)}"
    sections = {"Still to come": _categories(week.categories), UNMATCHED: listed(week.unmatched)}
    return Card(title, lines, sections, _footer(values))


def start_card(start: Start, values: Valuation) -> Card:
    weekly = values.rules.one_game_a_week or values.rules.lock.weekly
    if values.week_locked:
        lines = ["**No change is possible:** lineups lock weekly."]
        lines += [f"The next lineup is due {moment(start.next_due)}."] if start.next_due else []
    elif not any(starter.has_game for starter in start.lineup) and not start.locks:
        lines = ["None of your players has a game left " + ("this week." if weekly else "today.")]
    elif values.rules.lock == Lock.FIRST_GAME and values.forecast.teams_under_way:
        lines = ["**No change is possible:** lineups locked at today's first game."]
    elif start.start is None:
        lines = []
    elif start.start or start.sit:
        moves = [
            f"**{verb}** {listed(names)[0]}" for verb, names in (("Start", start.start), ("Sit", start.sit)) if names
        ]
        lines = [*moves, f"That adds {start.gain:.1f} {_unit(values)}."]
    else:
        lines = ["Your lineup is already the best."]
    sections = {
        "Lock or wait?": [_lock(advice) for advice in start.locks],
        "This week's lineup" if values.week_locked else "Best lineup" + " for the week" * weekly: [
            _starter(starter) for starter in start.lineup if starter.locked or not values.week_locked
        ],
        "No room for": listed(start.no_room_for),
        "On your IR but off the injury list": listed(start.healthy_on_ir),
        UNMATCHED: listed(start.unmatched),
    }
    return Card(
        f"{plain(start.team)}: {day_name(values.ahead.today, values.ahead.today)}", lines, sections, _footer(values)
    )


def waivers_card(pickups: Sequence[Pickup], team: str, values: Valuation) -> Card:
    sections = {
        f"{plain(one.player)}: {signed(one.gain)}": [
            (
                f"{counted(one.games, 'game')} to pick from"
                if values.rules.one_game_a_week
                else f"Room to start {one.starts} of {counted(one.games, 'game')}"
            )
            + _injury_note(one.injury)
            + (f" · good for {', '.join(one.helps)}" if one.helps else ""),
            f"Drop {plain(one.drop)}" if one.drop else "You have an open spot",
        ]
        for one in pickups
    }
    lines = [
        f"What each adds in {_unit(values)}, {_dates(values)}." if pickups else "No free agent would add to your week."
    ]
    if values.week_locked:
        lines = ["This week's lineup is locked, so no add can play before next week."]
    elif any(one.name == team and values.league.adds_left(one) == 0 for one in values.league.teams):
        lines = ["You have no adds left."]
    return Card(f"Waivers for {plain(team)}", lines + _unseen_teams_note(values), sections, _footer(values))


def trade_card(trade: Trade, values: Valuation) -> Card:
    lines = [f"Over the {trade.weeks:.0f} weeks left, in {_unit(values)}, counting only games there is room to start."]
    lines += [] if len(trade.sides) == 2 else ["The other team has not pasted its roster, so only your side is shown."]
    sections = {
        f"{plain(side.team)}: {signed(side.change / trade.weeks)} a week": _trade_side(side, trade.weeks)
        for side in trade.sides
    }
    return Card("The trade", lines, sections, _footer(values), Tone.GOOD if trade.sides[0].change > 0 else Tone.WARNING)


def rankings_card(ranked: Sequence[Ranked], values: Valuation, *, show_owners: bool) -> Card:
    def line(number: int, one: Ranked) -> str:
        worth = signed(one.per_game) if values.categories else f"{one.per_game:.1f}"
        about = [
            f"{worth}" + (f" × {one.games:.0f}" if one.games else ""),
            *([", ".join(one.strengths)] if one.strengths else []),
        ]
        about += [plain(one.owner or "free agent")] if show_owners else []
        return f"**{number}. {plain(one.player)}** · {' · '.join(about)}{_injury_note(one.injury)}"

    unit = "Category value against the average drafted player" if values.categories else _unit(values).capitalize()
    lines = [
        f"{unit} a game × games to expect for the rest of the season.",
        *(line(*pair) for pair in enumerate(ranked, 1)),
    ]
    return Card("Rankings", lines, footer=_footer(values))


def starter_out_card(team: str, player: str, injury: Injury, tip: datetime, footer: str) -> Card:
    lines = [
        f"{injury_status(injury)}, and still in the lineup of **{plain(team)}**.",
        f"Tip-off is {moment(tip, 't')}. /start shows whom to play.",
    ]
    return Card(f"{plain(player)} is ruled out", lines, footer=footer, tone=Tone.BAD)


def _old_pastes(values: Valuation) -> str:
    ages = [values.forecast.now - team.pasted_at for team in values.league.teams if team.pasted_at]
    old = [one for one in ages if one >= OLD_PASTE]
    return f"{counted(len(old), 'roster')} pasted {'up to ' * (len(old) > 1)}{age(max(old))} ago" if old else ""


def _unit(values: Valuation) -> str:
    return "category value" if values.categories else "points"


def _dates(values: Valuation) -> str:
    league, today = values.league, values.ahead.today
    return f"{day_name(max(today, league.period.first_day), today)} to {day_name(league.period.last_day, today)}" + (
        ", the last week" if league.period == league.periods[-1] else ""
    )


def _footer(values: Valuation) -> str:
    league, forecast = values.league, values.forecast
    punted = [category.name for category in league.rules.categories if category not in values.categories]
    scoring = league.rules.scoring
    parts = [
        f"{scoring.name} scoring" if scoring and scoring.name != "league" else "",
        f"{league.trouble} The league is as it was {age(forecast.now - league.fetched_at)} ago"
        if league.trouble
        else "",
        _old_pastes(values),
        f"Punting {', '.join(punted)}" if punted else "",
        f"Not projected: {', '.join(league.rules.unprojected)}" if league.rules.unprojected else "",
        freshness_note(forecast.freshness),
    ]
    return " · ".join(filter(None, parts))


def _unseen_teams_note(values: Valuation) -> list[str]:
    hidden = values.league.unseen_teams
    return [f"I take the {counted(hidden, 'team')} that I cannot see to hold the best of the rest."] if hidden else []


def _injury_note(injury: Injury | None) -> str:
    return f" · {injury_status(injury)}" if injury else ""


def _amount(category: str, amount: float) -> str:
    return f"{100 * amount:.1f}" if "%" in category else f"{amount:.2f}" if "/" in category else f"{amount:.0f}"


def _categories(totals: Mapping[str, float]) -> list[str]:
    return [" · ".join(f"{plain(name)} **{_amount(name, total)}**" for name, total in totals.items())] if totals else []


def _starter(starter: Starter) -> str:
    if starter.player is None:
        return f"**{plain(starter.slot)}** empty"
    state = "locked" if starter.locked else f"{starter.worth:.1f}" if starter.has_game or starter.worth else "no game"
    return f"**{plain(starter.slot)}** {plain(starter.player)} · {state}{_injury_note(starter.injury)}"


def _lock(advice: LockAdvice) -> str:
    later = (
        f"{advice.by_waiting:.1f} expected from {counted(advice.games_left, 'more game')}"
        if advice.games_left
        else "no games left"
    )
    verdict = "Lock" if advice.score >= advice.by_waiting else "Wait on"
    return f"**{verdict}** {plain(advice.player)}'s {advice.score:g} · {later}"


def _trade_side(side: TradeSide, weeks: float) -> list[str]:
    changes = [
        f"{plain(name)} {signed(100 * change if '%' in name else change if '/' in name else change / weeks)}"
        for name, change in side.categories.items()
    ]
    return [
        f"Gets {listed(side.gets)[0]}",
        *(
            f"{verb} {listed(names)[0]}"
            for verb, names in (("Fills the spot with", side.adds), ("Has to drop", side.drops))
            if names
        ),
        f"{signed(side.change, 0)} in all ({signed(100 * side.change / max(side.before, 1))}%)",
        *([" · ".join(changes)] if changes else []),
    ]
