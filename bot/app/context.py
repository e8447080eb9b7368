"""The engine's clients, built from the settings. Each entry point makes one, and hands its parts to what needs them.

Imports are lazy because each terminal command uses only a few of these.
"""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from bot.app.settings import Settings
from engine.core.clock import Clock, season_of, slate_day
from engine.core.errors import InputError, SixthManError
from engine.core.progress import Progress
from engine.store.snapshots import SnapshotStore

if TYPE_CHECKING:
    import pandas as pd

    from bot.app.state.database import Database
    from engine.domain.news import News
    from engine.models.snapshot import Snapshot
    from engine.sources.espn.client import Espn
    from engine.sources.espn.game_poller import GamePoller
    from engine.sources.espn.live_feeds import LiveFeeds
    from engine.sources.hosts.host import Host
    from engine.sources.http import HttpClient
    from engine.sources.releases.fetching import Releases
    from engine.sources.releases.sync import SyncReport
    from engine.store.history import History

# A file of this name in a data directory has every answer from it labelled as simulated.
SIMULATED_MARK = "SIMULATED"
# In seconds. Someone is usually waiting on a live call, so it has a shorter timeout than a download.
LIVE_TIMEOUT = 8


@dataclass(frozen=True)
class Context:
    settings: Settings
    clock: Clock

    @classmethod
    def of(cls, settings: Settings) -> "Context":
        return cls(settings, settings.clock)

    @property
    def data_dir(self) -> Path:
        return self.settings.data_dir

    @property
    def live(self) -> bool:
        """Whether to call ESPN. It serves only current data, so a replay of the past does not use it."""
        return self.settings.sources.espn and not self.settings.offline and self.settings.now is None

    @property
    def asks_fantrax(self) -> bool:
        """Its ADP is today's, and of real players."""
        settings = self.settings
        return settings.sources.fantrax_adp and not (settings.offline or settings.now or self.simulated)

    @property
    def simulated(self) -> bool:
        return (self.data_dir / SIMULATED_MARK).exists()

    @property
    def snapshots(self) -> SnapshotStore:
        return SnapshotStore(self.data_dir)

    def http(self, service: str, *, quick: bool = False) -> "HttpClient":
        from engine.sources.http import HttpClient

        if self.settings.offline:
            raise InputError(f"{service} cannot be reached, because SIXTHMAN_OFFLINE or `offline` forbids the network.")
        timeout = self.settings.sources.timeout_seconds
        return HttpClient(service, min(timeout, LIVE_TIMEOUT), attempts=2) if quick else HttpClient(service, timeout)

    @cached_property
    def espn(self) -> "Espn":
        from engine.sources.espn.client import Espn

        return Espn(self.settings.sources.espn_url, self.http("ESPN", quick=True), self.clock, self.data_dir)

    @cached_property
    def live_feeds(self) -> "LiveFeeds":
        from engine.sources.espn.live_feeds import LiveFeeds

        every = timedelta(minutes=self.settings.schedule.news_minutes)
        return LiveFeeds(
            self.data_dir, (lambda: self.espn) if self.live else None, every, self.clock, self._news_without_espn
        )

    @cached_property
    def poller(self) -> "GamePoller":
        from engine.sources.espn.game_poller import GamePoller

        return GamePoller(self.data_dir, (lambda: self.espn) if self.live else None, self.clock)

    def _news_without_espn(self) -> "News":
        from engine.domain.news import News
        from engine.sources.replay_news import replay_news

        return replay_news(self.data_dir, self.settings.now) if self.settings.now else News()

    def fantrax_adp(self) -> "pd.DataFrame":
        from engine.sources.fantrax_adp import fetch_adp

        with closing(self.http("Fantrax", quick=True)) as http:
            return fetch_adp(http, self.settings.sources.fantrax_url)

    @cached_property
    def hosts(self) -> "dict[str, Host]":
        """The league hosts' adapters, by key."""
        from engine.sources.hosts.registry import HOSTS

        connect = partial(self.http, quick=True)
        return {
            host.key: host(getattr(self.settings.sources, host.url_setting), connect, self.data_dir) for host in HOSTS
        }

    def open_database(self) -> "Database":
        from bot.app.state.database import Database

        url = self.settings.database_url
        return Database(self.data_dir, url.get_secret_value() if url else None)

    def snapshot(self) -> "Snapshot | None":
        from engine.models.snapshot import Snapshot

        published = self.snapshots.newest_good(self.clock())
        return Snapshot(published, self.simulated) if published else None

    def history(self) -> "History":
        from engine.store.seasons import SeasonStore

        stored = SeasonStore(self.data_dir).history()
        known = stored.as_of(self.clock())
        # Outside a replay, an ADP that we hold is known, however far off its season is.
        return known if self.settings.now else replace(known, adp=stored.adp)

    def releases(self, location: str) -> "Releases":
        from engine.sources.releases.fetching import ReleaseFolder, ReleaseServer

        if location.startswith(("http://", "https://")):
            return ReleaseServer(location, self.http("The release server"))
        return ReleaseFolder(Path(location).expanduser())

    def sync(self, progress: Progress, source: str | None = None, seasons: Sequence[int] | None = None) -> "SyncReport":
        """The releases first, ESPN for what they lack, then Fantrax. The caller must hold the `sole_writer` lock."""
        from engine.sources.fantrax_adp import sync_adp
        from engine.sources.syncing import sync
        from engine.store.seasons import SeasonStore

        now = self.clock()
        current = season_of(slate_day(now))
        seasons = seasons or range(min(self.settings.sources.first_season, current), current + 1)
        releases = self.releases(source or self.settings.sources.releases)
        # A source named for one sync is the only one that is asked.
        espn = self.espn if self.live and source is None else None
        store = SeasonStore(self.data_dir)
        report = sync(releases, espn, store, seasons, now, progress)
        if self.asks_fantrax and source is None:
            try:
                report.adp_players = sync_adp(self.fantrax_adp, store, self.live_feeds.refresh, slate_day(now))
            except SixthManError as error:
                report.adp_failure = str(error)
        return report

    def train(self, progress: Progress) -> "Snapshot":
        """The caller must hold the `sole_writer` lock."""
        from engine.forecast.current import build_forecast
        from engine.models.snapshot import Snapshot
        from engine.models.training import train

        snapshot = Snapshot(train(self.history(), self.data_dir, self.clock(), progress), self.simulated)
        # Save the projections now, so that the first command only has to read them.
        build_forecast(snapshot, self.live_feeds.refresh(), self.clock())
        return snapshot
