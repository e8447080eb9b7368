"""league week, team, trade and rankings."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from bot.cli.terminal.leagues import HostKey, LeagueId, LeagueScoring, Slots, TeamName, Teams, open_league, playing_team
from bot.cli.terminal.options import AsJson, ChartOut
from bot.cli.terminal.session import open_forecast

Punt = Annotated[str | None, typer.Option("--punt", help="Categories that you have given up, like 'ft% to'.")]

league = typer.Typer()


@league.command()
def week(
    file: Annotated[Path, typer.Argument(help="One player's name a line.")],
    scoring: Annotated[
        str, typer.Option(help="A site's name, 9cat, 8cat, or weights like 'pts=1 reb=1.2'.")
    ] = "draftkings",
    lock_in: Annotated[bool, typer.Option("--lock-in", help="Count one game a player, as Sleeper does.")] = False,
    weeks_ahead: Annotated[int, typer.Option(min=0, help="1 for next week.")] = 0,
    as_json: AsJson = False,
) -> None:
    """Games left and projected totals until Sunday."""
    from bot.cli.terminal.output import show
    from bot.extensions.league.week_cards import week_card
    from engine.advice.league.week_schedule import team_week
    from engine.advice.valuation.league_forecast import LeagueForecast
    from engine.domain.league import FantasyTeam, pasted_league
    from engine.domain.typed_rules import parse_rules
    from engine.sources.pages import MAX_BYTES, read_roster
    from engine.sources.uploads.sheets import as_text, read_upload

    rules, text = parse_rules(scoring, lock_in=lock_in), as_text(read_upload(file, MAX_BYTES), file.name)
    forecast = open_forecast()
    roster = FantasyTeam("", "Your week", tuple(read_roster(forecast.players, text)))
    ahead = LeagueForecast(forecast, pasted_league(forecast.nba, rules, [roster]))
    answer = team_week(ahead, roster, weeks_ahead)
    show(answer, week_card(answer, ahead), as_json)


@league.command("team")
def report_team(
    host: HostKey,
    league_id: LeagueId,
    team: TeamName,
    punt: Punt = None,
    scoring: LeagueScoring = None,
    slots: Slots = None,
    teams: Teams = None,
    chart: ChartOut = None,
    as_json: AsJson = False,
) -> None:
    """A team's strengths and weaknesses, and what to do next."""
    from bot.cli.terminal.output import show
    from bot.extensions.league.team_cards import team_card
    from engine.advice.league.preferences import Preferences, team_values
    from engine.advice.league.team_report import team_report
    from engine.domain.typed_rules import parse_punts

    forecast, opened = open_league(host, league_id, scoring, slots, teams)
    preferences = Preferences(tuple(parse_punts(punt, opened.rules.categories)) if punt else ())
    values = team_values(forecast, opened, playing_team(opened, team), preferences)
    report = team_report(values, preferences)
    show(report, team_card(report, values), as_json, chart)


@league.command()
def trade(
    host: HostKey,
    league_id: LeagueId,
    team: TeamName,
    give: Annotated[str, typer.Option(help="Your players, with commas between; a pick like '2027 1st'.")] = "",
    get: Annotated[str, typer.Option(help="Their players and picks.")] = "",
    partner: Annotated[str | None, typer.Option(help="The other team.")] = None,
    punt: Punt = None,
    scoring: LeagueScoring = None,
    slots: Slots = None,
    teams: Teams = None,
    as_json: AsJson = False,
) -> None:
    """Weigh a trade for both sides, or leave a side out to find one."""
    from bot.cli.terminal.output import print_card, print_json, show
    from bot.extensions.league.trade_cards import offer_cards, trade_card
    from engine.advice.league.preferences import Preferences, team_values
    from engine.advice.league.trade import Talks, weigh_trade
    from engine.advice.league.trade_search import find_trades
    from engine.domain.names import split_names
    from engine.domain.typed_rules import parse_punts

    forecast, opened = open_league(host, league_id, scoring, slots, teams)
    preferences = Preferences(tuple(parse_punts(punt, opened.rules.categories)) if punt else ())
    values = team_values(forecast, opened, playing_team(opened, team), preferences)
    sent, received, other = split_names(give), split_names(get), opened.find_team(partner) if partner else None
    if sent and received:
        weighed = weigh_trade(Talks(values, preferences), sent, received, other)
        show(weighed, trade_card(weighed, values), as_json)
        return
    found = find_trades(Talks(values, preferences), sent, received, other)
    if as_json:
        print_json({"trades": found})
        return
    for card in offer_cards(found, values):
        print_card(card)
        typer.echo()


@league.command()
def rankings(
    host: Annotated[str | None, typer.Option(help="espn, sleeper, fantrax or pasted. By default, no league.")] = None,
    league_id: LeagueId = "",
    by: Annotated[Literal["week", "season", "dynasty"], typer.Option(help="How far ahead to count.")] = "season",
    position: Annotated[str | None, typer.Option(help="PG, SG, SF, PF, C, G or F.")] = None,
    free_agents: Annotated[bool, typer.Option("--free-agents", help="Only players on no roster.")] = False,
    count: Annotated[int, typer.Option(min=1, help="How many players to list.")] = 30,
    punt: Punt = None,
    scoring: LeagueScoring = None,
    slots: Slots = None,
    teams: Teams = None,
    as_json: AsJson = False,
) -> None:
    """The best players, by value over replacement."""
    from bot.cli.terminal.output import show
    from bot.extensions.league.rankings_cards import rankings_cards
    from engine.advice.league.player_rankings import Horizon, rank_players
    from engine.advice.valuation.league_forecast import LeagueForecast
    from engine.core.errors import InputError
    from engine.domain.league import USUAL_TEAMS, pasted_league
    from engine.domain.typed_rules import parse_punts, parse_rules

    if bool(host) != bool(league_id):
        raise InputError("Give both --host and --id, or neither.")
    if host:
        forecast, opened = open_league(host, league_id, scoring, slots, teams)
    else:
        rules, forecast = parse_rules(scoring or "draftkings", slots), open_forecast()
        opened = pasted_league(forecast.nba, rules, [], teams or USUAL_TEAMS)
    ahead, punts = LeagueForecast(forecast, opened), parse_punts(punt, opened.rules.categories) if punt else []
    ranked = rank_players(ahead, Horizon(by), punts, position, free_only=free_agents, count=count)
    show(ranked, rankings_cards(ranked, ahead, free_only=free_agents, page=count)[0], as_json)
