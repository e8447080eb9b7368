"""The backtest of everyone on a roster."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.terminal.options import ParquetOut, Seasons
from bot.cli.terminal.session import open_context

backtest = typer.Typer()


@backtest.command()
def rosters(
    seasons: Seasons,
    file: Annotated[Path, typer.Option("--rosters", help="As for `import rosters`.", exists=True, dir_okay=False)],
    out: ParquetOut,
    espn: Annotated[bool, typer.Option("--espn", help="Cut the reports to what ESPN's list shows.")] = False,
) -> None:
    """The chance to play and DraftKings points for everyone on a roster, through the live path."""
    from bot.cli.terminal.output import write_forecasts
    from bot.cli.terminal.progress import progress_bar
    from engine.core.clock import parse_seasons
    from engine.evaluation.backtests.rosters import backtest_rosters
    from engine.sources.uploads.imports import read_table
    from engine.store.tables import ROSTERS

    years, history = parse_seasons(seasons), open_context().history()
    listed = read_table(file, ROSTERS)
    with progress_bar() as progress:
        write_forecasts(backtest_rosters(history, years, listed, espn, progress), out)
