"""What /status, `health` and `doctor` report as wrong. With none of these, all is well."""

from datetime import datetime, timedelta

from bot.app.job_records import RETRAIN_JOB, Job, JobRecord
from bot.cards.words import age, counted, day_name, stale_parts
from engine.forecast.freshness import Freshness

# A job that has not finished for this long has stalled. All but retraining run each minute.
STALLED = timedelta(minutes=15)
RETRAINING_STALLED = timedelta(hours=27)


def data_problems(freshness: Freshness | None) -> list[str]:
    """`freshness` is None with no snapshot."""
    if freshness is None:
        return ["I have no model yet."]
    problems = stale_parts(freshness)
    if freshness.games_overdue:
        through = day_name(freshness.box_scores_through, freshness.now.date())
        problems.insert(0, f"Box scores stop at {through}, with {counted(freshness.games_overdue, 'game')} missing")
    return [problem.rstrip(".") + "." for problem in problems]


def job_problem(job: Job, record: JobRecord, now: datetime) -> str | None:
    if record.failing:
        return record.failure
    if record.succeeded_at and now - record.succeeded_at > (RETRAINING_STALLED if job == RETRAIN_JOB else STALLED):
        return None if record.step else f"It has not run for {age(now - record.succeeded_at)}."
    return None
