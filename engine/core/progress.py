"""How a long task reports its progress to a front end."""

from collections.abc import Callable

# Called with what is being done, how much of it is finished, and how much there is.
Progress = Callable[[str, float, float], None]


def portion(progress: Progress, start: float, end: float) -> Progress:
    """The Progress for a part of the work that runs from `start` to `end`, as shares of the whole."""
    return lambda step, done, total: progress(step, start + (end - start) * done / total, 1)
