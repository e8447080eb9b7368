"""The card for /halftime."""

from bot.cards.card import Card, Tone
from bot.cards.words import counted, day_name, freshness_note, percent, signed
from engine.advice.halftime import Halftime, PastHalf, Venue

_VENUES = {Venue.HOME: "at home", Venue.AWAY: "on the road", Venue.NEUTRAL: "on a neutral floor"}


def halftime_card(answer: Halftime) -> Card:
    chance = f"**{percent(answer.win_probability)} to win**"
    half = f"{_lead_text(answer.lead)} at the half"
    half += f" ({answer.half_score[0]}–{answer.half_score[1]})" if answer.half_score else ""
    if answer.live_score:
        own, other = answer.live_score
        title = f"{answer.team}, {_lead_text(own - other)} ({own}–{other}) in {_period_name(answer.period or 0)}"
        espn = "" if answer.espn_probability is None else f" (ESPN: {percent(answer.espn_probability)})"
        lines = [
            f"They were {half}.",
            f"**Halftime's chance to win: {percent(answer.win_probability)}**{espn}. It leaves out the play since.",
        ]
        # A colour would pass for a verdict on the game as it stands.
        tone = Tone.PLAIN
    else:
        title, margin = f"{answer.team}, {half}", round(answer.expected_margin)
        lines = [
            chance + ("" if answer.espn_probability is None else f" · ESPN says {percent(answer.espn_probability)}"),
            "Expected finish: " + (f"{'win' if margin > 0 else 'lose'} by {abs(margin)}" if margin else "even"),
        ]
        tone = (
            Tone.GOOD if answer.win_probability >= 0.6 else Tone.BAD if answer.win_probability <= 0.4 else Tone.WARNING
        )
    setting = f"Against {answer.opponent or 'an average team'}, {_VENUES[answer.venue]}"
    lines += [
        setting + ("" if answer.blocks is None else f" · {counted(answer.blocks, 'block')}"),
        f"Before tip-off: {percent(answer.pregame_probability)}"
        + ("" if answer.spread is None else f", with a spread of {signed(answer.spread)}"),
    ]
    wins = sum(half.won for half in answer.neighbours)
    heading = f"Their {len(answer.neighbours)} nearest halftimes: won {wins}"
    sections = {heading: [_neighbour(half) for half in answer.neighbours]}
    return Card(title, lines, sections, freshness_note(answer.freshness), tone)


def _period_name(period: int) -> str:
    return "overtime" if period > 4 else "the 4th quarter" if period == 4 else "the 3rd quarter"


def _lead_text(lead: int) -> str:
    return f"{'up' if lead > 0 else 'down'} {abs(lead)}" if lead else "tied"


def _neighbour(half: PastHalf) -> str:
    blocks = "" if half.blocks is None else f", {half.blocks} blk"
    game = f"{'vs' if half.home else 'at'} {half.opponent}, {day_name(half.day)}"
    return f"**{'W' if half.won else 'L'} by {abs(half.margin)}** {game} · {_lead_text(half.lead)}{blocks}"
