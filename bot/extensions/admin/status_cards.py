"""Cards for /setup and /status."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from bot.app.job_records import RETRAIN_JOB, Job, JobRecord
from bot.app.post_times import next_post_time
from bot.app.state.schema import Server
from bot.app.state.servers import scoring_of
from bot.cards.card import Card, Tone
from bot.cards.words import freshness_note, moment, plain
from bot.chat.posts import PostType
from bot.extensions.picks.daily_post import PICKS
from engine.core.clock import NEW_YORK
from engine.forecast.current import Forecast

# New York hours.
RESULTS_IN, GAMES_BEGIN = 6, 19


def setup_card(server: Server, posts: Sequence[PostType], now: datetime) -> Card:
    on, off = ([post.label for post in posts if (post.kind in server.posts) == wanted] for wanted in (True, False))
    lines = [
        f"I have all the permissions that I need in <#{server.channel_id}>.",
        f"**Time:** {server.post_time:%H:%M}, {plain(server.time_zone)}",
        f"**Scoring:** {plain(scoring_of(server).name)}",
        f"**On:** {', '.join(on) or 'nothing'}",
        f"**Off:** {', '.join(off) or 'nothing'}",
    ]
    eastern = next_post_time(server, now).astimezone(NEW_YORK)
    if PICKS in server.posts and not RESULTS_IN <= eastern.hour < GAMES_BEGIN:
        drawback = (
            "most games will have begun and be left out"
            if eastern.hour >= GAMES_BEGIN
            else "last night's results will not be in"
        )
        lines.append(f"\nThat is {eastern:%H:%M} in New York, when {drawback}. Between 06:00 and 18:00 there is best.")
    return Card("Set up", lines, footer="Run /setup again to change any of these.", tone=Tone.GOOD)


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
