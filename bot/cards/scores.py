"""Wording for a player's score: fantasy points, or with a `baseline` his value in a league's categories."""

from collections.abc import Sequence

from bot.cards.words import plain, signed, span
from engine.advice.valuation.category_value import CategoryValue
from engine.domain.scoring import score_text

# A category this far from the average drafted player's is one in which he helps or hurts.
NOTABLE = 0.4
ON_A_LINE = 4


def unit(scoring: str, baseline: float | None) -> str:
    return f"{plain(scoring)} {'points' if baseline is None else 'value'}"


def headline(score: str, scoring: str, baseline: float | None) -> str:
    """A value follows its name, since “+15 9-cat” reads as one number."""
    return f"**{score} {unit(scoring, baseline)}**" if baseline is None else f"**{unit(scoring, baseline)} {score}**"


def score_span(low: float, high: float, baseline: float | None) -> str:
    if baseline is None:
        return span(low, high)
    return " to ".join(signed(end, 0) if round(end) else "0" for end in (low - baseline, high - baseline))


def score_with_range(mean: float, low: float, high: float, baseline: float | None) -> str:
    return f"**{score_text(mean, baseline)}** ({score_span(low, high, baseline)})"


def value_note(baseline: float | None) -> str:
    return "" if baseline is None else " · Value: 0 is the average drafted player"


def category_lines(categories: Sequence[CategoryValue], games: float = 1) -> list[str]:
    """His line over `games` games: the counts, then each ratio with its volume."""
    counts = [f"**{one.amount * games:.1f}** {one.name}" for one in categories if one.attempts is None]
    # The first are usually the widest: points, rebounds and assists.
    rows = [counts[:3], *(counts[start : start + ON_A_LINE] for start in range(3, len(counts), ON_A_LINE))]
    lines = [" · ".join(row) for row in rows if row]
    for one in categories:
        if one.made is not None and one.attempts is not None:
            rate = f"{one.amount:.1%}" if one.name.endswith("%") else f"{one.amount:.2f}"
            lines.append(f"**{rate}** {one.name.rstrip('%')} ({one.made * games:.1f}/{one.attempts * games:.1f})")
    return lines


def helps_and_hurts(categories: Sequence[CategoryValue]) -> list[str]:
    """The largest first."""
    ranked = sorted(categories, key=lambda one: -abs(one.value))
    sides = {
        "Helps": [one.name for one in ranked if one.value >= NOTABLE],
        "Hurts": [one.name for one in ranked if one.value <= -NOTABLE],
    }
    return [f"{side}: {', '.join(names)}" for side, names in sides.items() if names]
