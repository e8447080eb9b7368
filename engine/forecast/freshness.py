"""How up to date an answer's data is, and what of it is stale."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Self

import pandas as pd

from engine.core.clock import season_label, season_of, slate_day
from engine.core.errors import NotReadyError
from engine.domain.news import News
from engine.domain.teams import TEAMS
from engine.models.snapshot import Snapshot
from engine.store.missing_games import overdue_games
from engine.store.tables import FINAL

# The months in which the regular season always has games still to come.
SEASON_MONTHS = (10, 11, 12, 1, 2, 3)
# A player model may miss this much of the stored games before it counts as stale.
MODEL_LAG = timedelta(days=4)


@dataclass(frozen=True)
class Freshness:
    now: datetime
    box_scores_through: date
    # When the player model was fitted, which is before the snapshot if later ones were turned down.
    trained_at: datetime
    injuries_at: datetime | None
    # Games that should have a box score by now and do not.
    games_overdue: int
    # Why the last fetch of news failed.
    trouble: str | None
    simulated: bool
    # The season under way or about to start, if the stored schedule has none of its games left.
    schedule_missing: int | None = None
    # How many teams have neither a live roster nor a box score since the summer's signings.
    old_rosters: int = 0

    @classmethod
    def of(cls, snapshot: Snapshot, news: News, now: datetime) -> Self:
        return cls(
            now,
            snapshot.last_day,
            snapshot.published.model_trained_at,
            news.injuries_at,
            _games_overdue(snapshot, now),
            news.trouble,
            snapshot.simulated,
            _schedule_missing(snapshot, slate_day(now)),
            _old_rosters(snapshot, news, slate_day(now)),
        )

    @property
    def model_is_stale(self) -> bool:
        return self.box_scores_through - slate_day(self.trained_at) > MODEL_LAG

    def require_schedule(self) -> None:
        """For answers that count games, which would otherwise find none."""
        if self.schedule_missing:
            raise NotReadyError(
                f"I have no schedule for the games left in {season_label(self.schedule_missing)}, "
                "so I cannot count them. It comes with a sync once it is published; see /status."
            )


def _games_overdue(snapshot: Snapshot, now: datetime) -> int:
    """Games since the last box score, or just before it, that should have one by now."""
    overdue = overdue_games(snapshot.games, snapshot.logs, now)
    return int((overdue.day >= pd.Timestamp(snapshot.last_day - timedelta(days=3))).sum())


def _schedule_missing(snapshot: Snapshot, today: date) -> int | None:
    ran_out = today.month in SEASON_MONTHS and snapshot.games.day.max() < pd.Timestamp(today)
    return season_of(today) if ran_out else None


def _old_rosters(snapshot: Snapshot, news: News, today: date) -> int:
    free_agency = pd.Timestamp(today.year - (today.month < 7), 7, 1)
    games = snapshot.games[(snapshot.games.status == FINAL) & (snapshot.games.day >= free_agency)]
    return len(TEAMS.keys() - news.rosters.keys() - {*games.home_id, *games.away_id})
