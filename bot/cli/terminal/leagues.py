"""Opens a league for a terminal command: from its host, or from a folder of pasted rosters."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.terminal.session import open_context, open_forecast, with_live_games
from engine.core.errors import InputError

if TYPE_CHECKING:
    from engine.domain.league import FantasyTeam, League
    from engine.domain.typed_rules import TypedRules
    from engine.forecast.current import Forecast
    from engine.sources.hosts.host import Host

PASTED = "pasted"

HostKey = Annotated[str, typer.Option("--host", help="espn, sleeper, fantrax or pasted.")]
LeagueId = Annotated[
    str, typer.Option("--id", help="The league's id or address; for pasted, a folder with one file a team.")
]
TeamName = Annotated[str, typer.Option("--team", help="Your team; for pasted, its file's name.")]
LeagueScoring = Annotated[
    str | None,
    typer.Option("--scoring", help="A site's name, 9cat, 8cat, or weights like 'pts=1 reb=1.2'. [pasted: draftkings]"),
]
Slots = Annotated[str | None, typer.Option("--slots", help="Like 'PG SG SF PF C G F UTILx3 BNx3 IL+'.")]
Teams = Annotated[
    int | None, typer.Option("--teams", min=2, max=30, help="The league's size, if the folder lacks some teams.")
]


def open_league(
    host: str, league_id: str, scoring: str | None = None, slots: str | None = None, teams: int | None = None
) -> "tuple[Forecast, League]":
    """What is typed overrides what the host says."""
    from dataclasses import replace

    from engine.domain.typed_rules import TypedRules, with_typed_rules

    typed, context, key = replace(TypedRules.from_text(scoring, slots), teams=teams), open_context(), host.lower()
    if key != PASTED and key not in context.hosts:
        raise InputError(f"There is no host called “{host}”. Choose one of {', '.join([*context.hosts, PASTED])}.")
    files = _team_files(Path(league_id).expanduser()) if key == PASTED else []
    forecast = open_forecast(context)
    league = _read_teams(files, forecast, typed) if files else _fetch(context.hosts[key], league_id, forecast)
    forecast = with_live_games(context, forecast, forecast.teams_of(league.owners))
    return forecast, with_typed_rules(league, typed, forecast.nba)


def playing_team(league: "League", team: str) -> "FantasyTeam":
    if league.finished:
        raise InputError("This league's season is over.")
    return league.find_team(team)


def _fetch(host: "Host", league_id: str, forecast: "Forecast") -> "League":
    """Credentials come from the environment, since other users of a machine can read a command's arguments."""
    from engine.sources.hosts.host import PrivateLeagueError

    fields = host.login.fields if host.login else ()
    variables = {one.key: f"SIXTHMAN_{host.key}_{one.key.removeprefix(f'{host.key}_')}".upper() for one in fields}
    entered = {key: os.environ.get(variable, "") for key, variable in variables.items()}
    credentials = host.login.read(entered) if host.login and all(entered.values()) else None
    try:
        return host.fetch(host.league_id(league_id), credentials, forecast.nba)
    except PrivateLeagueError as error:
        if not variables:
            raise
        cause = str(error) if credentials else "That league is private."
        raise InputError(f"{cause} Set {' and '.join(variables.values())} to your {host.name} cookies.") from None


def _team_files(folder: Path) -> list[Path]:
    """Oldest first."""
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder. For a pasted league, --id is a folder with one file a team.")
    files = [file for file in folder.iterdir() if file.is_file() and not file.name.startswith(".")]
    if not files:
        raise InputError(f"{folder} is empty. Save each team's roster there, in a file named after the team.")
    return sorted(files, key=lambda file: (file.stat().st_mtime, file.name))


def _read_teams(files: list[Path], forecast: "Forecast", typed: "TypedRules") -> "League":
    """Each file is the roster of the team that it is named after. Of two that hold a player, the newer keeps him."""
    from engine.domain.league import USUAL_TEAMS, WHOLE_LEAGUE
    from engine.domain.league_rules import LeagueRules
    from engine.domain.pasted_league import PastedLeague
    from engine.domain.scoring import DRAFTKINGS
    from engine.sources.pages import MAX_BYTES, read_roster
    from engine.sources.uploads.sheets import as_text, read_upload

    pasted = PastedLeague()
    for file in files:
        text = as_text(read_upload(file, MAX_BYTES), file.name)
        try:
            roster = read_roster(forecast.players, text)
        except InputError as error:
            raise InputError(f"{file.name}: {error}") from None
        pasted, notices = pasted.with_roster(file.name, file.stem, roster, forecast.now)
        for notice in notices:
            typer.echo(notice, err=True)
    size = typed.teams or (len(files) if len(files) >= WHOLE_LEAGUE else USUAL_TEAMS)
    return pasted.league(forecast.nba, LeagueRules(DRAFTKINGS), size)
