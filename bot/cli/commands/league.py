"""league matchup and show."""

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
    from bot.extensions.league.cards import matchup_card
    from engine.advice.league.matchup import forecast_matchup, this_weeks_sides
    from engine.advice.league.valuation import Valuation
    from engine.forecast.rest_of_season import share_left

    forecast, opened = open_league(host, league_id, scoring, slots, teams)
    sides = this_weeks_sides(opened, playing_team(opened, team), opened.find_team(opponent) if opponent else None)
    scored = bool(opened.period.matchups)
    values = Valuation(forecast, opened, ahead=share_left(forecast) if scored else None)
    answer = forecast_matchup(values, *sides)
    chances = {"win_probability": answer.win_probability, "tie_probability": answer.tie_probability}
    show(chances, matchup_card(answer, values, score_known=scored or opened.rules.one_game_a_week), as_json)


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
