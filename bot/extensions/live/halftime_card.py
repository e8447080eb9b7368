"""The card for /halftime."""

from datetime import date, timedelta

from bot.cards.card import Card, Tone
from bot.cards.words import age, counted, day_name, freshness_note, percent, signed
from bot.extensions.live.win_chart import WinChart
from engine.advice.halftime import Halftime, LivePlay, PastHalf, Venue
from engine.domain.game_state import QUARTERS

_VENUES = {Venue.HOME: "at home", Venue.AWAY: "on the road", Venue.NEUTRAL: "on a neutral floor"}


def halftime_card(answer: Halftime) -> Card:
    live, margin = answer.live, round(answer.expected_margin)
    half = f"{_lead_text(answer.lead)} at the half"
    half += f" ({answer.half_score[0]}–{answer.half_score[1]})" if answer.half_score else ""
    espn = "" if answer.espn_probability is None else f" · ESPN says {percent(answer.espn_probability)}"
    title, lines = f"{answer.team}, {half}", [f"**{percent(answer.win_probability)} to win**{espn}"]
    if live and answer.live_score and answer.period:
        own, other = answer.live_score
        title = f"{answer.team}, {_lead_text(own - other)} ({own}–{other})"
        lines.append(_clock(answer.period, live))
    # In a close finish the chance says more than a margin of a point or two.
    if (answer.period or 0) < QUARTERS:
        lines.append(
            "Expected finish: " + (f"{'win' if margin > 0 else 'lose'} by {abs(margin)}" if margin else "even")
        )
    if answer.resumed:
        lines.append(f"They were {half}")
    tone = Tone.GOOD if answer.win_probability >= 0.6 else Tone.BAD if answer.win_probability <= 0.4 else Tone.WARNING
    setting = f"Against {answer.opponent or 'an average team'}, {_VENUES[answer.venue]}"
    lines += [
        setting + ("" if answer.blocks is None or answer.resumed else f" · {counted(answer.blocks, 'block')}"),
        f"Before tip-off: {percent(answer.pregame_probability)}"
        + ("" if answer.spread is None else f", with a spread of {signed(answer.spread)}"),
    ]
    wins = sum(half.won for half in answer.neighbours)
    heading = f"Their {len(answer.neighbours)} nearest halftimes: won {wins}"
    sections = {heading: [_neighbour(half, answer.freshness.now.date()) for half in answer.neighbours]}
    if not live:
        return Card(title, lines, sections, freshness_note(answer.freshness), tone)
    if live.delayed:
        lines.insert(1, "Play is delayed")
    chart = WinChart(answer.team, answer.period or 0, live.chances, answer.freshness.simulated)
    old = f"{live.age_seconds:.0f} s" if live.age_seconds < 120 else age(timedelta(seconds=live.age_seconds))
    return Card(title, lines, sections, f"Score {old} old · {freshness_note(answer.freshness)}", tone, chart)


def _clock(period: int, live: LivePlay) -> str:
    overtimes = period - QUARTERS
    name = f"Q{period}" if overtimes < 1 else "overtime" if overtimes == 1 else f"overtime {overtimes}"
    if not live.seconds_left:
        return f"End of {name}"
    minutes, seconds = divmod(live.seconds_left, 60)
    left = f"{minutes:.0f}:{int(seconds):02}" if minutes else f"{seconds:.1f} s"
    ball = "" if live.has_ball is None else " · with the ball" if live.has_ball else " · on defense"
    return f"{left} left in {name}{ball}"


def _lead_text(lead: int) -> str:
    return f"{'up' if lead > 0 else 'down'} {abs(lead)}" if lead else "tied"


def _neighbour(half: PastHalf, today: date) -> str:
    blocks = "" if half.blocks is None else f", {half.blocks} blk"
    game = f"{'vs' if half.home else 'at'} {half.opponent}, {day_name(half.day, today)}"
    at_half = (_lead_text(half.lead) + blocks).replace(" ", "\N{NO-BREAK SPACE}")
    return f"**{'W' if half.won else 'L'} by {abs(half.margin)}** {game} · {at_half}"
