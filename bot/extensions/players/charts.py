"""The charts of /predict and /similar."""

from dataclasses import dataclass

from bot.cards.charts import ACCENT, BACKGROUND, BAR, HEIGHT, MUTED, SECOND, TEXT, WIDTH, Canvas, CanvasChart
from bot.cards.words import signed


@dataclass(frozen=True)
class RecentGames(CanvasChart):
    scoring: str
    games: tuple[tuple[str, float], ...]
    next_opponent: str
    mean: float
    low: float
    high: float
    simulated: bool
    # Whether the scores are values in categories, which are signed.
    is_value: bool = False
    description = "Recent games' scores as bars, and the projection with its 80% range"

    def draw(self, canvas: Canvas) -> None:
        scores = [points for _, points in self.games]
        bottom, top = min(0, self.low, *scores), max(1, self.high, *scores)
        step = min(80, (WIDTH - 130) / max(1, len(scores)))

        def height(points: float) -> float:
            return 42 + (points - bottom) / (top - bottom) * (HEIGHT - 122)

        def label(points: float, digits: int = 0) -> str:
            return signed(points, digits) if self.is_value else f"{points:.{digits}f}"

        canvas.text(
            16,
            HEIGHT - 32,
            f"{self.scoring} {'value' if self.is_value else 'points'}, last {len(scores)} games",
            15,
            MUTED,
            ha="left",
        )
        canvas.box(14, height(self.low), WIDTH - 28, height(self.high) - height(self.low), ACCENT, 0.1)
        for number, (opponent, points) in enumerate(self.games):
            x = 18 + step * (number + 0.5)
            canvas.box(x - 0.4 * step, height(0), 0.8 * step, height(points) - height(0), BAR)
            canvas.text(x, height(max(0, points)) + 7, label(points), 15)
            canvas.text(x, 16, opponent, 11.5, MUTED)
        x = WIDTH - 60
        canvas.box(x - 38, height(self.low), 76, height(self.high) - height(self.low), ACCENT, 0.35)
        canvas.box(x - 42, height(self.mean) - 17, 84, 34, ACCENT)
        canvas.text(x, height(self.mean), label(self.mean, 1), 18, BACKGROUND, va="center_baseline", weight="bold")
        canvas.text(x, max(height(self.high), height(self.mean) + 17) + 7, label(self.high), 14, ACCENT)
        if (label_height := min(height(self.low), height(self.mean) - 17) - 21) > 36:
            canvas.text(x, label_height, label(self.low), 14, ACCENT)
        canvas.text(x, 16, self.next_opponent, 12, ACCENT, weight="bold")


@dataclass(frozen=True)
class Profiles(CanvasChart):
    stats: tuple[str, ...]
    # A name and his z-scores; the first is the player asked about.
    players: tuple[tuple[str, tuple[float, ...]], ...]
    simulated: bool
    description = "Each stat against the league's average, for the player and his two nearest matches"

    def draw(self, canvas: Canvas) -> None:
        scores = [score for _, profile in self.players for score in profile]
        bottom, top = min(-1, *scores), max(1, *scores)
        xs = [40 + number * (WIDTH - 80) / (len(self.stats) - 1) for number in range(len(self.stats))]

        def height(score: float) -> float:
            return 62 + (score - bottom) / (top - bottom) * (HEIGHT - 170)

        for number, (x, stat) in enumerate(zip(xs, self.stats, strict=True)):
            canvas.box(x - 0.5, 52, 1, HEIGHT - 150, MUTED, 0.15)
            canvas.text(x, 12 + 20 * (number % 2), stat, 13, MUTED)
        canvas.box(14, height(0) - 1, WIDTH - 28, 2, MUTED, 0.6)
        canvas.text(WIDTH - 14, HEIGHT - 78, "Grey line: league average", 12, MUTED, ha="right")
        for number, ((name, profile), colour) in reversed(
            list(enumerate(zip(self.players, (ACCENT, SECOND, TEXT), strict=False)))
        ):
            canvas.line(xs, [height(score) for score in profile], colour, 2 if number else 4, marker="o", ms=5)
            canvas.text(
                16, HEIGHT - 28 - 25 * number, name, 14, colour, ha="left", weight="normal" if number else "bold"
            )
