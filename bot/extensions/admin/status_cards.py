"""The card for /status."""

from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy.orm import Session

from bot.app.job_records import RETRAIN_JOB, Job, JobRecord
from bot.app.state import post_claims
from bot.app.state.servers import read_server
from bot.cards.card import Card, Tone
from bot.cards.problems import data_problems, job_problem
from bot.cards.words import data_ages, moment, plain
from bot.extensions.picks.daily_post import PICKS
from bot.extensions.picks.next_picks import next_picks_line
from engine.forecast.current import Forecast


class ServerPosts(NamedTuple):
    lines: list[str]
    failing: bool


def status_card(
    forecast: Forecast | None,
    jobs: dict[Job, JobRecord],
    next_retrain: datetime,
    posts: ServerPosts,
    now: datetime,
) -> Card:
    problems = data_problems(forecast.freshness if forecast else None)
    lines = [f"**{plain(problem)}**" for problem in problems]
    if forecast:
        freshness, note = forecast.freshness, forecast.snapshot.published.note
        lines += [
            plain(data_ages(freshness)),
            f"Model trained {moment(freshness.trained_at, 'R')}",
            *filter(None, [note]),
        ]
    sections = {
        job.title: _job(job, record, next_retrain if job == RETRAIN_JOB else now + timedelta(minutes=1), now)
        for job, record in jobs.items()
    }
    sections["Posts in this server"] = posts.lines
    failing = posts.failing or any(job_problem(*pair, now) for pair in jobs.items())
    if problems or failing:
        return Card("Something needs a look", lines, sections, tone=Tone.WARNING)
    return Card("All is well", lines, sections, tone=Tone.GOOD)


def _job(job: Job, record: JobRecord, next_run: datetime, now: datetime) -> list[str]:
    last = f"Last ran well {moment(record.succeeded_at, 'R')}" if record.succeeded_at else "Has not finished yet"
    coming = f"next {moment(next_run, 'R')}" if next_run > now else "due now"
    lines = [f"{last} · {f'running, {record.done:.0%} done' if record.step else coming}"]
    if not record.failing and (stalled := job_problem(job, record, now)):
        lines.append(f"**{stalled}**")
    if record.failed_at:
        label = "**Failed**" if record.failing else "Last failure, since mended,"
        lines.append(f"{label} {moment(record.failed_at, 'R')}: {plain(record.failure)}")
    return lines


def server_posts(session: Session, guild_id: int, forecast: Forecast | None, now: datetime) -> ServerPosts:
    server, last_sent = read_server(session, guild_id), post_claims.last_sent(session, guild_id)
    if server.channel_id is None:
        return ServerPosts(["None. Someone with Manage Server can run /setup."], failing=False)
    lines = [f"In <#{server.channel_id}> · " + (f"last {moment(last_sent, 'R')}" if last_sent else "none lately")]
    if PICKS in server.posts:
        lines.append(next_picks_line(session, server, forecast, now))
    if server.failure:
        label = f"**Failed** {moment(server.failed_at, 'R')}" if server.failed_at else "Last failure, since mended"
        lines.append(f"{label}: {plain(server.failure)}")
    return ServerPosts(lines, server.failed_at is not None)
