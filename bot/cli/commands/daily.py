"""picks, lineups and value."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from bot.cli.terminal.options import AsJson, ScoringName
from bot.cli.terminal.session import open_context, open_forecast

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
    from engine.domain.scoring import find_scoring

    answer = picks_tonight(open_forecast(), find_scoring(scoring), top)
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
    from engine.advice.lineups.upload import upload_csv
    from engine.core.errors import InputError
    from engine.sources.uploads.salary_files import open_contest
    from engine.store.files import replacing

    context, contest = open_context(), open_contest(file)
    if out and out.exists() and out.samefile(file):
        raise InputError("--out would overwrite the salary file. Name another file.")
    forecast = open_forecast(context) if projections == "ours" else None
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
    from engine.advice.lineups.value import SalaryList, best_values
    from engine.sources.uploads.salary_files import open_contest

    contest, forecast = open_contest(file), open_forecast()
    salaries = SalaryList.of(forecast, contest)
    values = best_values(forecast, salaries, top)
    show(
        {"players": values, "unmatched": salaries.unmatched}, value_card(values, salaries, forecast.freshness), as_json
    )
