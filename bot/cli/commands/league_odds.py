"""league matchup and league standings."""

from typing import Annotated

import typer

from bot.cli.terminal.leagues import HostKey, LeagueId, LeagueScoring, Slots, TeamName, Teams, open_league, playing_team
from bot.cli.terminal.options import AsJson

league = typer.Typer()


@league.command()
def matchup(
    host: HostKey,
    league_id: LeagueId,
    team: TeamName,
    opponent: Annotated[str | None, typer.Option(help="By default this week's, which a folder does not say.")] = None,
    scoring: LeagueScoring = None,
    slots: Slots = None,
    teams: Teams = None,
    as_json: AsJson = False,
) -> None:
    """The chance to win this week."""
    from bot.cli.terminal.output import show
    from bot.extensions.league.matchup_cards import matchup_card
    from engine.advice.league.matchup import forecast_matchup, league_for_matchup

    forecast, opened = open_league(host, league_id, scoring, slots, teams)
    own = playing_team(opened, team)
    paired = league_for_matchup(forecast, opened, own, opened.find_team(opponent) if opponent else None)
    answer = forecast_matchup(paired, own)
    show(answer, matchup_card(answer, paired), as_json)


@league.command()
def standings(
    host: HostKey,
    league_id: LeagueId,
    scoring: LeagueScoring = None,
    slots: Slots = None,
    teams: Teams = None,
    as_json: AsJson = False,
) -> None:
    """The table, with every team's playoff and title odds."""
    from bot.cli.terminal.output import show
    from bot.extensions.league.standings_cards import standings_card
    from engine.advice.league.standings import league_standings
    from engine.advice.valuation.league_forecast import LeagueForecast

    ahead = LeagueForecast(*open_league(host, league_id, scoring, slots, teams))
    answer = league_standings(ahead)
    show(answer, standings_card(answer, ahead), as_json)
