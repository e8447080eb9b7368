"""picks, lineups and value."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from bot.cli.terminal.options import AsJson, ScoringName
from bot.cli.terminal.session import open_context, open_forecast

if TYPE_CHECKING:
    import pandas as pd

    from bot.app.context import Context
    from engine.domain.news import News

commands = typer.Typer()

SalaryFile = Annotated[Path, typer.Argument(help="A DraftKings or FanDuel CSV.")]


@commands.command()
def picks(
    scoring: ScoringName = "draftkings",
    top: Annotated[int, typer.Option(min=1, help="How many top projections.")] = 20,
    as_json: AsJson = False,
) -> None:
    """Tonight's top projections, risers, fallers and likely winners."""
    from bot.cli.terminal.output import show
    from bot.extensions.picks.cards import picks_card
    from engine.advice.picks import picks_tonight
    from engine.advice.valuation.category_value import find_measure, scoring_for

    measure, forecast = find_measure(scoring), open_forecast()
    answer = picks_tonight(forecast, scoring_for(forecast, measure), top)
    show(answer, picks_card(answer), as_json)


@commands.command()
def lineups(
    file: SalaryFile,
    count: Annotated[int | None, typer.Option(help="Up to 150. By default one, or one for each entry.")] = None,
    projections: Annotated[Literal["ours", "site"], typer.Option(help="`site` needs no model.")] = "ours",
    aim: Annotated[Literal["cash", "tournament"], typer.Option(help="The mean or the ceiling.")] = "cash",
    lock: Annotated[list[str] | None, typer.Option(help="A player for every lineup. Repeatable.")] = None,
    exclude: Annotated[list[str] | None, typer.Option(help="A player to leave out. Repeatable.")] = None,
    max_exposure: Annotated[float, typer.Option(help="The most lineups for one player, in percent.")] = 100,
    min_different: Annotated[int, typer.Option(help="Players by which any two lineups differ.")] = 1,
    seconds: Annotated[float, typer.Option(min=0.1, help="Stop after this long with what there is.")] = 10,
    out: Annotated[Path | None, typer.Option(help="Write the file to upload here.", dir_okay=False)] = None,
    as_json: AsJson = False,
) -> None:
    """The best daily-fantasy lineups."""
    from bot.cli.terminal.output import show
    from bot.extensions.lineups.cards import lineups_card
    from engine.advice.lineups.build import build_lineups
    from engine.advice.lineups.lineup import LineupOptions
    from engine.advice.lineups.slate_projections import project_contest
    from engine.advice.lineups.tip_times import with_tip_times
    from engine.advice.lineups.upload import upload_csv
    from engine.core.errors import InputError
    from engine.sources.uploads.salary_files import open_contest
    from engine.store.files import replacing

    context, contest = open_context(), open_contest(file)
    if out and out.exists() and out.samefile(file):
        raise InputError("--out would overwrite the salary file. Name another file.")
    forecast = open_forecast(context) if projections == "ours" else None
    games, news = (forecast.snapshot.games, forecast.news) if forecast else _stored_schedule(context)
    contest = with_tip_times(contest, games, news, context.clock())
    options = LineupOptions(count, aim == "tournament", lock or (), exclude or (), max_exposure, min_different, seconds)
    built = build_lineups(contest, project_contest(forecast, contest) if forecast else None, options, context.clock())
    if out:
        with replacing(out) as draft:
            draft.write_bytes(upload_csv(contest, built))
    show(built, lineups_card(built, forecast.freshness if forecast else None), as_json)


@commands.command()
def value(file: SalaryFile, top: Annotated[int, typer.Option(min=1)] = 20, as_json: AsJson = False) -> None:
    """The most projected points per $1,000 of salary."""
    from bot.cli.terminal.output import show
    from bot.extensions.lineups.cards import value_card
    from engine.advice.lineups.tip_times import with_tip_times
    from engine.advice.lineups.value import SalaryList, best_values
    from engine.sources.uploads.salary_files import open_contest

    contest, forecast = open_contest(file), open_forecast()
    salaries = SalaryList.of(forecast, with_tip_times(contest, forecast.snapshot.games, forecast.news, forecast.now))
    values = best_values(forecast, salaries, top)
    show(
        {"players": values, "unmatched": salaries.unmatched}, value_card(values, salaries, forecast.freshness), as_json
    )


def _stored_schedule(context: "Context") -> "tuple[pd.DataFrame, News]":
    """GAMES, which may be empty, and the last news. It needs neither a model nor the network."""
    from engine.core.clock import season_of, slate_day
    from engine.core.errors import NotReadyError
    from engine.store.seasons import SeasonStore
    from engine.store.tables import GAMES

    try:
        games = SeasonStore(context.data_dir).read(GAMES, season_of(slate_day(context.clock())))
    except NotReadyError:
        games = GAMES.empty()
    if games.empty and (snapshot := context.snapshot()):
        games = snapshot.games
    return games, context.live_feeds.saved()
