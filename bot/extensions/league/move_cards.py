"""The cards of a trade that was made, and of a day's adds and drops."""

from collections.abc import Sequence

from bot.cards.card import Card
from bot.cards.words import day_name, listed, plain, signed
from bot.extensions.league.wording import NO_BREAK, chance_change, league_footer, result_change
from engine.advice.league.trade import TradeSide, Verdict
from engine.domain.league import League
from engine.domain.league_rules import Format, Keeping
from engine.domain.roster_changes import from_rosters
from engine.domain.transactions import Transaction
from engine.forecast.current import Forecast

_VERDICTS = {Verdict.ACCEPT: "gains", Verdict.EVEN: "about even", Verdict.DECLINE: "loses"}


def made_trade_card(sides: Sequence[TradeSide], trade: Transaction, league: League, forecast: Forecast) -> Card:
    """It leaves out each side's `adds` and `drops`, which would tell its rivals whom to add."""
    gaining, losing = ([one.team for one in sides if one.verdict == kind] for kind in (Verdict.ACCEPT, Verdict.DECLINE))
    if gaining:
        verdict = "it helps everyone" if len(gaining) == len(sides) else f"it favours {listed(gaining)[0]}"
    else:
        verdict = f"it hurts {listed(losing)[0]}" if losing else "about even"
    sections = {f"{plain(side.team)}: {_VERDICTS[side.verdict]}": _side(side, league) for side in sides}
    lines = [f"**My verdict: {verdict}.**"]
    unknown = listed([move.name for move in trade.moves if not move.athlete_id])
    lines += [f"Not counted, since I could not match the name: {names}" for names in unknown]
    title = f"Trade: {' and '.join(plain(side.team) for side in sides)}"
    return Card(title, lines, sections, _footer([trade], league, forecast))


def digest_card(transactions: Sequence[Transaction], league: League, forecast: Forecast) -> Card:
    lines = []
    for team in league.teams:
        moves = [(move, one.bid) for one in transactions for move in one.moves]
        added = [
            plain(move.name) + (f"{NO_BREAK}(${bid})" if bid else "") for move, bid in moves if move.to_team == team.key
        ]
        dropped = [plain(move.name) for move, _ in moves if move.from_team == team.key]
        own = [f"{verb} {', '.join(names)}" for verb, names in (("Added", added), ("Dropped", dropped)) if names]
        lines += [f"**{plain(team.name)}**", *own] if own else []
    title = f"Adds and drops, {day_name(forecast.today, forecast.today)}"
    return Card(title, lines, footer=_footer(transactions, league, forecast))


def _side(side: TradeSide, league: League) -> list[str]:
    rules, before, after = league.rules, side.before, side.after
    lines = [f"Gets **{names}**" for names in listed(side.gets)] or ["Gets no player"]
    if not league.finished:
        lines.append(result_change(rules, before.later, after.later, "a week"))
        lines += [chance_change("Title", before.title, after.title)] * (rules.format != Format.ROTO)
    if rules.keeping != Keeping.REDRAFT:
        lines.append(f"Later seasons: **{signed(side.later_seasons)}**{NO_BREAK}weeks won")
    return lines


def _footer(transactions: Sequence[Transaction], league: League, forecast: Forecast) -> str:
    how = "Seen by comparing rosters · " if any(map(from_rosters, transactions)) else ""
    return how + league_footer(league, forecast)
