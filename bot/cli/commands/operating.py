"""run, worker, doctor, health, backup and restore."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.terminal.session import open_context
from engine.core.errors import NotReadyError

commands = typer.Typer()

# The heartbeat job runs each minute; this allows for a few late runs.
HEALTHY_WITHIN_MINUTES = 5


@commands.command()
def run() -> None:
    """Start the bot. It fetches, trains and posts by itself."""
    import asyncio

    from bot.app.settings import read_token
    from bot.cli.operations.logs import start_logging
    from bot.cli.operations.processes import run_bot

    context, token = open_context(), read_token()
    start_logging([token, *context.settings.secrets])
    asyncio.run(run_bot(context, token))


@commands.command()
def worker() -> None:
    """Only sync and retrain each day, for bots that run apart."""
    import asyncio

    from bot.cli.operations.logs import start_logging
    from bot.cli.operations.processes import run_worker

    context = open_context()
    start_logging(context.settings.secrets)
    asyncio.run(run_worker(context))


@commands.command()
def doctor() -> None:
    """Check the config, token, data, database and sources."""
    from bot.cli.operations.doctor import examine

    context, failures = open_context(), 0
    typer.echo(f"{typer.style('ok ', fg='green')}  Config: valid")
    for finding in examine(context):
        mark = typer.style("ok ", fg="green") if finding.ok else typer.style("FIX", fg="red")
        typer.echo(f"{mark}  {finding.check}: {finding.detail}")
        failures += not finding.ok
    if failures:
        raise NotReadyError(f"{failures} of the checks failed.")


@commands.command()
def health(
    strict: Annotated[bool, typer.Option("--strict", help="Also fail on stale data or a failing job.")] = False,
) -> None:
    """Succeed if this configuration's bot is connected and its jobs are running, and say what is stale."""
    from datetime import timedelta

    from bot.app.job_records import JobRecords
    from bot.cli.operations.health import problems

    context = open_context()
    heartbeat = JobRecords(context.data_dir).read(context.settings.shards.heartbeat).succeeded_at
    if heartbeat is None or context.clock() - heartbeat > timedelta(minutes=HEALTHY_WITHIN_MINUTES):
        raise NotReadyError(f"The bot has not been connected and working in the last {HEALTHY_WITHIN_MINUTES} minutes.")
    found = problems(context)
    # A restart does not fix stale data, so by default that does not fail a container's health check.
    if found and strict:
        raise NotReadyError(" ".join(found))
    typer.echo("\n".join(["Connected, but something needs a look:", *found]) if found else "Healthy.")


@commands.command()
def backup(file: Path) -> None:
    """Copy settings, leagues and picks to a file. Safe while the bot runs."""
    from bot.app.state.backup import back_up

    typer.echo(f"Backed up {back_up(open_context().open_database(), file):,} rows to {file}.")


@commands.command()
def restore(file: Path) -> None:
    """Load a backup into an empty database."""
    from bot.app.state import backup as backups

    typer.echo(f"Restored {backups.restore(open_context().open_database(), file):,} rows.")
