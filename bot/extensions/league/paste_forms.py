"""The three ways that a page gets in: a form, an attachment, and a message's Apps menu."""

from typing import Any

import discord
from discord import app_commands

from bot.app.state.leagues import Place
from bot.chat.embeds import Reply
from bot.chat.guards import RateLimit, is_admin
from bot.chat.replies import Interaction, download
from bot.chat.views import GuardedModal
from bot.extensions.league.asking import manage
from bot.extensions.league.paste_views import paste_reply
from bot.extensions.league.pasting import save_page
from engine.core.errors import InputError
from engine.forecast.current import Forecast
from engine.sources.pages.cells import MAX_BYTES
from engine.sources.uploads.sheets import as_text

PASTES = RateLimit("league paste", uses=10, seconds=60)
# Discord's limit.
FORM_CHARACTERS = 4000


async def read_pasted(interaction: Interaction, page: str | bytes, name: str = "", *, cut_off: bool = False) -> None:
    def card(place: Place, forecast: Forecast) -> Reply:
        text = page if isinstance(page, str) else as_text(page, "That file")
        paste = save_page(interaction.client.database, place, text, name, forecast, admin=is_admin(interaction))
        if cut_off:
            paste.notices.append(
                "The form was full, so the page's end may be missing. "
                "Send the page as a message, then pick Apps, Read as league page."
            )
        return paste_reply(paste)

    await manage(interaction, card)


async def read_attached(interaction: Interaction, file: discord.Attachment) -> None:
    await read_pasted(interaction, await download_page(interaction, file))


async def download_page(interaction: Interaction, file: discord.Attachment) -> bytes:
    PASTES.spend(interaction)
    if (file.content_type or "").startswith(("image/", "video/", "application/pdf")):
        raise InputError("I read text, not pictures. Select the whole page, copy it and paste it.")
    return await download(interaction, file, MAX_BYTES, private=True)


class PageForm(GuardedModal):
    def __init__(self) -> None:
        super().__init__(title="Paste a league page", timeout=1800)
        self._page = self.ask("roster", "The whole page, or one player a line", FORM_CHARACTERS, long=True)
        self._name = self.ask("name", "Team name, if it is one roster", 40, required=False)

    async def on_submit(self, interaction: discord.Interaction[Any]) -> None:
        PASTES.spend(interaction)
        # Discord trims the spaces from the end of what it cut off.
        full = len(self._page.value) > FORM_CHARACTERS - 10
        await read_pasted(interaction, self._page.value, self._name.value, cut_off=full)


def message_menu() -> app_commands.ContextMenu:
    """Discord sends the chosen message's content with the interaction, so this needs no privileged intent."""

    @app_commands.context_menu(name="Read as league page")
    @app_commands.guild_only()
    async def read_message(interaction: Interaction, message: discord.Message) -> None:
        if message.attachments:
            await read_attached(interaction, message.attachments[0])
        else:
            PASTES.spend(interaction)
            await read_pasted(interaction, message.content)

    return read_message
