"""The chart of /record."""

from dataclasses import dataclass

from bot.cards.charts import ACCENT, HEIGHT, MUTED, SECOND, WIDTH, Canvas, CanvasChart


@dataclass(frozen=True)
class DailyErrors(CanvasChart):
    # Each day's name, our mean absolute error so far, and the season average's.
    days: tuple[tuple[str, float, float], ...]
    simulated: bool
    description = "Our average miss and the season average's, as the graded days add up"

    def draw(self, canvas: Canvas) -> None:
        names, ours, theirs = zip(*self.days, strict=True)
        bottom, top = min(*ours, *theirs) - 0.5, max(*ours, *theirs) + 0.5
        xs = [
            50 + (number + (len(names) == 1)) * (WIDTH - 260) / max(1, len(names) - 1) for number in range(len(names))
        ]
        canvas.text(16, HEIGHT - 32, "Average miss so far (lower is better)", 15, MUTED, ha="left")
        for label, errors, colour in (("Season avg", theirs, SECOND), ("Sixth Man", ours, ACCENT)):
            ys = [55 + (error - bottom) / (top - bottom) * (HEIGHT - 125) for error in errors]
            canvas.line(xs, ys, colour, 3, marker="o", ms=6 if len(names) < 30 else 0)
            above = errors[-1] > min(ours[-1], theirs[-1]) or (ours[-1] == theirs[-1] and errors is theirs)
            canvas.text(
                xs[-1] + 14, ys[-1], f"{label} {errors[-1]:.1f}", 15, colour, ha="left", va="bottom" if above else "top"
            )
        for number in sorted({0, len(names) // 2, len(names) - 1}):
            canvas.text(xs[number], 18, names[number], 13, MUTED)
