"""The card for /waivers."""

from datetime import date, timedelta
from itertools import groupby, pairwise

from bot.cards.card import Card
from bot.cards.words import counted, day_name, listed, percent, plain, signed
from bot.extensions.league.league_card import UNMATCHED
from bot.extensions.league.wording import NO_BREAK, footer, injury_note, result_change, unseen_teams_note, weekday
from engine.advice.league.waiver_plan import Move, PlayerWeek, WaiverPlan
from engine.advice.valuation.measures import POINTS
from engine.advice.valuation.player_table import NOBODY
from engine.advice.valuation.team_values import TeamValues
from engine.domain.injuries import Status

# In `Prospects.worth`: a smaller change to later weeks is not worth a line.
_NOTABLE = 0.03


def waivers_card(plan: WaiverPlan, values: TeamValues) -> Card:
    today, adds = values.league.forecast.today, [move for move in plan.moves if move.add]
    # The gain under it is the whole plan's, not the first move's.
    rest = f", then {counted(len(plan.moves) - 1, 'more move')}" if adds and len(plan.moves) > 1 else ""
    lines = [f"**{headline(plan.moves[0], today)}**{rest}"] if plan.moves else []
    lines += _gain(plan, values, adds) if adds else _no_adds(plan, values)
    sections = {
        ("Today" if day == today else f"{day:%A}, {day_name(day, today)}"): [
            "\n" * bool(at) + "\n".join(_move(move, values)) for at, move in enumerate(moves)
        ]
        for day, moves in groupby(plan.moves, lambda move: move.day)
        if adds or len(plan.moves) > 1
    }
    if adds:
        sections[f"If {plain(adds[0].add or '')} is gone"] = [
            f"{_who(one)} · {_days(one, today)}{injury_note(one.injury)}" for one in plan.fallbacks
        ]
    sections[UNMATCHED] = listed(plan.unmatched)
    notes = " · ".join([*(note.rstrip(".") for note in unseen_teams_note(values.league.league)), footer(values)])
    return Card(f"Waivers for {plain(plan.team)}", lines, sections, notes)


def headline(move: Move, today: date) -> str:
    steps = [
        template.format(plain(name))
        for template, name in (
            ("move {} to IR", move.to_ir),
            ("claim {}" if move.claim else "add {}", move.add),
            ("drop {}", move.drop),
            ("activate {}", move.from_ir),
        )
        if name
    ]
    text = ", ".join(steps)
    if move.day > today and not move.claim:
        return f"Wait until {weekday(move.day, today)}: {text}"
    return text[0].upper() + text[1:] + (f", to clear {weekday(move.day, today)}" if move.claim else "")


def _gain(plan: WaiverPlan, values: TeamValues, adds: list[Move]) -> list[str]:
    rules, used = values.league.rules, len(adds) - plan.spare_adds_used
    when = (
        "next week"
        if plan.periods_ahead
        else "in week one"
        if plan.first_day > values.league.forecast.today
        else "this week"
    )
    points = "" if rules.categories else f" · {signed(plan.changes[POINTS], 0)}{NO_BREAK}points"
    lines = [result_change(rules, plan.chance_before, plan.chance_after, when) + points]
    swings = [
        f"{plain(name)} {percent(before)} → {percent(after)}".replace(" ", NO_BREAK)
        for name, (before, after) in plan.swings.items()
    ]
    lines += [f"Swings {', '.join(swings)}"] if swings else []
    spent = [f"{counted(plan.spare_adds_used, 'spare add')} from this week"] if plan.spare_adds_used else []
    if used or not spent:
        spent.append(
            counted(used, "add") if plan.adds_left is None else f"{used} of your {counted(plan.adds_left, 'add')}"
        )
    streamed = {move.add for move in adds}
    lost = listed([move.drop for move in plan.moves if move.drop and move.drop not in streamed])
    cost = f", and costs you {lost[0].rstrip('.')}" if lost else ""
    lines.append(f"The plan uses {' and '.join(spent)}{cost}.")
    if abs(plan.later_change) >= _NOTABLE:
        lines.append(f"It leaves you {'stronger' if plan.later_change > 0 else 'a little weaker'} for later weeks.")
    return lines


def _no_adds(plan: WaiverPlan, values: TeamValues) -> list[str]:
    league, today = values.league.league, values.league.forecast.today
    if plan.stuck_on_ir:
        return [f"**No add is possible** until you can take {listed(plan.stuck_on_ir)[0]} off IR."]
    if plan.adds_left != 0:
        return ["**No add is worth its drop now.**", "Ask again tomorrow, or after injury news."]
    last = plan.periods_ahead + 1 == len(values.league.periods)
    if last or league.adds_left(values.team, plan.periods_ahead + 1) == 0:
        return ["**You have no adds left this season.**", "/start still sets your best lineup."]
    reset = plan.last_day + timedelta(days=1)
    return ["**You have no adds left this week.**", f"They reset on {reset:%A}, {day_name(reset, today)}."]


def _move(move: Move, values: TeamValues) -> list[str]:
    today, added, dropped = values.league.forecast.today, move.added, move.dropped
    if added is None:
        return [f"**{headline(move, move.day)}**"]
    verb = "Stash" if move.stash else "Claim" if move.claim else "Add"
    starts = round(move.starts)
    notes = [
        _days(added, today),
        _per_game(added, values),
        f"room to start {starts}"
        if starts < len(added.game_days) - 0.5 and not _one_turn(values) and not added.injury
        else "",
        "" if move.bid is None else f"**bid{NO_BREAK}${move.bid}**",
    ]
    lines = [f"**{verb}** {_who(added)}", "↳ " + " · ".join(filter(None, notes)) + injury_note(added.injury)]
    lines += [f"↳ {reason}"] if (reason := _reason(move, added)) else []
    if dropped is None:
        return [*lines, "↳ No drop: you have an open spot"]
    games = counted(len(dropped.game_days), "game") if dropped.game_days else "no games"
    cost = f"{games} left, {_per_game(dropped, values)}{injury_note(dropped.injury)}"
    if dropped.injury and dropped.injury.status == Status.OUT:
        league = values.league
        row = league.row_of.get(dropped.athlete_id, NOBODY)
        expected = counted(round(float(league.table.use[row] @ league.table.played[row])), "more game")
        cost = f"{_per_game(dropped, values)}{injury_note(dropped.injury)}\n↳ I expect {expected} from him this season"
    return [*lines, f"**Drop** {plain(dropped.name)}", f"↳ {cost}"]


def _reason(move: Move, added: PlayerWeek) -> str:
    if move.lasting:
        return "Hold him until he is back" if move.stash else "A lasting upgrade: keep him"
    if added.in_place_of:
        return f"More minutes with {plain(added.in_place_of)} out"
    return "A back-to-back" if any((b - a).days == 1 for a, b in pairwise(added.game_days)) else ""


def _one_turn(values: TeamValues) -> bool:
    return values.league.rules.one_game_a_week or values.league.rules.lock.weekly


def _who(player: PlayerWeek) -> str:
    return f"{plain(player.name)} · {player.nba_team}{NO_BREAK}{'/'.join(player.positions)}"


def _days(player: PlayerWeek, today: date) -> str:
    return ", ".join("today" if day == today else f"{day:%a}" for day in player.game_days) or "no games"


def _per_game(player: PlayerWeek, values: TeamValues) -> str:
    text = f"value {player.per_game:.1f}" if values.league.rules.categories else f"{player.per_game:.0f} a game"
    return text.replace(" ", NO_BREAK)
