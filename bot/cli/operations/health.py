"""What `health` finds, from the data directory alone and with no network call."""

from bot.app.context import Context
from bot.app.job_records import RETRAIN_JOB, JobRecords
from bot.cards.problems import data_problems, job_problem
from engine.forecast.freshness import Freshness


def saved_freshness(context: Context) -> Freshness | None:
    """None with no usable snapshot."""
    snapshot = context.snapshot()
    return Freshness.of(snapshot, context.live_feeds.saved(), context.clock()) if snapshot else None


def problems(context: Context) -> list[str]:
    """Stale data, and why any job is failing."""
    records, now = JobRecords(context.data_dir), context.clock()
    found = data_problems(saved_freshness(context))
    if problem := job_problem(RETRAIN_JOB, records.read(RETRAIN_JOB.name), now):
        found.append(f"{RETRAIN_JOB.title}: {problem}")
    return list(dict.fromkeys([*found, *records.failures(other_than=RETRAIN_JOB)]))
