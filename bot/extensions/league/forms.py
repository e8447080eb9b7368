"""The form for a private league's credentials, and the button that confirms a loss."""

from collections.abc import Callable
from functools import partial
from typing import Any

import discord

from bot.cards.card import Card
from bot.chat.embeds import Reply
from bot.chat.guards import RateLimit, require_admin
from bot.chat.replies import Interaction, answer, redraw
from bot.chat.views import GuardedModal, GuardedView
from engine.forecast.current import Forecast
from engine.sources.hosts.host import Credentials, LoginForm

# Links the league with these credentials.
Link = Callable[[Credentials, Forecast], Card | Reply]
# A longer field is shown as a paragraph.
SHORT_FIELD = 200
LOGINS = RateLimit("league login", uses=5, seconds=60)


class LoginButton(GuardedView):
    def __init__(self, login: LoginForm, link: Link) -> None:
        super().__init__()
        self._login, self._link = login, link

    @discord.ui.button(label="Enter cookies", style=discord.ButtonStyle.primary)
    async def enter(self, interaction: Interaction, button: discord.ui.Button[Any]) -> None:
        require_admin(interaction)
        await interaction.response.send_modal(_LoginModal(self._login, self._link))


class _LoginModal(GuardedModal):
    def __init__(self, login: LoginForm, link: Link) -> None:
        super().__init__(title=login.title, timeout=1800)
        self._login, self._link = login, link
        self._boxes = {
            one.key: self.ask(one.key, one.label, one.max_length, long=one.max_length > SHORT_FIELD)
            for one in login.fields
        }

    async def on_submit(self, interaction: discord.Interaction[Any]) -> None:
        require_admin(interaction)
        LOGINS.spend(interaction)
        credentials = self._login.read({key: box.value for key, box in self._boxes.items()})
        await answer(interaction, partial(self._link, credentials), private=True, queue=interaction.client.host_work)


class Confirmation(GuardedView):
    """An admin's button, whose result replaces the question."""

    def __init__(self, label: str, act: Callable[[], Card]) -> None:
        super().__init__()
        self._act = act
        self.add_button(label, self._confirm, discord.ButtonStyle.danger)

    async def _confirm(self, interaction: Interaction) -> None:
        require_admin(interaction)
        await redraw(interaction, self._act, queue=interaction.client.host_work)
