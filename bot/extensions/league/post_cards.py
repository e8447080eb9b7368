"""The card of a starter warning."""

from datetime import datetime

from bot.cards.card import Card, Tone
from bot.cards.words import injury_status, moment, plain
from engine.domain.injuries import Injury


def starter_out_card(team: str, player: str, injury: Injury, tip: datetime, footer: str) -> Card:
    lines = [
        f"{injury_status(injury)}, and still in the lineup of **{plain(team)}**.",
        f"Tip-off is {moment(tip, 't')}. /start shows whom to play.",
    ]
    return Card(f"{plain(player)} is ruled out", lines, footer=footer, tone=Tone.BAD)
