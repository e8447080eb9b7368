"""The card for an injury alert."""

from bot.cards.card import Card, Tone
from bot.cards.words import freshness_note, injury_status, moment, percent, plain, span, versus
from engine.advice.players import Projection
from engine.forecast.freshness import Freshness


def injury_alert_card(
    now: Projection, mean_before: float, chance_before: float, absentees: str, scoring: str, freshness: Freshness
) -> Card:
    name, points = plain(now.player), f"{plain(scoring)} points ({span(now.p10, now.p90)})"
    if abs(now.play_probability - chance_before) >= 0.2:
        title = f"{name}: {injury_status(now.injury) if now.injury else 'off the injury list'}"
        better = now.play_probability > chance_before
        lines = [f"**{percent(now.play_probability)} to play**. If he does: {now.mean:.1f} {points}"]
        lines = lines if now.play_probability else []
    else:
        better = now.mean > mean_before
        title = f"{name}: projection {'up' if better else 'down'}"
        cause = plain(absentees) if better and absentees else "His team's injury list has changed"
        lines = [f"{mean_before:.1f} → **{now.mean:.1f}** {points}", cause]
    game = f"{versus(now.game)} · {moment(now.game.tip)}" if now.game else ""
    return Card(title, [*lines, game], footer=freshness_note(freshness), tone=Tone.GOOD if better else Tone.BAD)
