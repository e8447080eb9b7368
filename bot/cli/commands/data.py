"""sync, import, train and tune."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.terminal.options import AsJson
from bot.cli.terminal.session import open_context, train_here
from engine.core.errors import SourceError

commands = typer.Typer()


class Importable(StrEnum):
    HALVES = "halves"
    BETTING_LINES = "lines"
    SALARIES = "salaries"
    ADP = "adp"
    ROSTERS = "rosters"


@commands.command()
def sync(
    source: Annotated[str | None, typer.Option("--from", help="A folder or URL in the release layout.")] = None,
    seasons: Annotated[str | None, typer.Option(help="2025 or 2015-2025. By default, all configured.")] = None,
) -> None:
    """Fetch box scores, schedules, bios, first halves, injury reports and ADP."""
    from bot.cli.terminal.progress import progress_bar
    from engine.core.clock import parse_seasons
    from engine.store.files import sole_writer

    context, wanted = open_context(), parse_seasons(seasons) if seasons else None
    with sole_writer(context.data_dir), progress_bar() as progress:
        report = context.sync(progress, source, wanted)
    outcomes = {"Updated": report.updated, "Already current": report.unchanged, "Not published": report.unpublished}
    for outcome, years in outcomes.items():
        if years and (report.updated or report.unchanged):
            typer.echo(f"{outcome}: {', '.join(map(str, years))}")
    if report.from_espn:
        typer.echo(f"Box scores from ESPN: {report.from_espn}")
    if report.adp_players:
        typer.echo(f"ADP from Fantrax: {report.adp_players} players")
    for warning in filter(None, [report.missing, *report.espn_failures, report.adp_failure]):
        typer.echo(warning, err=True)
    if report.failures:
        raise SourceError(" ".join(report.failures))


@commands.command("import")
def import_file(kind: Annotated[Importable, typer.Argument(case_sensitive=False)], file: Path) -> None:
    """Add first halves, closing lines, salaries, ADP or rosters from CSV or Parquet."""
    from engine.sources.uploads.imports import IMPORTABLE, import_table
    from engine.store.files import sole_writer
    from engine.store.seasons import SeasonStore

    if kind == Importable.ADP:
        _import_adp(file)
        return
    data_dir = open_context().data_dir
    with sole_writer(data_dir):
        rows, unknown = import_table(SeasonStore(data_dir), IMPORTABLE[kind], file)
    waiting = f" {unknown:,} are of games that are not synced; they count once those are." if unknown else ""
    typer.echo(f"Imported {rows:,} rows of {kind}.{waiting} Run `sixthman train` to use them.")


def _import_adp(file: Path) -> None:
    from engine.core.clock import season_label, slate_day
    from engine.sources.adp import draft_season
    from engine.sources.uploads.adp_files import import_adp
    from engine.sources.uploads.sheets import excerpt
    from engine.store.files import sole_writer
    from engine.store.seasons import SeasonStore

    context = open_context()
    with sole_writer(context.data_dir):
        season = draft_season(slate_day(context.clock()))
        imported = import_adp(SeasonStore(context.data_dir), file, season, context.live_feeds.refresh)
    seasons = ", ".join(map(season_label, imported.seasons))
    typer.echo(f"Imported {imported.players:,} rows of adp, for {seasons}. Run `sixthman train` to use them.")
    if imported.skipped:
        typer.echo(f"Rows with no player or no draft position: {imported.skipped:,}")
    if imported.unmatched:
        typer.echo(
            f"Not matched to a player ({len(imported.unmatched):,}): {', '.join(map(excerpt, imported.unmatched))}"
        )


@commands.command()
def train() -> None:
    """Train the models and publish a snapshot."""
    snapshot = train_here(open_context())
    typer.echo(f"Published a snapshot with box scores through {snapshot.last_day}. {snapshot.published.note}".strip())


@commands.command()
def tune(
    trials: Annotated[int, typer.Option(min=1, max=10_000, help="Trials in all, counting earlier runs.")] = 50,
    minutes: Annotated[float, typer.Option(min=0, help="Start no trial after this long.")] = 30,
    as_json: AsJson = False,
) -> None:
    """Search for the published XGBoost's settings; `train` then uses them."""
    from bot.cli.terminal.output import print_figures
    from bot.cli.terminal.progress import progress_bar
    from engine.models.published import tuning

    context = open_context()
    with progress_bar() as progress:
        best = tuning.tune(context.history(), context.data_dir, trials, minutes, progress)
    figures = {"trials": best.trials, "rmse": best.rmse, "published_settings_rmse": best.published_settings_rmse}
    print_figures(figures | dict(best.settings), {}, as_json)
