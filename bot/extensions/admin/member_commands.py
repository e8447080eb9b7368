"""/help and /forget."""

from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.ext.commands import Cog

from bot.app.state.database import Database
from bot.app.state.servers import forget_member
from bot.cards.card import Card
from bot.chat.embeds import Reply
from bot.chat.replies import Interaction, reply
from bot.chat.views import GuardedView
from bot.extensions.admin.help_cards import help_card


class MemberCommands(Cog):
    def __init__(self, database: Database) -> None:
        self._database = database

    @app_commands.command(name="help", description="What I can do")
    async def show_help(self, interaction: Interaction) -> None:
        await reply(interaction, help_card, private=True)

    @app_commands.command(description="Delete all that I hold about you, in every server")
    async def forget(self, interaction: Interaction) -> None:
        card = Card(
            "Delete your data?",
            [
                "Your pick'em record, follows, fantasy teams, rosters, draft picks and /notify settings go, "
                "in every server, for good."
            ],
        )
        await reply(interaction, lambda: Reply(card, partial(_Confirmation, self._database)), private=True)


class _Confirmation(GuardedView):
    def __init__(self, database: Database) -> None:
        super().__init__()
        self._database = database

    @discord.ui.button(label="Delete my data", style=discord.ButtonStyle.danger)
    async def confirm(self, interaction: Interaction, button: discord.ui.Button[Any]) -> None:
        def delete() -> Card:
            with self._database.session() as session:
                rows = forget_member(session, interaction.user.id)
            return Card("Done", ["I hold nothing about you now." if rows else "I held nothing about you."])

        await reply(interaction, delete, private=True, queue=interaction.client.database_work)
