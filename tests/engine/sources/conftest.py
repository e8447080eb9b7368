from datetime import timedelta

import pytest

from engine.sources.espn.client import Espn
from engine.sources.espn.live_feeds import LiveFeeds
from engine.sources.http import HttpClient
from tests.conftest import NOW
from tests.espn_payloads import serve_quiet_day


@pytest.fixture
def clock():
    return [NOW]


@pytest.fixture
def espn(loopback, tmp_path, clock):
    web = HttpClient("ESPN", timeout=0.3)
    yield Espn(loopback.url, web, lambda: clock[0], tmp_path)
    web.close()


@pytest.fixture
def feeds_at(espn, loopback, tmp_path, clock):
    serve_quiet_day(loopback)
    feeds = LiveFeeds(tmp_path, lambda: espn, timedelta(minutes=10), lambda: clock[0])

    def at(now):
        clock[0] = now
        return feeds

    return at
