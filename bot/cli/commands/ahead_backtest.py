"""The backtest of the rest of a season."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.terminal.options import ParquetOut, Seasons
from bot.cli.terminal.session import open_context

backtest = typer.Typer()


@backtest.command()
def ahead(
    seasons: Seasons,
    file: Annotated[Path, typer.Option("--rosters", help="As for `import rosters`.", exists=True, dir_okay=False)],
    out: ParquetOut,
    adp: Annotated[bool, typer.Option(help="Use the ADP on file.")] = True,
) -> None:
    """Every signed player's games and ESPN points a game for the rest of the season, from five days in it."""
    from dataclasses import replace

    from bot.cli.terminal.output import write_forecasts
    from bot.cli.terminal.progress import progress_bar
    from engine.core.clock import parse_seasons
    from engine.evaluation.backtests.ahead import backtest_ahead
    from engine.sources.uploads.imports import read_table
    from engine.store.tables import ADP, ROSTERS

    years, rosters, history = parse_seasons(seasons), read_table(file, ROSTERS), open_context().history()
    with progress_bar() as progress:
        forecasts = backtest_ahead(history if adp else replace(history, adp=ADP.empty()), years, rosters, progress)
    write_forecasts(forecasts, out)
