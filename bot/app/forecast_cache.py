"""Holds the forecast that commands answer from, and swaps it for a newer one without making them wait."""

import gc
import logging
import threading
import weakref
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib import import_module

from bot.app.job_records import RETRAIN_JOB, JobRecords
from engine.core.clock import Clock
from engine.core.errors import NotReadyError
from engine.domain.scoring import DRAFTKINGS
from engine.forecast.current import Forecast, build_forecast
from engine.forecast.later_seasons import later_seasons
from engine.forecast.live import prepare_win_chances
from engine.forecast.live_lines import prepare_final_lines
from engine.forecast.projection_table import ProjectionTable
from engine.forecast.typical_games import season_bonuses
from engine.models.snapshot import Snapshot
from engine.simulation.season import prepare_week
from engine.sources.espn.game_poller import GamePoller
from engine.sources.espn.live_feeds import LiveFeeds
from engine.store.snapshots import SnapshotStore

log = logging.getLogger(__name__)

LOCK_SECONDS = 30.0


class ForecastCache:
    """Everything here but `current` may block, so it is called from threads."""

    def __init__(
        self,
        clock: Clock,
        snapshots: SnapshotStore,
        live_feeds: LiveFeeds,
        poller: GamePoller,
        records: JobRecords,
        *,
        simulated: bool,
    ) -> None:
        self._clock, self._snapshots, self._live_feeds, self._records = clock, snapshots, live_feeds, records
        self._poller, self._simulated = poller, simulated
        self.current: Forecast | None = None
        self._warm: ProjectionTable | None = None
        self._names_seen: list[str] | None = None
        self._snapshot: Snapshot | None = None
        # The snapshot that was being served when the garbage collector was last frozen.
        self._frozen: weakref.ref[Snapshot] | None = None
        self._building, self._fetching_news = threading.Lock(), threading.Lock()

    def forecast(self) -> Forecast:
        now, forecast = self._clock(), self.current
        if forecast is None or (forecast.expires and now >= forecast.expires):
            forecast = self.refresh(fetch=False)
        if forecast is None:
            raise NotReadyError(self._why_not_ready())
        return replace(forecast, now=now, live=self._poller.states())

    def live(self, team_ids: Iterable[int] | None = None, *, wait: bool = True) -> Forecast:
        """Says that these teams' games, or all of tonight's, are needed now, and gives the forecast with them in it.

        With `wait` it may take a few seconds, so call it from `slow_work` or `host_work`.
        """
        forecast = self.forecast()
        return replace(forecast, live=self._poller.need(forecast.games_of(team_ids), wait_for_them=wait))

    def poll(self) -> None:
        """Reads the games that are needed and due, and forecasts their final lines so that no answer waits for it."""
        if self.current:
            self._poller.poll(self.current.news.games)
            prepare_win_chances(self.forecast())
            prepare_final_lines(self.forecast())

    def trouble(self, game_ids: Iterable[int]) -> str | None:
        """Why the last poll of any of these games failed."""
        return self._poller.trouble(game_ids)

    def refresh(self, *, fetch: bool = True) -> Forecast | None:
        """Take the newest good snapshot and the latest news."""
        if fetch:
            with _holding(self._fetching_news):
                self._live_feeds.refresh(follow_scores=self._poller.following)
        with _holding(self._building):
            if snapshot := self._newest_snapshot():
                self.current = build_forecast(snapshot, self._live_feeds.saved(), self._clock(), self.current)
            return self.current

    def warm_up(self, *, leagues: bool = False) -> None:
        """Load the models and fill the caches, so that the first commands do not wait for them.

        The simulator's draws take a second and 20 MB, so they are made only if the bot has `leagues`.
        """
        if (forecast := self.current) and forecast.projections is not self._warm:
            forecast.snapshot.load_everything()
            for library in ("matplotlib.backends.backend_agg", "matplotlib.figure", "scipy.optimize"):
                import_module(library)
            forecast.projections.points(DRAFTKINGS)
            later_seasons(forecast)
            season_bonuses(forecast, DRAFTKINGS)
            self._warm = forecast.projections
            self._freeze_collector(forecast.snapshot)
        if forecast and leagues:
            prepare_week(forecast)

    def _freeze_collector(self, serving: Snapshot) -> None:
        """Unfrozen, each full collection would walk every library's objects while the event loop waits."""
        if self._frozen is not None:
            if self._frozen() in (None, serving):
                return
            # A frozen reference cycle is never collected, and one may be what holds the old snapshot.
            gc.unfreeze()
            gc.collect()
        gc.freeze()
        self._frozen = weakref.ref(serving)

    def _newest_snapshot(self) -> Snapshot | None:
        names = self._snapshots.names(self._clock())
        if names != self._names_seen:
            self._names_seen, found = names, self._snapshots.newest_good(self._clock())
            # One that is already in memory is better than any older one, even if its files have since been damaged.
            if found and (self._snapshot is None or found.folder.name > self._snapshot.published.folder.name):
                log.info("Serving snapshot %s.", found.folder.name)
                self._snapshot = Snapshot(found, self._simulated)
        return self._snapshot

    def _why_not_ready(self) -> str:
        record = self._records.read(RETRAIN_JOB.name)
        if record.failing and not record.step:
            return f"I have no data yet. {record.failure} I will try again by myself in a few minutes."
        doing = (
            f"{record.done:.0%} done ({record.step[0].lower()}{record.step[1:]})" if record.step else "just starting"
        )
        return f"I am fetching box scores and training for the first time: {doing}. Ask again in a few minutes."


@contextmanager
def _holding(lock: threading.Lock) -> Iterator[None]:
    if not lock.acquire(timeout=LOCK_SECONDS):
        raise NotReadyError("I am still updating my projections. Try again in a minute.")
    try:
        yield
    finally:
        lock.release()
