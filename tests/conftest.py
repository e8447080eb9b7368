import os
import shutil
from datetime import date, datetime

import pytest
import stamina
from filelock import FileLock
from hypothesis import settings as hypothesis_settings

from bot.app.context import SIMULATED_MARK, Context
from bot.app.settings import Settings
from engine.core.clock import NEW_YORK
from engine.domain.injuries import Injury
from engine.domain.news import News
from engine.forecast.current import build_forecast
from engine.sources.releases.fetching import ReleaseFolder
from engine.sources.releases.simulated import SimulatedLeague
from engine.sources.releases.sync import sync_releases
from engine.store.seasons import SeasonStore
from tests.loopback import Loopback
from tests.shared import SHARED

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
hypothesis_settings.load_profile("seeded")

TODAY = date(2025, 1, 15)
NOW = datetime(2025, 1, 15, 11, tzinfo=NEW_YORK)
REAL_NOW = datetime(2025, 2, 12, 11, tzinfo=NEW_YORK)
LEAGUE = SimulatedLeague(TODAY)
SEASONS = range(2023, 2026)


@pytest.fixture(autouse=True)
def isolated(monkeypatch, tmp_path):
    """No test sees this machine's settings, or waits between retries."""
    for name in list(os.environ):
        if name.startswith("SIXTHMAN_") or name == "DISCORD_TOKEN":
            monkeypatch.delenv(name)
    monkeypatch.setenv("SIXTHMAN_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("SIXTHMAN_OFFLINE", "1")
    with stamina.set_testing(True, attempts=3, cap=True):
        yield


@pytest.fixture
def loopback():
    server = Loopback()
    yield server
    server.close()


@pytest.fixture(scope="session")
def built_once(tmp_path_factory):
    """Builds a folder once for all of pytest's workers."""
    root = tmp_path_factory.getbasetemp()
    root = root.parent if "PYTEST_XDIST_WORKER" in os.environ else root

    def folder(name, build):
        with FileLock(root / f"{name}.lock"):
            if not (root / f"{name}.done").exists():
                shutil.rmtree(root / name, ignore_errors=True)
                build(root / name)
                (root / f"{name}.done").touch()
        return root / name

    return folder


def unreported(step, done, total):
    pass


def sync_folder(releases, data_dir, seasons=SEASONS):
    report = sync_releases(ReleaseFolder(releases), SeasonStore(data_dir), seasons, unreported)
    assert not report.failures
    return report


@pytest.fixture(scope="session")
def releases(built_once):
    """The simulated league's release files, as of NOW."""
    return built_once("releases", lambda folder: LEAGUE.publish(folder, NOW))


@pytest.fixture(scope="session")
def history(built_once, releases):
    return SeasonStore(built_once("synced", lambda folder: sync_folder(releases, folder))).history()


@pytest.fixture(scope="session")
def real_store(built_once):
    if not SHARED.exists():
        pytest.skip("the real data is not beside this checkout")
    return SeasonStore(built_once("real", lambda folder: sync_folder(SHARED / "releases", folder, range(2015, 2026))))


@pytest.fixture(scope="session")
def real_history(real_store):
    return real_store.history()


@pytest.fixture(scope="session")
def trained_dir(built_once, releases):
    """A data directory with a snapshot of the simulated league at NOW. Copy it before changing it."""

    def build(folder):
        sync_folder(releases, folder)
        (folder / SIMULATED_MARK).touch()
        context_at(folder, NOW).train(unreported)

    return built_once("trained", build)


@pytest.fixture
def data_dir(trained_dir, tmp_path):
    return shutil.copytree(trained_dir, tmp_path / "data")


@pytest.fixture(scope="session")
def snapshot(trained_dir):
    return context_at(trained_dir, NOW).snapshot()


@pytest.fixture(scope="session")
def forecast(snapshot):
    return build_forecast(snapshot, News(), NOW)


@pytest.fixture(scope="session")
def real_dir(built_once, real_store):
    """Real players, trained on the weeks of 2025 before REAL_NOW: enough for sensible answers, and quick."""

    def build(folder):
        sync_folder(SHARED / "releases", folder, [2025])
        context_at(folder, REAL_NOW).train(unreported)

    return built_once("real-trained", build)


@pytest.fixture(scope="session")
def real_forecast(real_dir):
    return build_forecast(context_at(real_dir, REAL_NOW).snapshot(), News(), REAL_NOW)


def context_at(data_dir, now):
    return Context.of(Settings(data_dir=data_dir, offline=True, now=now))


def with_injuries(forecast, statuses):
    news = News(
        injuries={athlete_id: Injury(status, "Ankle") for athlete_id, status in statuses.items()},
        injuries_at=forecast.now,
    )
    return build_forecast(forecast.snapshot, news, forecast.now)


def stars(forecast):
    """The two players with most minutes on a team that plays today and misses nobody."""
    rows = forecast.projections.frame
    rows = rows[rows.is_next & (rows.day.dt.date == forecast.today) & ~rows.groupby("team_id").missed.transform("any")]
    team = rows[rows.team_id == rows.team_id.iloc[0]].nlargest(2, "minutes")
    return [forecast.players.by_id[athlete_id] for athlete_id in team.athlete_id]
