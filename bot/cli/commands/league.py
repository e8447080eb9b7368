"""league show."""

import typer

from bot.cli.terminal.leagues import HostKey, LeagueId, LeagueScoring, Slots, Teams, open_league
from bot.cli.terminal.options import AsJson

league = typer.Typer()


@league.command("show")
def show_league(
    host: HostKey,
    league_id: LeagueId,
    scoring: LeagueScoring = None,
    slots: Slots = None,
    teams: Teams = None,
    as_json: AsJson = False,
) -> None:
    """The league's rules and teams, and which of them are assumed."""
    from pydantic import TypeAdapter

    from bot.cli.terminal.output import show
    from bot.extensions.league.league_card import league_card

    _, opened = open_league(host, league_id, scoring, slots, teams)
    show(TypeAdapter(type(opened)).dump_python(opened, mode="json"), league_card(opened, in_discord=False), as_json)
