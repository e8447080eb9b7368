"""scores."""

from typing import Annotated, Literal

import typer

from bot.cli.terminal.leagues import LeagueScoring, open_league
from bot.cli.terminal.options import AsJson
from bot.cli.terminal.session import open_context, open_forecast, with_live_games
from engine.core.errors import InputError

commands = typer.Typer()


@commands.command()
def scores(
    team: Annotated[list[str] | None, typer.Argument(metavar="[TEAM]", help="Show this team's box score.")] = None,
    best: Annotated[
        Literal["tonight", "yesterday", "week"] | None, typer.Option(case_sensitive=False, help="Show the best lines.")
    ] = None,
    scoring: LeagueScoring = None,
    host: Annotated[str | None, typer.Option(help="With --id, a league whose players are marked.")] = None,
    league_id: Annotated[str | None, typer.Option("--id", help="The league's id or address.")] = None,
    as_json: AsJson = False,
) -> None:
    """Tonight's scores and chances, a team's box score, or the best lines."""
    from bot.cli.terminal.output import show
    from bot.extensions.league.scores_cards import best_lines_card, box_card, feed_notes, scores_card
    from engine.advice.best_lines import Span, best_lines
    from engine.advice.league.player_profile import measure_of_league
    from engine.advice.scores import box_score, latest_game, scores_tonight
    from engine.advice.valuation.category_value import find_measure, scoring_for
    from engine.domain.teams import find_team

    if team and best:
        raise InputError("Give a team or --best, not both.")
    if bool(host) != bool(league_id):
        raise InputError("Give --host and --id together.")
    chosen, context = find_team(" ".join(team)) if team else None, open_context()
    if host and league_id:
        forecast, league = open_league(host, league_id, scoring)
        measure = measure_of_league(league)
    else:
        measure, forecast, league = find_measure(scoring or "draftkings"), open_forecast(context), None
    teams = [chosen.team_id] if chosen else [] if best == Span.YESTERDAY else None
    forecast = with_live_games(context, forecast, teams)
    trouble = context.poller.trouble(game.game_id for game in forecast.games_of(teams))
    notes = feed_notes(context.live, trouble or forecast.news.trouble)
    if chosen:
        box = box_score(forecast, latest_game(forecast, chosen), scoring_for(forecast, measure), league)
        show(box, box_card(box, notes), as_json)
    elif best:
        lines = best_lines(forecast, scoring_for(forecast, measure), *Span(best).days(forecast.now), league)
        show(lines, best_lines_card(lines, Span(best), notes), as_json)
    else:
        tonight = scores_tonight(forecast)
        show(tonight, scores_card(tonight, notes), as_json)
