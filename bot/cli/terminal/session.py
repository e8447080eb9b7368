"""Loads the settings and the forecast for a terminal command."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

import typer

from engine.core.errors import NotReadyError

if TYPE_CHECKING:
    from bot.app.context import Context
    from engine.forecast.current import Forecast
    from engine.models.snapshot import Snapshot


def open_context() -> "Context":
    from bot.app.context import Context
    from bot.app.settings import load_settings

    return Context.of(load_settings())


def open_forecast(context: "Context | None" = None) -> "Forecast":
    from engine.forecast.current import build_forecast

    context = context or open_context()
    snapshot = context.snapshot()
    if snapshot is None:
        if not context.snapshots.names():
            raise NotReadyError("There is no usable model yet. Run `sixthman sync`, then `sixthman train`.")
        if context.snapshots.names(context.clock()):
            typer.echo("The saved models are damaged or from another version; training a new one.", err=True)
        else:
            typer.echo(
                f"Every model has seen games after {context.clock():%Y-%m-%d %H:%M}; training one for then.", err=True
            )
        snapshot = train_here(context)
    return build_forecast(snapshot, context.live_feeds.refresh(), context.clock())


def with_live_games(context: "Context", forecast: "Forecast", team_ids: Iterable[int] | None = None) -> "Forecast":
    """With these teams' games, or all of tonight's, as they stand."""
    return replace(forecast, live=context.poller.need(forecast.games_of(team_ids)))


def train_here(context: "Context") -> "Snapshot":
    from bot.cli.terminal.progress import progress_bar
    from engine.store.files import sole_writer

    with sole_writer(context.data_dir), progress_bar() as progress:
        return context.train(progress)
