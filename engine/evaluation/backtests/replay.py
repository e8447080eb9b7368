"""Past days put through the live path: a trained snapshot, rosters and an injury list, with starters unknown."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import date, datetime, time
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from filelock import FileLock

from engine.core.clock import NEW_YORK, slate_day
from engine.core.progress import Progress
from engine.domain.counts import stat_lines_of
from engine.domain.news import News
from engine.domain.scoring import DRAFTKINGS
from engine.evaluation.backtests.players import require_earlier_season
from engine.features.form import Form
from engine.forecast.current import Forecast, build_forecast
from engine.models.records import RECORDS
from engine.models.snapshot import Snapshot
from engine.models.training import train
from engine.sources.past_news import past_news
from engine.store.history import History
from engine.store.snapshots import SnapshotStore
from engine.store.tables import REGULAR_SEASON

MORNING = time(10)
DAYS_KEPT = 400


def morning_of(day: date) -> datetime:
    return datetime.combine(day, MORNING, NEW_YORK)


@dataclass(frozen=True)
class Replay:
    """One season, with models trained before it began."""

    history: History
    season: int
    form: Form
    models: Snapshot

    @classmethod
    @contextmanager
    def of(cls, history: History, season: int, progress: Progress) -> Iterator["Replay"]:
        with TemporaryDirectory() as folder:
            yield cls.kept(history, season, Path(folder), progress, forecasts_kept=1)

    @classmethod
    def kept(
        cls, history: History, season: int, folder: Path, progress: Progress, forecasts_kept: int = DAYS_KEPT
    ) -> "Replay":
        """With its models and each day's forecast kept in `folder`, and used again while their data is the same."""
        require_earlier_season(history, [season])
        opening = history.games.tip[history.games.season == season].min()
        known = history.as_of(opening)
        folder = folder / f"{season}-{_digest(known.box, known.reports, known.rosters)}"
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "training.lock"):
            published = SnapshotStore(folder).newest_good(opening) or train(known, folder, opening, progress)
        return cls(history, season, Form.of(history), Snapshot(published, forecasts_kept=forecasts_kept))

    @property
    def box(self) -> pd.DataFrame:
        """The regular season's box scores, with DraftKings `points`."""
        box = self.history.box
        box = box[(box.season == self.season) & (box.season_type == REGULAR_SEASON)]
        return box.assign(points=DRAFTKINGS.points(stat_lines_of(box)))

    def snapshot(self, now: datetime, *models: object) -> Snapshot:
        """The form and tables of that moment, with `models` in place of those trained before the season."""
        known = self.history.since(self.season - 1).as_of(now)
        form = self.form.latest(pd.Timestamp(slate_day(now)))
        snapshot = self.models.with_parts(lambda name: RECORDS[name](known), form, *models)
        return replace(snapshot, digest=_digest(known.box[known.box.season == self.season], known.adp))

    def forecast(self, day: date, rosters: pd.DataFrame | None = None) -> Forecast:
        """That morning's forecast. `rosters` is ROSTERS; without it there is no news, as when offline."""
        now = morning_of(day)
        news = News() if rosters is None else past_news(self.history, now, rosters)
        return build_forecast(self.snapshot(now), news, now)


def _digest(*tables: pd.DataFrame) -> str:
    return f"{sum(int(pd.util.hash_pandas_object(table, index=False).sum()) for table in tables) % 2**64:016x}"
