"""The best lines of a night or a week, from stored box scores and the games that are being polled."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from enum import StrEnum

import numpy as np
import pandas as pd

from engine.advice.box_scores import BoxLine, box_lines, stored_players
from engine.core.clock import night_of
from engine.domain.game_state import PlayerState
from engine.domain.league import League
from engine.domain.league_calendar import calendar_week
from engine.domain.scoring import STATS, Scoring
from engine.forecast.current import Forecast
from engine.forecast.freshness import Freshness
from engine.store.tables import POSTPONED

TOP = 10


class Span(StrEnum):
    TONIGHT = "tonight"
    YESTERDAY = "yesterday"
    WEEK = "week"

    def days(self, now: datetime) -> tuple[date, date]:
        """The first and the last. The week is the one since Monday, and on a Monday also the one before."""
        night = night_of(now)
        yesterday = night - timedelta(days=1)
        if self == Span.WEEK:
            return calendar_week(yesterday)[0], night
        return (night, night) if self == Span.TONIGHT else (yesterday, yesterday)


@dataclass(frozen=True)
class BestLine:
    game_id: int
    day: date
    # His game is not over.
    playing: bool
    player: BoxLine


@dataclass(frozen=True)
class BestLines:
    first_day: date
    last_day: date
    scoring: str
    # In a category league, as in `Projection`.
    baseline: float | None
    lines: list[BestLine]
    # Games that have begun and whose box scores we lack.
    games_missing: int
    # When the oldest game in progress was read; None if there is none.
    live_at: datetime | None
    freshness: Freshness


def best_lines(
    forecast: Forecast, scoring: Scoring, first_day: date, last_day: date, league: League | None = None, top: int = TOP
) -> BestLines:
    """The `top` single games of those days by `scoring`, each with who holds the player in `league`."""
    logs, night = forecast.snapshot.logs, night_of(forecast.now)
    stored = logs.iloc[
        logs.day.searchsorted(pd.Timestamp(first_day)) : logs.day.searchsorted(pd.Timestamp(last_day), "right")
    ]
    known = set(stored.game_id)
    polled = [
        state
        for state in forecast.live.values()
        if first_day <= night <= last_day and state.players and state.game_id not in known
    ]
    games = np.array([*stored.game_id, *(state.game_id for state in polled for _ in state.players)])
    days = [*stored.day.dt.date, *(night for state in polled for _ in state.players)]
    players: list[PlayerState] = [*stored_players(stored), *(one for state in polled for one in state.players)]
    lines = np.array([player.line for player in players], np.float32).reshape(-1, len(STATS))
    played = np.flatnonzero(lines.any(axis=1))
    best = played[np.argsort(-scoring.points(lines[played]), kind="stable")[:top]]
    playing = {state.game_id: state.fetched_at for state in polled if state.under_way}
    begun = {
        game.game_id
        for day in pd.date_range(first_day, last_day).date
        for game in forecast.snapshot.results_by_day.get(day, ())
        if game.tip <= forecast.now and game.status != POSTPONED
    }
    shown = box_lines(forecast, [players[row] for row in best], scoring, league)
    return BestLines(
        first_day,
        last_day,
        scoring.name,
        scoring.baseline,
        [
            BestLine(int(games[row]), days[row], games[row] in playing, one)
            for row, one in zip(best, shown, strict=True)
        ],
        len(begun - known - forecast.live.keys()),
        min(playing.values(), default=None),
        forecast.freshness,
    )
