"""league week, matchup and show."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.terminal.leagues import HostKey, LeagueId, LeagueScoring, Slots, TeamName, Teams, open_league, playing_team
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
    from engine.sources.pages import MAX_BYTES, read_roster
    from engine.sources.uploads.sheets import as_text, read_upload

    rules, text = parse_rules(scoring, lock_in=lock_in), as_text(read_upload(file, MAX_BYTES), file.name)
    forecast = open_forecast()
    team = FantasyTeam("", "Your week", tuple(read_roster(forecast.players, text)))
    values = Valuation(forecast, pasted_league(forecast.nba, rules, [team]))
    answer = team_week(values, team)
    show(answer, week_card(answer, values), as_json)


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
