"""The forms for a private league's credentials and for a pasted roster."""

from collections.abc import Callable
from typing import Any

import discord

from bot.cards.card import Card, Tone
from bot.cards.words import counted, listed, plain
from bot.chat.embeds import Reply
from bot.chat.guards import RateLimit, require_admin
from bot.chat.options import guild_of
from bot.chat.replies import Interaction, answer
from bot.chat.views import GuardedModal, GuardedView
from bot.extensions.league.league_card import UNMATCHED, league_card
from bot.extensions.league.leagues import ROSTER_FORMAT, Leagues, pasted_key
from engine.core.errors import InputError
from engine.domain.league import League
from engine.forecast.current import Forecast
from engine.sources.hosts.host import Credentials, LoginForm
from engine.sources.uploads.rosters import read_roster

# Links the league with these credentials.
Link = Callable[[Credentials, Forecast], League]
# A longer field is shown as a paragraph.
SHORT_FIELD = 200
LOGINS = RateLimit("league login", uses=5, seconds=60)
PASTES = RateLimit("league paste", uses=10, seconds=60)


async def answer_privately(interaction: Interaction, card: Callable[[Forecast], Card | Reply]) -> None:
    await answer(interaction, card, private=True, queue=interaction.client.host_work)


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
        await answer_privately(interaction, lambda forecast: league_card(self._link(credentials, forecast)))


class RosterForm(GuardedModal):
    def __init__(self, leagues: Leagues) -> None:
        super().__init__(title="Your roster", timeout=1800)
        self._leagues = leagues
        self._name, self._roster = (
            self.ask("name", "Team name", 40),
            self.ask("roster", "Players, one on each line", 4000, long=True),
        )

    async def on_submit(self, interaction: discord.Interaction[Any]) -> None:
        PASTES.spend(interaction)

        def card(forecast: Forecast) -> Card:
            if self._leagues.membership(guild_of(interaction), 0, forecast).hosted:
                raise InputError("This server's rosters come from its linked league. Use /league claim.")
            spots = read_roster(forecast.players, self._roster.value)
            known = tuple(spot for spot in spots if spot.athlete_id)
            pasted = ROSTER_FORMAT.dump_python(known, mode="json")
            self._leagues.save_manager(
                guild_of(interaction),
                interaction.user.id,
                team_key=pasted_key(interaction.user.id),
                team_name=self._name.value,
                pasted=pasted,
            )
            sections = {UNMATCHED: listed([spot.name for spot in spots if not spot.athlete_id])}
            title = f"{plain(self._name.value)}: {counted(len(known), 'player')}"
            return Card(
                title,
                listed([spot.name for spot in known], 40),
                sections,
                "Paste again whenever it changes.",
                Tone.GOOD,
            )

        await answer_privately(interaction, card)
