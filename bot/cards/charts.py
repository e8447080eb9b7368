"""Draws charts for replies: sized for a phone, and without axes, which take most of Matplotlib's time."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Hashable
from io import BytesIO
from typing import TYPE_CHECKING, Any

from engine.core.caching import Cache

if TYPE_CHECKING:
    from matplotlib.figure import Figure

BACKGROUND, TEXT, MUTED, BAR, ACCENT, SECOND = "#2b2d31", "#f2f3f5", "#a9afb8", "#66748a", "#f58a42", "#5fb0f5"
WIDTH, HEIGHT = 720, 400
SIMULATED = "SIMULATED DATA"

# Matplotlib is not safe to use from two threads at once.
_drawing = threading.Lock()
_drawn: Cache[Hashable, bytes] = Cache(256)


class Canvas:
    """Coordinates are pixels from the bottom left."""

    def __init__(self, figure: "Figure") -> None:
        self._figure = figure

    def text(self, x: float, y: float, text: str, size: float = 14, colour: str = TEXT, **style: Any) -> None:
        style = {"ha": "center", "va": "baseline", "parse_math": False, **style}
        self._figure.text(x, y, text, transform=None, fontsize=size, color=colour, **style)

    def box(self, x: float, y: float, width: float, height: float, colour: str, alpha: float = 1) -> None:
        from matplotlib.patches import Rectangle

        self._figure.add_artist(Rectangle((x, y), width, height, transform=None, fc=colour, lw=0, alpha=alpha))

    def line(self, xs: list[float], ys: list[float], colour: str, width: float = 2.5, **style: Any) -> None:
        from matplotlib.lines import Line2D

        self._figure.add_artist(Line2D(xs, ys, transform=None, color=colour, lw=width, **style))


def _png(chart: "CanvasChart") -> bytes:
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure
    from PIL import Image

    with _drawing:
        surface = FigureCanvasAgg(Figure((WIDTH / 100, HEIGHT / 100), dpi=100, facecolor=BACKGROUND))
        canvas = Canvas(surface.figure)
        chart.draw(canvas)
        if chart.simulated:
            canvas.text(WIDTH - 14, HEIGHT - 18, SIMULATED, 9, MUTED, ha="right")
        surface.draw()
    file = BytesIO()
    Image.frombuffer("RGBA", (WIDTH, HEIGHT), bytes(surface.buffer_rgba())).convert("RGB").save(
        file, "png", compress_level=1
    )
    return file.getvalue()


class CanvasChart(ABC):
    """Subclasses are frozen dataclasses, so that equal charts are drawn once."""

    simulated: bool

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    def png(self) -> bytes:
        return _drawn.get_or_make(self, lambda: _png(self))
