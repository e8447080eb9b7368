"""The `sixthman` command and its one error boundary."""

import gc
import os
import pkgutil
import sys
from importlib import import_module

import typer

from bot.cli import commands
from engine.core.errors import SixthManError, plain_cause

# Commands that several modules add to, each through a Typer of the same name.
GROUPS = {
    "backtest": "Forecast past seasons from what was known before each game.",
    "draft": "Advice for a draft.",
    "league": "Questions about a fantasy roster.",
    "reproduce": "Run a published method and set its figures beside ours.",
}


def build_app() -> typer.Typer:
    app = typer.Typer(
        help="NBA fantasy projections, in Discord and here.",
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )
    groups = {name: typer.Typer(help=summary, no_args_is_help=True) for name, summary in GROUPS.items()}
    for found in pkgutil.iter_modules(commands.__path__):
        module = import_module(f"{commands.__name__}.{found.name}")
        for name, parent in {"commands": app, **groups}.items():
            if hasattr(module, name):
                parent.add_typer(getattr(module, name))
    for name, group in groups.items():
        app.add_typer(group, name=name)
    return app


def set_up_process() -> None:
    # Our matrices are small; more threads than one only spin, and slow the start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Arrow's own allocator keeps what it has freed, which is a large share of a small bot's memory.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    # A busy thread then keeps the event loop waiting for a millisecond at a time, and not five.
    sys.setswitchinterval(0.001)
    # Imports make many objects and no garbage, so running the garbage collector less often shortens every command.
    gc.set_threshold(50_000)


def main() -> None:
    set_up_process()
    try:
        sys.exit(build_app()(standalone_mode=False))
    except typer.TyperException as error:
        # A group given no command raises its help.
        message = error.format_message()
        sys.exit(
            message if message.startswith("Usage:") else f"Error: {' '.join(message.split()).rstrip('.')}. See --help."
        )
    except (SixthManError, OSError) as error:
        sys.exit(f"Error: {plain_cause(error)}")
