"""Grades picks against results. Each function returns None until the result is in."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from engine.core.clock import slate_day
from engine.domain.scoring import Scoring
from engine.models.snapshot import Snapshot
from engine.store.tables import FINAL, POSTPONED

# A game that is still unplayed when our data has run this far past it is assumed to have been called off.
VOID_AFTER = timedelta(days=5)


@dataclass(frozen=True)
class Grade:
    # The player's points or the winning team's id; None makes the pick void.
    value: float | None


VOID = Grade(None)


def winner(snapshot: Snapshot, game_id: int, picked_at: datetime) -> Grade | None:
    """A pick is void if its game was postponed, moved to another day, or had begun by `picked_at`."""
    game, day = snapshot.results.get(game_id), slate_day(picked_at)
    if game and (game.status == POSTPONED or game.day.date() != day):
        return VOID
    # A final with level scores is one whose scores are missing.
    if game and game.status == FINAL and game.home_score != game.away_score:
        if game.tip <= picked_at:
            return VOID
        return Grade(game.home_id if game.home_score > game.away_score else game.away_id)
    return VOID if snapshot.last_day > day + VOID_AFTER else None


def points_scored(
    snapshot: Snapshot, game_id: int, picked_at: datetime, athlete_id: int, scoring: Scoring
) -> Grade | None:
    day = slate_day(picked_at)
    if (result := winner(snapshot, game_id, picked_at)) in (None, VOID):
        return result
    if not snapshot.results[game_id].has_box:
        return VOID if snapshot.last_day > day + VOID_AFTER else None
    played = snapshot.appearances(athlete_id)
    return Grade(float(scoring.points(played.stat_lines[played.days.index(day)]))) if day in played.days else VOID
