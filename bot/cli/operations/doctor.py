"""Checks of the set-up, each with how to fix it."""

import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from bot.app.context import Context
from bot.app.job_records import RETRAIN_JOB, JobRecords
from bot.app.settings import read_token
from bot.cards.problems import data_problems, job_problem
from bot.cards.words import age
from bot.cli.operations.health import saved_freshness
from engine.core.clock import season_of, slate_day
from engine.core.errors import InputError, NotReadyError, RefusedError, SixthManError, SourceError, plain_cause
from engine.sources.hosts.host import Host
from engine.sources.releases.reading import SCHEDULE

DISCORD_API = "https://discord.com/api/v10"
# Discord asks for this form.
DISCORD_AGENT = "DiscordBot (https://github.com/Rapptz/discord.py, 2)"
LEAST_FREE_BYTES = 500_000_000


@dataclass(frozen=True)
class Finding:
    check: str
    ok: bool
    detail: str


def examine(context: Context, discord_api: str = DISCORD_API) -> Iterator[Finding]:
    checks: dict[str, tuple[Callable[[Context], str], str]] = {
        "Data folder": (_folder, "Free some space, or set data_dir to a folder that this user can write."),
        "Token": (lambda context: _token(context, discord_api), ""),
        "Box scores": (_data, ""),
        "Last retraining": (_retraining, "It retries by itself; `sixthman sync` and `sixthman train` show more."),
        "Database": (_database, "Check database_url, or see `sixthman restore`."),
        "Releases": (_releases, "Check the network and sources.releases."),
        "ESPN": (_espn, "Answers lack injury news meanwhile. If this host is blocked, set sources.espn = false."),
        "Fantrax ADP": (
            _fantrax_adp,
            "Forecasts work without it. Use `sixthman import adp`, or set sources.fantrax_adp = false.",
        ),
    }
    for host in context.hosts.values():
        checks[host.api_name] = (partial(_host, host=host), f"Only linked {host.name} leagues need it.")
    for name, (check, advice) in checks.items():
        try:
            yield Finding(name, True, check(context))
        except (SixthManError, OSError) as error:
            yield Finding(name, False, f"{plain_cause(error)} {advice}".strip())


_OFFLINE = "not checked, because the network is switched off"


def _folder(context: Context) -> str:
    context.data_dir.mkdir(parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=context.data_dir).close()
    free = shutil.disk_usage(context.data_dir).free
    if free < LEAST_FREE_BYTES:
        raise NotReadyError(f"{context.data_dir} has only {free / 1e6:.0f} MB free.")
    return f"{context.data_dir}, {free / 1e9:.0f} GB free"


def _token(context: Context, discord_api: str) -> str:
    token = read_token()
    if context.settings.offline:
        return f"set, but {_OFFLINE}"
    try:
        with closing(context.http("Discord", quick=True)) as http:
            account = (
                http.json(f"{discord_api}/users/@me", {"Authorization": f"Bot {token}", "User-Agent": DISCORD_AGENT})
                or {}
            )
            return f"accepted for {account.get('username')}"
    except RefusedError as error:
        if error.status != 401:
            raise
        raise InputError(f"{error} Reset the token on the Bot page of Discord's developer portal.") from None


def _data(context: Context) -> str:
    if (freshness := saved_freshness(context)) is None:
        raise NotReadyError(
            "There is no usable model. `sixthman run` makes one; or run `sixthman sync`, then `sixthman train`."
        )
    # The ESPN check reports on the feeds.
    if problems := data_problems(replace(freshness, trouble=None)):
        raise NotReadyError(f"{' '.join(problems)} Run `sixthman sync`, then `sixthman train`.")
    return f"through {freshness.box_scores_through}; the model is {age(freshness.now - freshness.trained_at)} old"


def _retraining(context: Context) -> str:
    record = JobRecords(context.data_dir).read(RETRAIN_JOB.name)
    if problem := job_problem(RETRAIN_JOB, record, context.clock()):
        raise NotReadyError(problem)
    return (
        f"{age(context.clock() - record.succeeded_at)} ago" if record.succeeded_at else "the scheduler has not run here"
    )


def _database(context: Context) -> str:
    with closing(context.open_database()) as database:
        database.migrate()
        return f"{database.engine.name}, up to date"


def _releases(context: Context) -> str:
    location = context.settings.sources.releases
    if context.settings.offline and not Path(location).exists():
        return _OFFLINE
    releases, season = context.releases(location), season_of(slate_day(context.clock()))
    for path in map(SCHEDULE.pattern.format, (season, season - 1)):
        if (fetched := releases.fetch(path, None, lambda done, total: None)) and fetched.content:
            SCHEDULE.tables(fetched.content, path)
            return f"{path.rpartition('/')[2]} reads well"
    raise SourceError(f"{location} has no schedule for {season} or {season - 1}.")


def _espn(context: Context) -> str:
    if not context.live:
        return "switched off"
    games = context.espn.scoreboard(slate_day(context.clock()))
    return f"{len(games)} games today, {len(context.espn.injuries())} injuries"


def _fantrax_adp(context: Context) -> str:
    return f"{len(context.fantrax_adp())} players" if context.asks_fantrax else "switched off"


def _host(context: Context, host: Host) -> str:
    if context.settings.offline:
        return _OFFLINE
    host.ping()
    return "answers"
