"""reproduce fantasy, halftime and similar."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.terminal.options import AsJson, Seasons
from bot.cli.terminal.session import open_context
from engine.core.errors import InputError

reproduce = typer.Typer()


@reproduce.command()
def fantasy(
    seasons: Seasons = "2016-2018",
    ours: Annotated[bool, typer.Option(help="Also score our own model on these rows, which takes longest.")] = True,
    plots: Annotated[Path | None, typer.Option(help="A folder for the three plots.", file_okay=False)] = None,
    as_json: AsJson = False,
) -> None:
    """Fantasy-point regression: RMSE and MAE by five-fold cross-validation."""
    from bot.cli.terminal.output import print_figures
    from bot.cli.terminal.plots import save_study_plots
    from bot.cli.terminal.progress import progress_bar
    from engine.core.clock import parse_seasons
    from engine.evaluation.studies.fantasy import PUBLISHED, reproduce_fantasy

    years = parse_seasons(seasons)
    with progress_bar() as progress:
        study = reproduce_fantasy(open_context().history(), years, progress, ours=ours)
    if not study.figures["rows_with_salary"]:
        typer.echo("The study used salaries and there are none here; `sixthman import salaries` adds them.", err=True)
    if plots:
        save_study_plots(study, plots)
    print_figures(study.figures, PUBLISHED, as_json)


@reproduce.command()
def halftime(
    team: Annotated[str, typer.Option(help="A team, or `all` for the whole league.")] = "CLE",
    season: int = 2018,
    games: Annotated[int, typer.Option(min=1, help="The team's first so many games.")] = 72,
    neighbours: Annotated[int, typer.Option(min=1, help="The k of KNN.")] = 3,
    as_json: AsJson = False,
) -> None:
    """Halftime KNN against a logit and "the leader wins", by leave-one-out."""
    from bot.cli.terminal.output import print_figures
    from engine.domain.teams import find_team
    from engine.evaluation.studies.halftime import PUBLISHED, reproduce_halftime

    team_id = None if team.lower() == "all" else find_team(team).team_id
    print_figures(reproduce_halftime(open_context().history(), season, team_id, games, neighbours), PUBLISHED, as_json)


@reproduce.command()
def similar(
    file: Annotated[Path | None, typer.Option(help="A CSV of season totals, such as nba_2013.csv.")] = None,
    player: str = "LeBron James",
    as_json: AsJson = False,
) -> None:
    """The nearest player, and five-neighbour regression of season points."""
    from bot.cli.terminal.output import print_figures
    from engine.advice.similar_in_file import SeasonTotalsSearch
    from engine.evaluation.studies.similar import PUBLISHED, reproduce_similar

    if file is None:
        raise InputError("Give the season table to search with --file, such as the tutorial's nba_2013.csv.")
    print_figures(reproduce_similar(SeasonTotalsSearch.open(file), player), PUBLISHED, as_json)
