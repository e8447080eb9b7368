"""The backtests of later seasons, and of the ranges of a week and a season."""

import typer

from bot.cli.terminal.options import AsJson, Seasons
from bot.cli.terminal.session import open_context

backtest = typer.Typer()


@backtest.command()
def careers(seasons: Seasons, as_json: AsJson = False) -> None:
    """Seasons forecast one, two and three years before, against "the same as this year"."""
    from bot.cli.terminal.output import print_figures
    from engine.core.clock import parse_seasons
    from engine.evaluation.backtests.careers import backtest_careers
    from engine.models.similarity.seasons import season_table

    years = parse_seasons(seasons)
    print_figures(backtest_careers(season_table(open_context().history()), years), {}, as_json)
