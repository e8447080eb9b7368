"""league start and league waivers."""

import typer

from bot.cli.terminal.leagues import HostKey, LeagueId, LeagueScoring, Slots, TeamName, Teams, open_league, playing_team
from bot.cli.terminal.options import AsJson
from bot.cli.terminal.preferences import Avoid, Back, Keep, Punt, read_preferences

league = typer.Typer()


@league.command()
def start(
    host: HostKey,
    league_id: LeagueId,
    team: TeamName,
    scoring: LeagueScoring = None,
    slots: Slots = None,
    teams: Teams = None,
    punt: Punt = None,
    back: Back = None,
    as_json: AsJson = False,
) -> None:
    """The lineup with the best chance to win, and what to change."""
    from bot.cli.terminal.output import show
    from bot.extensions.league.start_cards import start_card
    from engine.advice.league.preferences import team_values
    from engine.advice.league.start import best_start

    forecast, opened = open_league(host, league_id, scoring, slots, teams)
    values = team_values(forecast, opened, playing_team(opened, team), read_preferences(forecast, opened, punt, back))
    advice = best_start(values)
    show(advice, start_card(advice, values), as_json)


@league.command()
def waivers(
    host: HostKey,
    league_id: LeagueId,
    team: TeamName,
    scoring: LeagueScoring = None,
    slots: Slots = None,
    teams: Teams = None,
    punt: Punt = None,
    back: Back = None,
    keep: Keep = None,
    avoid: Avoid = None,
    as_json: AsJson = False,
) -> None:
    """The week's adds, drops and IR moves, each on its day."""
    from bot.cli.terminal.output import show
    from bot.extensions.league.waivers_cards import waivers_card
    from engine.advice.league.preferences import team_values
    from engine.advice.league.waivers import plan_waivers

    forecast, opened = open_league(host, league_id, scoring, slots, teams)
    preferences = read_preferences(forecast, opened, punt, back, keep, avoid)
    values = team_values(forecast, opened, playing_team(opened, team), preferences)
    plan = plan_waivers(values, preferences)
    show(plan, waivers_card(plan, values), as_json)
