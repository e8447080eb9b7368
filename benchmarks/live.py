"""A full night's poll, and answers from it: python -m benchmarks.live DATA_DIR MOMENT RELEASES SUMMARY

DATA_DIR is trained for MOMENT, the morning of a night in 2024-25, such as 2025-02-12T11:00-05:00 with 15 games. The
night is replayed from the RELEASES folder, with every game in its second half at once. SUMMARY is a recorded ESPN
summary, whose news and other parts bring the replayed ones to their real size.

Times are CPU time, and include the loopback server's.
"""

import json
import shutil
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.timing import p95, row, table
from bot.app.context import Context
from bot.app.forecast_cache import ForecastCache
from bot.app.job_records import JobRecords
from bot.chat.embeds import Message
from bot.extensions.league.scores_cards import best_lines_card, box_card, scores_card
from engine.advice.best_lines import Span, best_lines
from engine.advice.scores import box_score, scores_tonight
from engine.domain.scoring import DRAFTKINGS
from tests.bot.conftest import MovedClock, online
from tests.loopback import Loopback, Response
from tests.replayed_night import night_of_games, serve

POLLS, ASKS = 8, 3


def cpu_ms(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return 1000 * (time.process_time() - began)


def all_games(forecasts: ForecastCache) -> None:
    Message.of(scores_card(scores_tonight(forecasts.live())))


def one_game(forecasts: ForecastCache, game_id: int) -> None:
    Message.of(box_card(box_score(forecasts.live(), game_id, DRAFTKINGS)))


def best_of_week(forecasts: ForecastCache) -> None:
    forecast = forecasts.live()
    Message.of(best_lines_card(best_lines(forecast, DRAFTKINGS, *Span.WEEK.days(forecast.now)), Span.WEEK))


def main() -> None:
    clock, loopback = MovedClock(datetime.fromisoformat(sys.argv[2])), Loopback()
    games, recorded = night_of_games(Path(sys.argv[3]), clock.now.date()), json.loads(Path(sys.argv[4]).read_text())
    for game in games:
        game.tip = games[0].tip
    times: dict[str, list[float]] = defaultdict(list)
    with TemporaryDirectory() as scratch:
        folder = shutil.copytree(sys.argv[1], Path(scratch) / "data")
        context = Context(online(folder, loopback), clock)
        forecasts = ForecastCache(
            clock, context.snapshots, context.live_feeds, context.poller, JobRecords(folder), simulated=False
        )
        for number in range(POLLS + 1):
            clock.now = games[0].moment(2400) + timedelta(minutes=number)
            for game, summary in zip(games, serve(loopback, games, clock.now), strict=True):
                loopback.routes[f"/summary?event={game.game_id}"] = Response(json.dumps(recorded | summary).encode())
            forecasts.refresh()
            forecasts.warm_up()
            loopback.requests.clear()
            if number == 0:
                times["The night's first poll"].append(cpu_ms(lambda: (forecasts.live(), forecasts.poll())))
            else:
                times[f"A poll of {len(games)} games"].append(cpu_ms(forecasts.poll))
            for _ in range(ASKS):
                times["All games"].append(cpu_ms(partial(all_games, forecasts)))
                times["Best lines of the week"].append(cpu_ms(partial(best_of_week, forecasts)))
            times["A box score"] += [cpu_ms(partial(one_game, forecasts, game.game_id)) for game in games]
            if len(loopback.requests) != len(games) or forecasts.trouble(game.game_id for game in games):
                raise SystemExit("Each game should have been read once, however many asked.")
    loopback.close()
    table("Game night", "Job", "Median CPU ms", "p95")
    for job, taken in times.items():
        row(job, f"{np.median(taken):.0f}", f"{p95(taken):.0f}")


if __name__ == "__main__":
    main()
