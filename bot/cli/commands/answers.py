"""predict, compare, halftime and similar."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from bot.cli.terminal.options import AsJson, ChartOut, ScoringName
from bot.cli.terminal.session import open_context, open_forecast, with_live_games
from engine.core.errors import InputError

commands = typer.Typer()

Name = Annotated[list[str], typer.Argument(metavar="NAME", help="A player's name or nickname.")]


@commands.command()
def predict(
    name: Name,
    when: Annotated[
        Literal["game", "week", "season"],
        typer.Option(case_sensitive=False, help="The next game, this week or the rest of the season."),
    ] = "game",
    scoring: ScoringName = "draftkings",
    without: Annotated[str | None, typer.Option(help="What if this teammate sits?")] = None,
    stat: Annotated[str | None, typer.Option(help="With --line: points, rebounds, double-double and so on.")] = None,
    line: Annotated[float | None, typer.Option(help="Give the chance of more than this.")] = None,
    model: Annotated[str | None, typer.Option(help="Also show all, baseline, linear, xgboost or network.")] = None,
    chart: ChartOut = None,
    as_json: AsJson = False,
) -> None:
    """Project a player's next game, his week or the rest of his season."""
    from bot.cli.terminal.output import show
    from bot.extensions.players.projection_cards import prediction_card
    from bot.extensions.players.total_cards import total_card
    from engine.advice import players
    from engine.advice.player_totals import When, predict_total
    from engine.advice.valuation.category_value import find_measure, scoring_for

    measure, forecast = find_measure(scoring), open_forecast()
    system = scoring_for(forecast, measure)
    if when != When.GAME:
        total = predict_total(
            forecast,
            " ".join(name),
            system,
            When(when),
            without=without,
            stat=stat,
            line=line,
            model=model,
            chart=chart,
        )
        show(total, total_card(total), as_json)
        return
    answer = players.predict(forecast, " ".join(name), system, without=without, stat=stat, line=line, model=model)
    show(answer, prediction_card(answer), as_json, chart)


@commands.command()
def compare(
    names: Annotated[list[str], typer.Argument(help="Two to four players; quote names with spaces.")],
    scoring: ScoringName = "draftkings",
    as_json: AsJson = False,
) -> None:
    """The chance that each of two to four players scores most."""
    from bot.cli.terminal.output import show
    from bot.extensions.players.projection_cards import comparison_card
    from engine.advice import players
    from engine.advice.valuation.category_value import find_measure, scoring_for

    measure, forecast = find_measure(scoring), open_forecast()
    answer = players.compare(forecast, names, scoring_for(forecast, measure))
    show(answer, comparison_card(answer), as_json)


@commands.command()
def halftime(
    team: Annotated[list[str], typer.Argument(metavar="TEAM", help="A city, name or code.")],
    lead: Annotated[int | None, typer.Option(help="Negative when trailing. Leave out for the live game.")] = None,
    blocks: Annotated[int | None, typer.Option(help="The team's first-half blocks.")] = None,
    opponent: str | None = None,
    venue: Annotated[Literal["home", "away", "neutral"] | None, typer.Option(case_sensitive=False)] = None,
    distance: Annotated[Literal["euclidean", "manhattan"], typer.Option(case_sensitive=False)] = "euclidean",
    chart: ChartOut = None,
    as_json: AsJson = False,
) -> None:
    """A team's chance to win, live or from any halftime."""
    from bot.cli.terminal.output import show
    from bot.extensions.live.halftime_card import halftime_card
    from engine.advice.halftime import Venue, ask_halftime
    from engine.models.game.neighbours import Distance

    context = open_context()
    forecast = open_forecast(context)
    answer = ask_halftime(
        forecast,
        lambda teams: with_live_games(context, forecast, teams),
        " ".join(team),
        lead,
        blocks,
        opponent,
        Venue(venue) if venue else None,
        Distance(distance),
    )
    show(answer, halftime_card(answer), as_json, chart)


@commands.command()
def similar(
    name: Name,
    season: Annotated[int | None, typer.Option(help="His season, by the year it ends.")] = None,
    all_seasons: Annotated[bool, typer.Option("--all-seasons", help="Search every season, adjusted for era.")] = False,
    same_age: Annotated[bool, typer.Option("--same-age", help="Only players of his age.")] = False,
    file: Annotated[Path | None, typer.Option(help="Search this CSV of season totals instead.")] = None,
    chart: ChartOut = None,
    as_json: AsJson = False,
) -> None:
    """The players most like one player."""
    from bot.cli.terminal.output import show
    from bot.extensions.players.similar_cards import file_matches_card, similar_card
    from engine.advice.similar import similar_players
    from engine.advice.similar_in_file import SeasonTotalsSearch

    if file is None:
        answer = similar_players(open_forecast(), " ".join(name), season, all_seasons=all_seasons, same_age=same_age)
        show(answer, similar_card(answer), as_json, chart)
    elif season or all_seasons or same_age or chart:
        raise InputError(
            "--file searches the whole file, so it takes no --season, --all-seasons, --same-age or --chart."
        )
    else:
        player, matches = SeasonTotalsSearch.open(file).nearest(" ".join(name))
        show({"player": player, "matches": matches}, file_matches_card(player, matches, file.name), as_json)
