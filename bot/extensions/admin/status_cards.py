"""The card for /status."""

from datetime import datetime, timedelta

from bot.app.job_records import RETRAIN_JOB, Job, JobRecord
from bot.app.post_times import next_post_time
from bot.app.state.schema import Server
from bot.cards.card import Card, Tone
from bot.cards.words import freshness_note, moment, plain
from bot.extensions.picks.daily_post import PICKS
from engine.forecast.current import Forecast


def status_card(
    forecast: Forecast | None,
    jobs: dict[Job, JobRecord],
    next_retrain: datetime,
    posts: tuple[Server, datetime | None] | str,
    now: datetime,
) -> Card:
    """`posts` is the server and its last post, or the database's error message."""
    lines = ["I have no model yet."]
    if forecast:
        published = forecast.snapshot.published
        lines = [plain(freshness_note(forecast.freshness)), f"Model trained {moment(published.trained_at, 'R')}"]
        lines += [published.note] if published.note else []
    sections = {
        job.title: _job(record, next_retrain if job == RETRAIN_JOB else now + timedelta(minutes=1), now)
        for job, record in jobs.items()
    }
    sections["Posts in this server"] = [posts] if isinstance(posts, str) else _posts(*posts, now)
    failing = isinstance(posts, str) or posts[0].failed_at or any(record.failing for record in jobs.values())
    well = forecast is not None and not forecast.games_overdue and not failing
    return Card(
        "All is well" if well else "Something needs a look", lines, sections, tone=Tone.GOOD if well else Tone.WARNING
    )


def _job(record: JobRecord, next_run: datetime, now: datetime) -> list[str]:
    last = f"Last ran well {moment(record.succeeded_at, 'R')}" if record.succeeded_at else "Has not finished yet"
    coming = f"next {moment(next_run, 'R')}" if next_run > now else "due now"
    lines = [f"{last} · {f'running, {record.done:.0%} done' if record.step else coming}"]
    if record.failed_at:
        label = "**Failed**" if record.failing else "Last failure, since mended,"
        lines.append(f"{label} {moment(record.failed_at, 'R')}: {plain(record.failure)}")
    return lines


def _posts(server: Server, last_sent: datetime | None, now: datetime) -> list[str]:
    if server.channel_id is None:
        return ["None. Someone with Manage Server can run /setup."]
    lines = [f"In <#{server.channel_id}> · " + (f"last {moment(last_sent, 'R')}" if last_sent else "none lately")]
    if PICKS in server.posts:
        lines.append(f"Next picks {moment(next_post_time(server, now))}, if there are games")
    if server.failure:
        label = f"**Failed** {moment(server.failed_at, 'R')}" if server.failed_at else "Last failure, since mended"
        lines.append(f"{label}: {plain(server.failure)}")
    return lines
