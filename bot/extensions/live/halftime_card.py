"""The card for /halftime."""

from bot.cards.card import Card, Tone
from bot.cards.words import counted, day_name, freshness_note, percent, signed
from engine.advice.halftime import Halftime, PastHalf, Venue

_VENUES = {Venue.HOME: "at home", Venue.AWAY: "on the road", Venue.NEUTRAL: "on a neutral floor"}


def halftime_card(answer: Halftime) -> Card:
    margin = round(answer.expected_margin)
    setting = f"Against {answer.opponent or 'an average team'}, {_VENUES[answer.venue]}"
    lines = [
        f"**{percent(answer.win_probability)} to win**"
        + ("" if answer.espn_probability is None else f" · ESPN says {percent(answer.espn_probability)}"),
        f"Expected finish: {'win' if margin > 0 else 'lose'} by {abs(margin)}" if margin else "Expected finish: even",
        setting + ("" if answer.blocks is None else f" · {counted(answer.blocks, 'block')}"),
        f"Before tip-off: {percent(answer.pregame_probability)}"
        + ("" if answer.spread is None else f", with a spread of {signed(answer.spread)}"),
    ]
    if answer.resumed:
        lines.append("Play has resumed; this is how it stood at the break.")
    wins = sum(half.won for half in answer.neighbours)
    heading = f"Their {len(answer.neighbours)} nearest halftimes: won {wins}"
    score = f" ({answer.half_score[0]}–{answer.half_score[1]})" if answer.half_score else ""
    return Card(
        f"{answer.team}, {_lead_text(answer.lead)} at the half{score}",
        lines,
        {heading: [_neighbour(half) for half in answer.neighbours]},
        freshness_note(answer.freshness),
        Tone.GOOD if answer.win_probability >= 0.6 else Tone.BAD if answer.win_probability <= 0.4 else Tone.WARNING,
    )


def _lead_text(lead: int) -> str:
    return f"{'up' if lead > 0 else 'down'} {abs(lead)}" if lead else "tied"


def _neighbour(half: PastHalf) -> str:
    blocks = "" if half.blocks is None else f", {half.blocks} blk"
    game = f"{'vs' if half.home else 'at'} {half.opponent}, {day_name(half.day)}"
    return f"**{'W' if half.won else 'L'} by {abs(half.margin)}** {game} · {_lead_text(half.lead)}{blocks}"
