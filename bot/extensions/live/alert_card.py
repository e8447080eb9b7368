"""The cards for injury alerts."""

from bot.cards.card import Card, Tone
from bot.cards.scores import category_lines, score_span, unit
from bot.cards.words import freshness_note, injury_status, moment, percent, plain, versus
from engine.advice.players import Projection
from engine.domain.scoring import score_text
from engine.forecast.freshness import Freshness


def status_alert_card(now: Projection, was: str | None, better: bool, scoring: str, freshness: Freshness) -> Card:
    """`was` is the status that the server last heard of."""
    title = f"{plain(now.player)}: {injury_status(now.injury) if now.injury else 'off the injury list'}"
    lines = [f"He was listed as {was.lower()}."] if was else []
    if now.game and now.game.tip <= freshness.now:
        lines.append(f"His team's game {versus(now.game)} is under way.")
    elif now.game:
        if now.play_probability:
            score = f"{score_text(now.mean, now.baseline)} {_range(now, scoring)}"
            lines += [
                f"**{percent(now.play_probability)} to play**. If he does: {score}",
                *category_lines(now.categories),
            ]
        lines += _next_game(now)
    return _alert(title, lines, better, freshness)


def projection_alert_card(now: Projection, before: float, absentees: str, scoring: str, freshness: Freshness) -> Card:
    better = now.mean > before
    cause = plain(absentees) if better and absentees else "His team's injury list has changed"
    move = f"{score_text(before, now.baseline)} → **{score_text(now.mean, now.baseline)}** {_range(now, scoring)}"
    lines = [move, cause, *category_lines(now.categories), *_next_game(now)]
    return _alert(f"{plain(now.player)}: projection {'up' if better else 'down'}", lines, better, freshness)


def _range(now: Projection, scoring: str) -> str:
    name = ("" if now.baseline is None else "in ") + unit(scoring, now.baseline)
    return f"{name} ({score_span(now.p10, now.p90, now.baseline)})"


def _next_game(now: Projection) -> list[str]:
    return [f"Next game: {versus(now.game)} · {moment(now.game.tip)}"] if now.game else []


def _alert(title: str, lines: list[str], better: bool, freshness: Freshness) -> Card:
    return Card(title, lines, footer=freshness_note(freshness), tone=Tone.GOOD if better else Tone.BAD)
