"""How every interaction is answered: off the event loop, in time, and privately when it goes wrong."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from itertools import count
from typing import TypeAlias, TypeVar

import discord

from bot.cards.card import Card
from bot.cards.words import plain
from bot.chat.client import SixthMan
from bot.chat.embeds import Message, Reply
from bot.chat.errors import send, tell
from bot.chat.guards import RateLimit, rate_limit_of
from bot.chat.views import PlayerMenu
from bot.chat.work_queue import WorkQueue
from engine.core.errors import AmbiguousNameError, SourceError
from engine.forecast.current import Forecast
from engine.sources.uploads.sheets import check_size

T = TypeVar("T")
Interaction: TypeAlias = discord.Interaction[SixthMan]

# An answer that is ready by then is sent at once; a slower one is deferred first, well inside Discord's 3 seconds.
DEFER_AFTER_SECONDS = 0.4


async def work_for(
    interaction: Interaction,
    work: Callable[[], T],
    *,
    private: bool,
    queue: WorkQueue | None = None,
    in_place: bool = False,
) -> T:
    """Run `work` on a thread in its server's turn, and defer the reply if it is slow."""
    queue = queue or interaction.client.quick_work
    job = queue.submit(work, interaction.guild_id or interaction.user.id)
    if queue.backed_up or not (await asyncio.wait([job], timeout=DEFER_AFTER_SECONDS))[0]:
        await acknowledge(interaction, private=private, in_place=in_place)
    return await job


async def reply(
    interaction: Interaction, make: Callable[[], Card | Reply], *, private: bool = False, queue: WorkQueue | None = None
) -> None:
    """Run `make` on a thread and send what it returns. Work that waits on anything names a `queue`."""
    message, made = await work_for(interaction, lambda: _render(make()), private=private, queue=queue)
    await send(interaction, private, **message.arguments(made.view() if made.view else None))


async def redraw(interaction: Interaction, make: Callable[[], Card | Reply], *, queue: WorkQueue | None = None) -> None:
    """As `reply`, but in place of the message whose button or menu was used."""
    message, made = await work_for(interaction, lambda: _render(make()), private=True, queue=queue, in_place=True)
    respond = interaction.response
    edit = interaction.edit_original_response if respond.is_done() else respond.edit_message
    await edit(embed=message.embed, attachments=message.arguments()["files"], view=made.view() if made.view else None)


def _render(made: Card | Reply) -> tuple[Message, Reply]:
    made = made if isinstance(made, Reply) else Reply(made)
    return Message.of(made.card), made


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
    limit: RateLimit | None = None,
) -> None:
    """On an ambiguous name, shows the member a menu and runs `attempt` again with their choice."""
    chosen, limit = choices or {}, limit or rate_limit_of(interaction)
    try:
        await attempt(interaction, chosen)
    except AmbiguousNameError as error:
        key, picks = error.key, count()

        async def again(asker: Interaction, name: str) -> None:
            # The first pick finishes the command, which has been counted. Any other does its work again.
            if next(picks) and limit:
                limit.spend(asker)
            await ask_when_ambiguous(asker, attempt, {**chosen, key: name}, limit)

        view = PlayerMenu(error, again)
        rest = f" {error.more} more fit: if he is not here, add his first name or team." if error.more else ""
        await tell(interaction, f"Which player do you mean by “{plain(error.typed)}”?{rest}", view=view)


async def acknowledge(interaction: Interaction, *, private: bool, in_place: bool = False) -> None:
    if not interaction.response.is_done():
        await interaction.response.defer(ephemeral=private, thinking=not in_place)
        interaction.extras["thinking_in_public"] = not private


async def download(interaction: Interaction, file: discord.Attachment, most_bytes: int, *, private: bool) -> bytes:
    check_size(file.filename, file.size, most_bytes)
    await acknowledge(interaction, private=private)
    try:
        return await file.read()
    except discord.HTTPException:
        raise SourceError("Discord would not give me that file. Attach it again.") from None
