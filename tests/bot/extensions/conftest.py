import pytest

from bot.app.forecast_cache import ForecastCache
from engine.forecast import current

PROJECTED = {}
WARM_UP = ForecastCache.warm_up


@pytest.fixture(autouse=True)
def less_repeated_work(monkeypatch):
    """Most of these tests start from the same few forecasts, and use little of what the bot works out ahead."""
    project = current.project_games

    def project_once(snapshot, news, games):
        key = current._fingerprint(snapshot, news, games)
        if key not in PROJECTED:
            PROJECTED[key] = project(snapshot, news, games)
        return PROJECTED[key].copy()

    monkeypatch.setattr(current, "project_games", project_once)
    monkeypatch.setattr(ForecastCache, "warm_up", lambda cache, leagues=False: None)


@pytest.fixture
def warming_up(less_repeated_work, monkeypatch):
    monkeypatch.setattr(ForecastCache, "warm_up", WARM_UP)
