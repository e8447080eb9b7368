"""The backtests of later seasons, and of the ranges of a week and a season."""

from typing import Annotated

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


@backtest.command()
def ranges(
    season: Annotated[int, typer.Option(help="By the year it ends.")],
    news: Annotated[bool, typer.Option(help="Know the imported rosters and the injury reports.")] = True,
    as_json: AsJson = False,
) -> None:
    """How often a week's total and the rest of a season's fall in their 80% ranges."""
    from bot.cli.terminal.output import print_figures
    from bot.cli.terminal.progress import progress_bar
    from engine.evaluation.backtests.ranges import backtest_ranges
    from engine.evaluation.backtests.replay import Replay

    history = open_context().history()
    with progress_bar() as progress, Replay.of(history, season, progress) as replay:
        figures = backtest_ranges(replay, history.rosters if news else None, progress)
    print_figures(figures, {}, as_json)
