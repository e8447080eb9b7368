"""player and injuries."""

from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.terminal.leagues import LeagueScoring, Teams, open_league
from bot.cli.terminal.options import AsJson, ChartOut
from bot.cli.terminal.session import open_context, open_forecast, with_live_games
from engine.core.errors import InputError

if TYPE_CHECKING:
    from engine.advice.valuation.category_value import Measure
    from engine.domain.league import League
    from engine.forecast.current import Forecast

commands = typer.Typer()

Host = Annotated[str | None, typer.Option("--host", help="With --id, a league: espn, sleeper, fantrax or pasted.")]
Id = Annotated[str | None, typer.Option("--id", help="The league's id or address; for pasted, its folder.")]


@commands.command()
def player(
    name: Annotated[list[str], typer.Argument(metavar="NAME", help="A player's name or nickname.")],
    host: Host = None,
    league_id: Id = None,
    scoring: LeagueScoring = None,
    teams: Teams = None,
    chart: ChartOut = None,
    as_json: AsJson = False,
) -> None:
    """A player's game log, injury, schedule and rank, and who holds him."""
    from bot.cli.terminal.output import show
    from bot.extensions.league.profile_card import profile_card
    from engine.advice.league.player_profile import player_profile
    from engine.advice.players import find_rostered

    forecast, measure, league = _open(host, league_id, scoring, teams)
    found = find_rostered(forecast, " ".join(name))
    answer = player_profile(with_live_games(open_context(), forecast, [found.team_id]), found, measure, league)
    show(answer, profile_card(answer), as_json, chart)


@commands.command()
def injuries(
    nba_team: Annotated[str | None, typer.Argument(help="An NBA team; by default, the whole NBA.")] = None,
    host: Host = None,
    league_id: Id = None,
    team: Annotated[str | None, typer.Option(help="With a league, your team in it.")] = None,
    scoring: LeagueScoring = None,
    teams: Teams = None,
    as_json: AsJson = False,
) -> None:
    """Who is hurt, when he is likely back, and who gains minutes."""
    from bot.cli.terminal.output import show
    from bot.extensions.league.injuries_cards import injuries_cards
    from engine.advice.league.injury_report import injury_report
    from engine.domain.teams import find_team

    if team and (nba_team or not host):
        raise InputError("--team is a fantasy team: give it with --host and --id, and with no NBA team.")
    named = find_team(nba_team) if nba_team else None
    forecast, measure, league = _open(host, league_id, scoring, teams)
    answer = injury_report(forecast, measure, league, league.find_team(team) if league and team else named)
    show(answer, injuries_cards(answer, page=len(answer.players) + len(answer.openings) + 1)[0], as_json)


def _open(
    host: str | None, league_id: str | None, scoring: str | None, teams: int | None
) -> "tuple[Forecast, Measure, League | None]":
    from engine.advice.league.player_profile import measure_of_league
    from engine.advice.valuation.category_value import find_measure

    if host and league_id:
        forecast, league = open_league(host, league_id, scoring, teams=teams)
        return forecast, measure_of_league(league), league
    if host or league_id or teams:
        raise InputError("A league needs both --host and --id.")
    measure = find_measure(scoring or "draftkings")
    return open_forecast(), measure, None
