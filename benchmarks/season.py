"""Projecting the whole league's season again after news: python -m benchmarks.season DATA_DIR MOMENT

DATA_DIR is trained for MOMENT, such as 2025-03-05T15:00-05:00. Each run rules out another player.
"""

import shutil
import sys
from datetime import datetime
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import p95, row, table, timed
from bot.app.context import Context
from bot.app.settings import Settings
from engine.domain.injuries import Injury, Status
from engine.domain.news import News
from engine.forecast.current import build_forecast
from engine.forecast.rest_of_season import rest_of_season
from engine.models.snapshot import Snapshot

RUNS = 10


def project(snapshot: Snapshot, now: datetime, out: int) -> None:
    rest_of_season(build_forecast(snapshot, News(injuries={out: Injury(Status.OUT)}, injuries_at=now), now))


def main() -> None:
    now = datetime.fromisoformat(sys.argv[2])
    with TemporaryDirectory() as scratch:
        # A copy without saved projections, which would spare a second run the work.
        folder = shutil.copytree(sys.argv[1], Path(scratch) / "data", ignore=shutil.ignore_patterns("projections"))
        snapshot = Context.of(Settings(data_dir=folder, offline=True, now=now)).snapshot()
        snapshot.load_everything()
        seconds = [timed(partial(project, snapshot, now, player.athlete_id)) for player in snapshot.people[:RUNS]]
    table("After news", "Job", "p95 seconds")
    row("The next game and the rest of the season, for everyone", f"{p95(seconds):.2f}")


if __name__ == "__main__":
    main()
