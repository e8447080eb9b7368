"""The chart of a team's chance to win through a game."""

from dataclasses import dataclass

from bot.cards.charts import ACCENT, BAR, HEIGHT, MUTED, WIDTH, Canvas, CanvasChart
from bot.cards.words import percent
from engine.domain.game_state import QUARTERS, period_end

LEFT, RIGHT, BOTTOM, TOP = 84, WIDTH - 92, 48, HEIGHT - 66


@dataclass(frozen=True)
class WinChart(CanvasChart):
    team: str
    period: int
    # The seconds played and the team's chance.
    chances: tuple[tuple[float, float], ...]
    simulated: bool

    @property
    def description(self) -> str:
        first, last = (percent(self.chances[end][1]) for end in (0, -1))
        return f"{self.team}: the chance to win, from {first} at tip-off to {last} now"

    def draw(self, canvas: Canvas) -> None:
        periods = max(self.period, QUARTERS)

        def across(seconds: float) -> float:
            return LEFT + (RIGHT - LEFT) * seconds / period_end(periods)

        def up(chance: float) -> float:
            return BOTTOM + (TOP - BOTTOM) * chance

        canvas.text(20, HEIGHT - 40, f"{self.team}: chance to win", 17, ha="left", weight="bold")
        for chance in (0, 0.5, 1):
            canvas.line([LEFT, RIGHT], [up(chance)] * 2, BAR, 1)
            canvas.text(LEFT - 8, up(chance), f"{chance:.0%}", 15, MUTED, ha="right", va="center")
        for period in range(1, periods + 1):
            start, end = across(period_end(period - 1)), across(period_end(period))
            canvas.line([end, end], [BOTTOM, TOP], BAR, 1, linestyle=":")
            canvas.text((start + end) / 2, BOTTOM - 30, f"Q{period}" if period <= QUARTERS else "OT", 15, MUTED)
        xs, ys = [across(seconds) for seconds, _ in self.chances], [up(chance) for _, chance in self.chances]
        canvas.line(xs, ys, ACCENT, marker="o", markevery=[-1], markersize=8)
        canvas.text(xs[-1] + 10, ys[-1], percent(self.chances[-1][1]), 17, ha="left", va="center", weight="bold")
