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
from bot.app.settings import Settings
from engine.core.errors import SixthManError, SourceError, plain_cause
from engine.core.progress import Progress, portion
from engine.store.files import sole_writer

REPORT_EVERY_SECONDS = 0.5


def sync_and_train(context: Context, progress: Progress) -> None:
    """If the sync fails, it still trains on whatever did arrive, and raises the failure afterwards."""
    from engine.models.training import has_news_for

    with sole_writer(context.data_dir):
        try:
            failure = " ".join(context.sync(portion(progress, 0, 0.4)).failures)
        except SixthManError as error:
            failure = str(error)
        try:
            if has_news_for(context.snapshots.newest_good(context.clock()), context.data_dir, context.clock()):
                context.train(portion(progress, 0.4, 1))
        except SixthManError:
            if not failure:
                raise
        if failure:
            raise SourceError(failure)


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
        sync_and_train(context, _recorded_progress(JobRecords(context.data_dir)))
    except (SixthManError, OSError) as error:
        print(plain_cause(error))
        sys.exit(1)


if __name__ == "__main__":
    main()
