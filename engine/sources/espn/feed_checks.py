"""Replies that are well formed but cannot be true. The last good data stands in for them."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime, timedelta

from engine.core.clock import slate_day
from engine.core.errors import SourceError
from engine.domain.injuries import Injury
from engine.domain.news import LiveGame, News

INJURIES_TRUSTED = timedelta(hours=30)
# In season the list holds about 130 players, and its length moves by a few a day.
LEAST_KEPT = 0.6
# Shorter lists than these can really empty, or shrink by that much.
FEWEST_TO_EMPTY, FEWEST_TO_SHRINK = 3, 20
EMPTY_LIST_DOUBTED = timedelta(days=14)


class CollapsedFeedError(SourceError):
    """ESPN is up, but left out most of what it gave before."""


def check_injuries(injuries: Mapping[int, Injury], held: News, now: datetime) -> None:
    """A shrunken list is accepted once the held one is too old to use; an empty one, only after two weeks."""
    before, held_for = len(held.injuries), now - (held.injuries_at or now)
    emptied = not injuries and before >= FEWEST_TO_EMPTY and held_for < EMPTY_LIST_DOUBTED
    shrunk = before >= FEWEST_TO_SHRINK and len(injuries) < LEAST_KEPT * before and held_for < INJURIES_TRUSTED
    if emptied or shrunk:
        raise CollapsedFeedError(
            f"ESPN's injury list fell from {before} players to {len(injuries)}, so I am not using it."
        )


def check_scoreboard(games: Sequence[LiveGame], day: date, held: News) -> None:
    """A game that is called off stays on its day's scoreboard, so a day with several does not become empty."""
    if not games and sum(slate_day(game.tip) == day for game in held.games) > 1:
        raise CollapsedFeedError("ESPN's scoreboard has lost its games, so I am using the last one.")
