"""league week."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.terminal.options import AsJson
from bot.cli.terminal.session import open_forecast

league = typer.Typer()


@league.command()
def week(
    file: Annotated[Path, typer.Argument(help="One player's name a line.")],
    scoring: Annotated[
        str, typer.Option(help="A site's name, 9cat, 8cat, or weights like 'pts=1 reb=1.2'.")
    ] = "draftkings",
    lock_in: Annotated[bool, typer.Option("--lock-in", help="Count one game a player, as Sleeper does.")] = False,
    as_json: AsJson = False,
) -> None:
    """Games left and projected totals until Sunday."""
    from bot.cli.terminal.output import show
    from bot.extensions.league.cards import week_card
    from engine.advice.league.valuation import Valuation
    from engine.advice.league.week import team_week
    from engine.domain.league import FantasyTeam, pasted_league
    from engine.domain.typed_rules import parse_rules
    from engine.sources.uploads.rosters import MAX_BYTES, read_roster
    from engine.sources.uploads.sheets import as_text, read_upload

    rules, text = parse_rules(scoring, lock_in=lock_in), as_text(read_upload(file, MAX_BYTES), file.name)
    forecast = open_forecast()
    team = FantasyTeam("", "Your week", tuple(read_roster(forecast.players, text)))
    values = Valuation(forecast, pasted_league(forecast.nba, rules, [team]))
    answer = team_week(values, team)
    show(answer, week_card(answer, values), as_json)
