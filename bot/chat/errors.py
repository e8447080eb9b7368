"""The one error boundary of the Discord front end, and private messages to the asker."""

import logging
from typing import Any

import discord
from discord import app_commands

from bot.cards.words import counted, plain
from engine.core.errors import SixthManError, SourceError

log = logging.getLogger(__name__)

LONGEST_ERROR = 1900


async def tell(interaction: discord.Interaction[Any], text: str, **more: Any) -> None:
    """Sends an ephemeral message, which only the asker sees."""
    # The first follow-up replaces a public "thinking…" message and would be public too, so resolve that one first.
    if in_public := interaction.extras.pop("thinking_in_public", False):
        await interaction.edit_original_response(content="…")
    await send(interaction, True, content=text[:LONGEST_ERROR], **more)
    if in_public:
        await interaction.delete_original_response()


async def report(interaction: discord.Interaction[Any], error: BaseException) -> None:
    """The one error boundary: a user's mistake, a source's failure, or our bug."""
    error = getattr(error, "original", error)
    if isinstance(error, SourceError):
        # A handler that keeps its records would keep the error, and the forecast in its traceback.
        log.warning("%s", str(error))
    if isinstance(error, SixthManError):
        text = plain(str(error)).replace("\\`", "`")
    elif isinstance(error, app_commands.CommandOnCooldown):
        wait = counted(max(1, round(error.retry_after)), "second")
        text = f"You can do that {error.cooldown.rate} times in {error.cooldown.per:.0f} seconds. Try again in {wait}."
    elif isinstance(error, app_commands.MissingPermissions):
        text = "Only members with the Manage Server permission can do that."
    elif isinstance(error, app_commands.NoPrivateMessage):
        text = "That only works in a server."
    elif isinstance(error, app_commands.TransformerError):
        text = "I could not read one of the options. Pick it from the list and try again."
    else:
        log.error("A command failed.", exc_info=error)
        text = "Something went wrong on my side, and it is in my log. Try again, or see /status."
    try:
        await tell(interaction, text)
    except discord.HTTPException as failure:
        log.warning("An error message could not be delivered: %s", failure)


async def send(interaction: discord.Interaction[Any], private: bool, **message: Any) -> None:
    if interaction.response.is_done():
        await interaction.followup.send(ephemeral=private, **message)
    else:
        await interaction.response.send_message(ephemeral=private, **message)
