"""Runs the worker process each day, again after a failure or a missed day, and until last night's games are in."""

import asyncio
import json
import logging
import os
import sys
from datetime import datetime, timedelta

from bot.app.job_records import RETRAIN_JOB, JobRecords
from bot.app.settings import TOKEN_VARIABLE, Settings
from engine.core.clock import NEW_YORK, Clock, last_occurrence, next_occurrence
from engine.store.snapshots import SnapshotStore

log = logging.getLogger(__name__)

# The record in which the worker notes whether box scores up to last night's are still missing.
LAST_NIGHT = "last-night"
RETRY_AFTER = timedelta(minutes=30)
# Used while there is no snapshot to serve, since members are waiting for one.
FIRST_RETRY_AFTER = timedelta(minutes=3)
LONGEST_RUN = timedelta(hours=1)


class Retraining:
    def __init__(self, settings: Settings, clock: Clock, records: JobRecords) -> None:
        self._settings, self._clock, self._records = settings, clock, records
        self._snapshots = SnapshotStore(settings.data_dir)

    def next_run(self, *, serving: bool) -> datetime:
        """When to retrain next; a time in the past if a run is due."""
        record = self._records.read(RETRAIN_JOB.name)
        now = self._clock()
        if record.failing and record.failed_at:
            return record.failed_at + (RETRY_AFTER if serving else FIRST_RETRY_AFTER)
        last_due = last_occurrence(self._settings.schedule.retrain_at, NEW_YORK, now)
        if not serving or record.succeeded_at is None or record.succeeded_at < last_due:
            return last_due
        next_due = next_occurrence(self._settings.schedule.retrain_at, NEW_YORK, now)
        return min(next_due, record.succeeded_at + RETRY_AFTER) if self._records.read(LAST_NIGHT).failing else next_due

    def _is_catching_up(self, now: datetime) -> bool:
        """Whether today's run went well, so that only last night's games are left to fetch."""
        record = self._records.read(RETRAIN_JOB.name)
        last_due = last_occurrence(self._settings.schedule.retrain_at, NEW_YORK, now)
        went_well = not record.failing and record.succeeded_at is not None and record.succeeded_at >= last_due
        return went_well and self._records.read(LAST_NIGHT).failing

    async def run_if_due(self) -> bool:
        started = self._clock()
        if await asyncio.to_thread(lambda: self.next_run(serving=bool(self._snapshots.newest_good(started)))) > started:
            return False
        await asyncio.to_thread(self._records.update, RETRAIN_JOB.name, step="Starting", done=0)
        self._records.forget_unsaved(RETRAIN_JOB.name)
        if failure := await self._run_worker(started):
            log.error("Retraining failed: %s", failure)
        await asyncio.to_thread(self._records.finish, RETRAIN_JOB.name, self._clock(), failure)
        return True

    async def _run_worker(self, now: datetime) -> str | None:
        settings = self._settings.model_dump(mode="json", include={"data_dir", "offline", "now", "sources", "schedule"})
        catching_up = await asyncio.to_thread(self._is_catching_up, now)
        # The worker has no use for secrets, so it is given none.
        environment = {
            name: value for name, value in os.environ.items() if not name.startswith(("SIXTHMAN_", TOKEN_VARIABLE))
        }
        worker = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "bot.app.worker"),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            env=environment,
        )
        try:
            async with asyncio.timeout(LONGEST_RUN.total_seconds()):
                output, _ = await worker.communicate(
                    json.dumps({"settings": settings, "now": now.isoformat(), "catching_up": catching_up}).encode()
                )
        except TimeoutError:
            return "Syncing and training took over an hour and were stopped."
        finally:
            # Every write of the worker's is atomic, so it may be killed at any point.
            if worker.returncode is None:
                worker.kill()
                await worker.wait()
        if worker.returncode == 0:
            return None
        if worker.returncode and worker.returncode < 0:
            return "The worker was killed, perhaps for lack of memory."
        return (
            output.decode(errors="replace").strip().rpartition("\n")[2]
            or "The worker crashed; the log has the details."
        )
