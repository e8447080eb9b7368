"""The backtests."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from bot.cli.terminal.options import AsJson, ParquetOut, Seasons
from bot.cli.terminal.session import open_context

backtest = typer.Typer()

Season = Annotated[int, typer.Option(help="By the year it ends.")]


@backtest.command()
def players(
    seasons: Seasons,
    out: ParquetOut,
    knowing: Annotated[Literal["morning", "lineups"], typer.Option(help="Whether starters are known.")] = "morning",
) -> None:
    """DraftKings points and stat lines for everyone who dressed."""
    from bot.cli.terminal.output import write_forecasts
    from bot.cli.terminal.progress import progress_bar
    from engine.core.clock import parse_seasons
    from engine.evaluation.backtests.players import backtest_players
    from engine.features.slate import Knowing

    years = parse_seasons(seasons)
    with progress_bar() as progress:
        write_forecasts(backtest_players(open_context().history(), years, Knowing(knowing), progress), out)


@backtest.command()
def halftime(
    seasons: Seasons,
    out: ParquetOut,
    lines: Annotated[bool, typer.Option(help="Use the closing spreads that were imported.")] = True,
) -> None:
    """The home team's chance at the break of every game."""
    from bot.cli.terminal.output import write_forecasts
    from engine.core.clock import parse_seasons
    from engine.evaluation.backtests.halftime import backtest_halftime

    years = parse_seasons(seasons)
    write_forecasts(backtest_halftime(open_context().history(), years, betting_lines=lines), out)


@backtest.command()
def finals(
    seasons: Seasons,
    out: ParquetOut,
    lines: Annotated[bool, typer.Option(help="Use the closing spreads that were imported.")] = True,
) -> None:
    """Each player's final DraftKings points, after each of the first three quarters."""
    from bot.cli.terminal.output import write_forecasts
    from bot.cli.terminal.progress import progress_bar
    from engine.core.clock import parse_seasons
    from engine.evaluation.backtests.finals import backtest_finals

    years, context = parse_seasons(seasons), open_context()
    replays = context.settings.data_dir / "replays"
    with progress_bar() as progress:
        write_forecasts(backtest_finals(context.history(), years, replays, progress, betting_lines=lines), out)


@backtest.command()
def wins(
    seasons: Seasons,
    out: ParquetOut,
    lines: Annotated[bool, typer.Option(help="Use the closing spreads that were imported.")] = True,
) -> None:
    """The home team's chance after each minute of every game."""
    from bot.cli.terminal.output import write_forecasts
    from engine.core.clock import parse_seasons
    from engine.evaluation.backtests.wins import backtest_wins

    years = parse_seasons(seasons)
    write_forecasts(backtest_wins(open_context().history(), years, betting_lines=lines), out)


@backtest.command()
def similar(seasons: Seasons, as_json: AsJson = False) -> None:
    """What similar players suggest for a season, against "same as last season"."""
    from bot.cli.terminal.output import print_figures
    from engine.core.clock import parse_seasons
    from engine.evaluation.studies.similar import backtest_similar
    from engine.models.similarity import seasons as by_season

    table = by_season.season_table(open_context().history())
    print_figures(backtest_similar(by_season.Seasons(table), parse_seasons(seasons)), {}, as_json)


@backtest.command()
def live(
    season: Season,
    inactives: Annotated[Path, typer.Option(help="Parquet of game_id, team_id, athlete_id, reason.", exists=True)],
    every: Annotated[int, typer.Option(min=1, help="Replay every so many days.")] = 2,
    as_json: AsJson = False,
) -> None:
    """Replay days through the live path, and compare with the morning backtest."""
    from bot.cli.terminal.output import print_figures
    from bot.cli.terminal.progress import progress_bar
    from engine.evaluation.backtests.live import read_inactives, replay_live
    from engine.evaluation.backtests.replay import Replay

    history = open_context().history()
    absent = read_inactives(inactives, history, season)
    with progress_bar() as progress, Replay.of(history, season, progress) as replay:
        figures = replay_live(replay, absent, every, progress)
    print_figures(figures, {}, as_json)


@backtest.command()
def weeks(season: Season, as_json: AsJson = False) -> None:
    """Monday's forecasts of weekly totals and matchups."""
    from bot.cli.terminal.output import print_figures
    from bot.cli.terminal.progress import progress_bar
    from engine.evaluation.backtests.replay import Replay
    from engine.evaluation.backtests.weeks import backtest_weeks

    with progress_bar() as progress, Replay.of(open_context().history(), season, progress) as replay:
        figures, _ = backtest_weeks(replay, progress)
    print_figures(figures, {}, as_json)


@backtest.command()
def joint(seasons: Seasons, as_json: AsJson = False) -> None:
    """How teammates and opponents move together, in real games and in the simulator."""
    from bot.cli.terminal.output import print_figures
    from engine.core.clock import parse_seasons
    from engine.evaluation.backtests.joint import backtest_joint

    print_figures(backtest_joint(open_context().history(), parse_seasons(seasons)), {}, as_json)


@backtest.command()
def lineups(season: Season, out: ParquetOut) -> None:
    """The actual points of our DraftKings lineup and a season-average one, day by day."""
    from bot.cli.terminal.output import write_forecasts
    from bot.cli.terminal.progress import progress_bar
    from engine.evaluation.backtests.lineups import backtest_lineups

    with progress_bar() as progress:
        write_forecasts(backtest_lineups(open_context().history(), season, progress), out)
