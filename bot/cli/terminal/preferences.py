"""The options with which a manager overrules the advice."""

from typing import TYPE_CHECKING, Annotated

import typer

from engine.core.errors import InputError

if TYPE_CHECKING:
    from engine.advice.league.preferences import Preferences
    from engine.domain.league import League
    from engine.forecast.current import Forecast

Punt = Annotated[str | None, typer.Option("--punt", help="Categories to give up, like 'ft% to'.")]
Keep = Annotated[list[str] | None, typer.Option("--keep", help="A player never to drop. May be repeated.")]
Avoid = Annotated[list[str] | None, typer.Option("--avoid", help="A player never to suggest. May be repeated.")]
Back = Annotated[list[str] | None, typer.Option("--back", help="A return, like 'Embiid=Mar 12'. May be repeated.")]


def read_preferences(
    forecast: "Forecast",
    league: "League",
    punt: str | None = None,
    back: list[str] | None = None,
    keep: list[str] | None = None,
    avoid: list[str] | None = None,
) -> "Preferences":
    from engine.advice.league.preferences import Preferences, parse_return
    from engine.domain.typed_rules import parse_punts

    back_on = {}
    for typed in back or ():
        name, _, day = typed.partition("=")
        if not day:
            raise InputError("--back takes a name and a day, like 'Embiid=Mar 12'.")
        back_on[forecast.find_player(name).athlete_id] = parse_return(day, forecast.today)
    kept, avoided = (
        frozenset(forecast.find_player(name).athlete_id for name in names or ()) for names in (keep, avoid)
    )
    return Preferences(tuple(parse_punts(punt, league.rules.categories)) if punt else (), kept, avoided, back_on)
