"""Each job's progress and last outcome, in files that every process and `doctor` can read."""

import logging
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError

from engine.store.files import replacing

log = logging.getLogger(__name__)


class Job(NamedTuple):
    # Names its record's file.
    name: str
    # As /status shows it.
    title: str


RETRAIN_JOB = Job("retrain", "Sync and retraining")


@dataclass(frozen=True)
class JobRecord:
    succeeded_at: datetime | None = None
    failed_at: datetime | None = None
    failure: str = ""
    # Whether the last run to finish was the failure.
    failing: bool = False
    # While it runs: what it is doing, and the share that is done.
    step: str = ""
    done: float = 0


_FORMAT = TypeAdapter(JobRecord)


class JobRecords:
    def __init__(self, data_dir: Path) -> None:
        self._folder = data_dir / "jobs"
        # Records that could not be written, as on a full disk, are kept in memory for this process.
        self._unsaved: dict[str, JobRecord] = {}
        self._write_failure = ""

    def read(self, job: str) -> JobRecord:
        try:
            return self._unsaved.get(job) or _FORMAT.validate_json((self._folder / f"{job}.json").read_bytes())
        except (OSError, ValidationError):
            return JobRecord()

    def failures(self, other_than: Job) -> list[str]:
        """Why each job whose last run failed did so."""
        names = sorted(path.stem for path in self._folder.glob("[!.]*.json") if path.stem != other_than.name)
        return [record.failure for record in map(self.read, names) if record.failing]

    def update(self, job: str, **changes: Any) -> None:
        record = replace(self.read(job), **changes)
        try:
            with replacing(self._folder / f"{job}.json") as draft:
                draft.write_bytes(_FORMAT.dump_json(record))
            self._unsaved.pop(job, None)
        except OSError as error:
            self._write_failure = f"I cannot write to the data directory: {error.strerror}."
            log.warning("%s", self._write_failure)
            self._unsaved[job] = record

    def finish(self, job: str, now: datetime, failure: str | None) -> None:
        outcome: dict[str, Any] = {"failed_at": now, "failure": failure} if failure else {"succeeded_at": now}
        self.update(job, step="", failing=bool(failure), **outcome)
        if job in self._unsaved and not failure:
            self._unsaved[job] = replace(self._unsaved[job], failing=True, failed_at=now, failure=self._write_failure)

    def forget_unsaved(self, job: str) -> None:
        self._unsaved.pop(job, None)
