"""The cards of /trade."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import Card, Tone
from bot.cards.words import day_name, injury_status, listed, plain, signed
from bot.extensions.league.wording import NO_BREAK, category_changes, chance_change, footer, result_change
from engine.advice.league.trade import Trade, TradeSide, Verdict
from engine.advice.valuation.team_values import TeamValues
from engine.domain.league_rules import Format, Keeping

_NOTABLE = 0.02
_TONES = {Verdict.ACCEPT: Tone.GOOD, Verdict.EVEN: Tone.PLAIN, Verdict.DECLINE: Tone.BAD}
_FOR_THEM = {Verdict.ACCEPT: "gains", Verdict.EVEN: "about even", Verdict.DECLINE: "loses"}


def trade_card(trade: Trade, values: TeamValues) -> Card:
    (ours, *others), today = trade.sides, values.league.forecast.today
    lines = [f"**Give** {listed(ours.gives)[0]}", f"**Get** {listed(ours.gets)[0]}"]
    lines += _injuries([*ours.gives, *ours.gets], values)
    if trade.too_late and trade.deadline:
        lines.insert(0, f"The trade deadline was {day_name(trade.deadline, today)}. If it could still be made:")
    sections = {"For you": _side(ours, values)}
    sections |= {f"{plain(side.team)}: {_FOR_THEM[side.verdict]}": _side(side, values) for side in others}
    if not others:
        lines.append("I do not know the other roster, so only your side is shown.")
    notes = [f"Counts games to {day_name(trade.last_day, today)}"]
    notes += [f"Trade deadline {day_name(trade.deadline, today)}"] if trade.deadline and not trade.too_late else []
    title, tone = ("Too late", Tone.WARNING) if trade.too_late else (str(ours.verdict), _TONES[ours.verdict])
    return Card(title, lines, sections, " · ".join([*notes, footer(values)]), tone)


def offer_cards(trades: Sequence[Trade], values: TeamValues) -> list[Card]:
    """A page for each trade found."""
    if not trades:
        lines = [
            "I found none that clearly helps you, helps the other side and looks fair.",
            "Fill in both give and get to weigh one of your own.",
        ]
        return [Card("No trade to offer", lines, footer=footer(values))]
    return [replace(trade_card(one, values), title=f"Offer this to {plain(one.sides[1].team)}") for one in trades]


def _injuries(names: Sequence[str], values: TeamValues) -> list[str]:
    hurt = values.league.forecast.news.hurt
    spots = [spot for team in values.league.league.teams for spot in team.roster if spot.name in names]
    return [f"{plain(one.name)}: {injury_status(injury)}" for one in spots if (injury := hurt.get(one.athlete_id or 0))]


def _side(side: TradeSide, values: TeamValues) -> list[str]:
    rules, before, after = values.league.rules, side.before, side.after
    lines = [result_change(rules, before.later, after.later, "a week")]
    if rules.format != Format.ROTO:
        # Without this line, a trade that wins this week at the cost of later ones reads as a loss.
        if len(values.league.periods) > 1 and abs(after.week - before.week) >= _NOTABLE:
            lines = [
                result_change(rules, before.week, after.week),
                result_change(rules, before.later, after.later, "a later week"),
            ]
        if values.race.regular[0] and not values.race.regular.all():
            lines.append(chance_change("Playoffs", before.playoffs, after.playoffs))
        lines.append(chance_change("Title", before.title, after.title))
    if rules.keeping != Keeping.REDRAFT:
        lines.append(f"Later seasons: **{signed(side.later_seasons)}**{NO_BREAK}weeks won")
    lines += [f"Fill the spot with {names}" for names in listed(side.adds)]
    lines += [f"Drop {names} to make room" for names in listed(side.drops)]
    lines += ["This breaks the league's limit at a position."] * side.over_position_limit
    if rules.categories:
        return [*lines, f"A week: {category_changes(side.per_week)}"]
    return [*lines, f"{signed(sum(side.per_week.values()), 0)} points a week"]
