"""One whole sync: the releases, then ESPN for what they lack, then what is still missing."""

from collections.abc import Sequence
from datetime import datetime

import pandas as pd

from engine.core.clock import night_of, season_of, slate_day
from engine.core.errors import NotReadyError
from engine.core.progress import Progress
from engine.sources.espn.client import Espn
from engine.sources.espn.late_games import drop_superseded, fetch_late_games
from engine.sources.releases.fetching import Releases
from engine.sources.releases.sync import SyncReport, sync_releases
from engine.store.missing_games import LOOK_BACK, awaited_games, overdue_games
from engine.store.seasons import SeasonStore
from engine.store.tables import BOX, GAMES


def sync(
    releases: Releases, espn: Espn | None, store: SeasonStore, seasons: Sequence[int], now: datetime, progress: Progress
) -> SyncReport:
    """The caller must hold the `sole_writer` lock."""
    report = sync_releases(releases, store, seasons, progress)
    try:
        drop_superseded(store)
        if season_of(slate_day(now)) in seasons:
            if espn:
                progress("Asking ESPN for late box scores", 1, 1)
                late = fetch_late_games(espn, store, now)
                report.from_espn, report.espn_failures = late.added, late.failures
            report.missing, report.overdue = _still_missing(store, now)
    except NotReadyError as damaged_file:
        report.failures.append(str(damaged_file))
    return report


def _still_missing(store: SeasonStore, now: datetime) -> tuple[str, bool]:
    box = store.read_all(BOX)
    games = awaited_games(store.read_all(GAMES), box, now)
    games = games[(games.tip >= now - LOOK_BACK) & (games.day < pd.Timestamp(night_of(now)))]
    if games.empty:
        return "", False
    first, count = games.day.min(), "1 game" if len(games) == 1 else f"{len(games)} games"
    missing = f"The releases have no box score yet for {count} since {first:%b} {first.day}."
    return missing, not overdue_games(games, box, now).empty
