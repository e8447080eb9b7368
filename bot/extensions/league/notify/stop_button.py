"""The button under every direct message. It holds no state, so it outlives a restart and works on any shard."""

import re
from typing import Any, Self

import discord

from bot.app.state import subscriptions
from bot.cards.card import Card
from bot.chat.errors import report
from bot.chat.replies import reply
from bot.extensions.league.notify.cards import stopped_card

_ID = "notify:stop"


class StopButton(discord.ui.DynamicItem[discord.ui.Button[Any]], template=_ID):
    def __init__(self) -> None:
        super().__init__(discord.ui.Button(label="Stop these messages", custom_id=_ID))

    @classmethod
    async def from_custom_id(cls, interaction: discord.Interaction[Any], item: Any, match: re.Match[str], /) -> Self:
        return cls()

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        def stop() -> Card:
            with interaction.client.database.session() as session:
                subscriptions.stop(session, interaction.user.id)
            return stopped_card()

        try:
            await reply(interaction, stop, private=True, queue=interaction.client.database_work)
        except Exception as error:
            await report(interaction, error)


def stop_view() -> discord.ui.View:
    view = discord.ui.View(timeout=None).add_item(StopButton())
    # Clicks are dispatched by custom id, so a view left running would only leak memory.
    view.stop()
    return view
