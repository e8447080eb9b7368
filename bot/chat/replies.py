"""How every interaction is answered: off the event loop, in time, and privately when it goes wrong."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from typing import TypeAlias

import discord

from bot.cards.card import Card
from bot.cards.words import plain
from bot.chat.client import SixthMan
from bot.chat.embeds import Message, Reply
from bot.chat.errors import send, tell
from bot.chat.views import PlayerMenu
from bot.chat.work_queue import WorkQueue
from engine.core.errors import AmbiguousNameError
from engine.forecast.current import Forecast

Interaction: TypeAlias = discord.Interaction[SixthMan]

# An answer that is ready by then is sent at once; a slower one is deferred first, well inside Discord's 3 seconds.
DEFER_AFTER_SECONDS = 0.4


async def reply(
    interaction: Interaction, make: Callable[[], Card | Reply], *, private: bool = False, queue: WorkQueue | None = None
) -> None:
    """Run `make` on a thread and send what it returns. Slow work names a `queue`, so as not to delay the rest."""

    def render() -> tuple[Message, Reply]:
        made = make()
        made = made if isinstance(made, Reply) else Reply(made)
        return Message.of(made.card), made

    queue = queue or interaction.client.quick_work
    work = queue.submit(render)
    if queue.backed_up or not (await asyncio.wait([work], timeout=DEFER_AFTER_SECONDS))[0]:
        await acknowledge(interaction, private=private)
    message, made = await work
    await send(interaction, private, **message.arguments(made.view() if made.view else None))


async def answer(
    interaction: Interaction,
    make: Callable[[Forecast], Card | Reply],
    *,
    private: bool = False,
    queue: WorkQueue | None = None,
) -> None:
    """As `reply`, from the current forecast."""

    def attempt(asker: Interaction, choices: Mapping[str, str]) -> Awaitable[None]:
        forecasts = asker.client.forecasts
        return reply(asker, lambda: make(replace(forecasts.forecast(), choices=choices)), private=private, queue=queue)

    await ask_when_ambiguous(interaction, attempt)


async def ask_when_ambiguous(
    interaction: Interaction,
    attempt: Callable[[Interaction, Mapping[str, str]], Awaitable[None]],
    choices: Mapping[str, str] | None = None,
) -> None:
    """On an ambiguous name, shows the member a menu and runs `attempt` again with their choice."""
    chosen = choices or {}
    try:
        await attempt(interaction, chosen)
    except AmbiguousNameError as error:
        typed = error.typed
        view = PlayerMenu(
            error.choices, lambda asker, name: ask_when_ambiguous(asker, attempt, {**chosen, typed: name})
        )
        await tell(interaction, f"Which player do you mean by “{plain(typed)}”?", view=view)


async def acknowledge(interaction: Interaction, *, private: bool) -> None:
    if not interaction.response.is_done():
        await interaction.response.defer(ephemeral=private, thinking=True)
        interaction.extras["thinking_in_public"] = not private
