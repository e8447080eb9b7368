"""The worker process: sync, then retrain if anything is new.

It reads its settings and the time as JSON on standard input, and its last line of output says what went wrong.
"""

import json
import os
import sys
import time
from datetime import datetime

from bot.app.context import Context
from bot.app.job_records import RETRAIN_JOB, JobRecords
from bot.app.retraining import LAST_NIGHT
from bot.app.settings import Settings
from engine.core.clock import season_of, slate_day
from engine.core.errors import SixthManError, SourceError, plain_cause
from engine.core.progress import Progress, portion
from engine.store.files import sole_writer

REPORT_EVERY_SECONDS = 0.5
# As many as /status has room for.
MOST_CAUSES = 4


def sync_and_train(context: Context, progress: Progress, *, catching_up: bool = False) -> None:
    """If the sync fails, it still trains on whatever did arrive, and raises the failure afterwards.

    When `catching_up` on last night's games, only the current season is asked for.
    """
    from engine.models.training import has_news_for

    with sole_writer(context.data_dir):
        try:
            failure = _sync(context, portion(progress, 0, 0.4), catching_up)
        except SixthManError as error:
            failure = str(error)
        try:
            if has_news_for(context.snapshots.newest_good(context.clock()), context.data_dir, context.clock()):
                context.train(portion(progress, 0.4, 1))
        except SixthManError as error:
            if not failure:
                raise
            failure = f"{failure} {error}"
        if failure:
            raise SourceError(failure)


def _sync(context: Context, progress: Progress, catching_up: bool) -> str:
    """What went wrong, if anything. Waiting for this morning's release is not a failure."""
    now = context.clock()
    report = context.sync(progress, seasons=[season_of(slate_day(now))] if catching_up else None)
    JobRecords(context.data_dir).finish(LAST_NIGHT, now, report.missing)
    causes = [*report.failures, *report.espn_failures]
    if len(causes) > MOST_CAUSES:
        causes[MOST_CAUSES:] = ["`sixthman sync` lists the rest."]
    return " ".join([*causes, report.missing] if report.overdue else causes)


def _recorded_progress(records: JobRecords) -> Progress:
    last = (0.0, "")

    def report(step: str, done: float, total: float) -> None:
        nonlocal last
        if step != last[1] or time.monotonic() - last[0] > REPORT_EVERY_SECONDS:
            last = (time.monotonic(), step)
            records.update(RETRAIN_JOB.name, step=step, done=done / total)

    return report


def main() -> None:
    request = json.load(sys.stdin)
    if hasattr(os, "nice"):
        os.nice(15)
    now = datetime.fromisoformat(request["now"])
    context = Context(Settings(**request["settings"]), lambda: now)
    try:
        sync_and_train(context, _recorded_progress(JobRecords(context.data_dir)), catching_up=request["catching_up"])
    except (SixthManError, OSError) as error:
        print(plain_cause(error))
        sys.exit(1)


if __name__ == "__main__":
    main()
