"""How long each host's made-up league takes to load: python -m benchmarks.leagues

It needs a trained data directory. Replies are kept from a first fetch, so the time is for decoding and reading them.
"""

import gc
import inspect
import time
from contextlib import closing
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.timing import p95, row, table, timed
from bot.app.context import Context
from bot.app.settings import Settings
from engine.domain.news import News
from engine.forecast.current import build_forecast
from engine.sources.hosts.registry import HOSTS
from engine.sources.http import HttpClient, HttpResponse
from tests.league_payloads import WHOLE_LEAGUES
from tests.loopback import Loopback

TEAMS, RUNS = 20, 20


class RememberingClient(HttpClient):
    def __init__(self, service: str) -> None:
        super().__init__(service, timeout=5)
        self._replies: dict[str, HttpResponse] = {}

    def _get(self, url: str, *arguments: Any, **options: Any) -> HttpResponse:
        if url not in self._replies:
            self._replies[url] = super()._get(url, *arguments, **options)
        return self._replies[url]

    def close(self) -> None:
        """It is used again."""


def main() -> None:
    context = Context.of(Settings())
    if not (snapshot := context.snapshot()):
        raise SystemExit("Set SIXTHMAN_DATA_DIR to a trained data directory.")
    forecast = build_forecast(snapshot, News(), context.clock())
    # As the bot does, so that collections do not walk the forecast.
    gc.freeze()
    table("Loading a league once fetched", "Host", "Teams", "p95 ms", "Mean CPU ms")
    for host in HOSTS:
        league_id, serve = WHOLE_LEAGUES[host.key]
        with closing(Loopback()) as loopback, TemporaryDirectory() as folder:
            serve(loopback, forecast, **({"teams": TEAMS} if "teams" in inspect.signature(serve).parameters else {}))
            adapter = host(loopback.url, cache(RememberingClient), Path(folder))
            fetch = partial(adapter.fetch, league_id, None, forecast.nba)
            teams, began = len(fetch().teams), time.process_time()
            slow = p95([timed(fetch) for _ in range(RUNS)])
            row(host.name, teams, f"{1000 * slow:.0f}", f"{1000 * (time.process_time() - began) / RUNS:.0f}")


if __name__ == "__main__":
    main()
