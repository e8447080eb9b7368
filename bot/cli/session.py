"""What a terminal command starts from."""

from typing import TYPE_CHECKING

import typer

from engine.errors import NotReadyError

if TYPE_CHECKING:
    from bot.services import Services
    from engine.outlook import Outlook
    from engine.snapshot import Snapshot


def open_services() -> "Services":
    from bot.services import Services
    from bot.settings import load_settings

    return Services.of(load_settings())


def open_outlook(services: "Services | None" = None) -> "Outlook":
    from engine.outlook import build_outlook

    services = services or open_services()
    snapshot = services.snapshot()
    if snapshot is None:
        if not services.shelf.names():
            raise NotReadyError("There is no usable model yet. Run `sixthman sync`, then `sixthman train`.")
        if services.shelf.names(services.clock()):
            typer.echo("The saved models are damaged or from another version; training a new one.", err=True)
        else:
            typer.echo(
                f"Every model has seen games after {services.clock():%Y-%m-%d %H:%M}; training one for then.", err=True
            )
        snapshot = train_here(services)
    return build_outlook(snapshot, services.news(), services.clock())


def train_here(services: "Services") -> "Snapshot":
    from bot.cli.progress import progress_bar
    from engine.store.files import sole_writer

    with sole_writer(services.data_dir), progress_bar() as progress:
        return services.train(progress)
