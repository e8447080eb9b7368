"""/league: adding, showing and removing a server's leagues."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext.commands import Cog

from bot.app.state.leagues import Place, channel_of, links_of
from bot.app.state.servers import read_server
from bot.cards.card import Card, Tone
from bot.cards.words import plain
from bot.chat.embeds import Reply
from bot.chat.guards import require_admin
from bot.chat.options import cooldown, place_of
from bot.chat.post_sender import postable_channel
from bot.chat.replies import Interaction, reply
from bot.extensions.league import linking
from bot.extensions.league.asking import in_league, manage
from bot.extensions.league.forms import Confirmation, LoginButton
from bot.extensions.league.league_card import league_card
from bot.extensions.league.leagues import Leagues
from bot.extensions.league.linking import Fetched, OccupiedError
from bot.extensions.league.player_command import PlayerCommand
from bot.extensions.league.rules_command import RulesCommand
from bot.extensions.league.team_commands import TeamCommands
from engine.domain.typed_rules import TypedRules
from engine.forecast.current import Forecast
from engine.sources.hosts.host import Credentials, PrivateLeagueError
from engine.sources.hosts.registry import HOSTS

_HOST_NAMES = f"{', '.join(host.name for host in HOSTS[:-1])} or {HOSTS[-1].name}"
admins_only = app_commands.checks.has_permissions(manage_guild=True)


@app_commands.guild_only()
class LeagueCommands(
    RulesCommand, TeamCommands, PlayerCommand, group_name="league", group_description="Connect your fantasy league"
):
    def __init__(self, leagues: Leagues) -> None:
        self.leagues = leagues

    @app_commands.command(description=f"Connect an {_HOST_NAMES} league (Manage Server)")
    @app_commands.describe(host="The league's site", league_id="The id in the league's address, or the whole address")
    @app_commands.choices(host=[Choice(name=host.key, value=host.key) for host in HOSTS])
    @admins_only
    @cooldown(uses=5, seconds=60)
    async def link(self, interaction: Interaction, host: str, league_id: Range[str, 1, 300]) -> None:
        adapter, place = self.leagues.hosts[host], place_of(interaction)
        league_id = adapter.league_id(league_id)

        def link_with(credentials: Credentials | None, forecast: Forecast) -> Card | Reply:
            # Nothing is stored unless the league can be read.
            fetched = Fetched(host, league_id, credentials, adapter.fetch(league_id, credentials, forecast.nba))
            add = partial(linking.link_league, self.leagues, fetched=fetched)
            kept = "A member whose team keeps its name keeps his claim. Typed rules are forgotten."
            return self._add(interaction, place, add, fetched.league.name, kept)

        def connect(place: Place, forecast: Forecast) -> Card | Reply:
            try:
                return link_with(None, forecast)
            except PrivateLeagueError:
                if adapter.login is None:
                    raise
                card = Card("That league is private", list(adapter.login.instructions), tone=Tone.WARNING)
                return Reply(card, partial(LoginButton, adapter.login, link_with))

        await manage(interaction, connect)

    @app_commands.command(description="Start a pasted league in this channel, such as a Yahoo one (Manage Server)")
    @app_commands.describe(name="The league's name")
    @admins_only
    async def new(self, interaction: Interaction, name: Range[str, 1, 60]) -> None:
        add = partial(linking.start_pasted, self.leagues, name=name)
        lost = "Its rosters and claims are deleted. A pasted league's typed rules are kept."
        await manage(interaction, lambda place, forecast: self._add(interaction, place, add, name, lost))

    async def change_rules(self, interaction: Interaction, typed_on: Callable[[date], TypedRules]) -> None:
        def card(place: Place, forecast: Forecast) -> Card:
            return league_card(self.leagues.set_rules(place, typed_on(forecast.today), forecast))

        await manage(interaction, card, admin=True)

    @app_commands.command(description="The league, as I understand it")
    async def show(self, interaction: Interaction) -> None:
        await manage(interaction, self._card)

    @app_commands.command(description="Make this channel a league's own, if you have several (Manage Server)")
    @admins_only
    async def channel(self, interaction: Interaction) -> None:
        def card(place: Place, forecast: Forecast) -> Card:
            assert interaction.guild
            postable_channel(interaction.guild, place.home)
            linking.move_league(self.leagues, place)
            return Card("Moved", self._channels(place), tone=Tone.GOOD)

        await manage(interaction, card, admin=True)

    @app_commands.command(description="Forget this channel's league and its cookies (Manage Server)")
    @admins_only
    async def unlink(self, interaction: Interaction) -> None:
        def remove(place: Place, *, confirmed: bool) -> Card:
            name, kept = linking.unlink_league(self.leagues, place, confirmed=confirmed)
            lines = [f"{plain(name)} is deleted, with its cookies, rules and claims."]
            return Card("Unlinked", lines + ["The rosters pasted before it was linked are kept."] * kept)

        def card(place: Place) -> Card | Reply:
            try:
                return remove(place, confirmed=False)
            except OccupiedError as error:
                lines = [f"**{plain(error.name)}**", "Its pasted rosters, moves, rules and claims go for good."]
                confirm = partial(remove, replace(place, number=error.number), confirmed=True)
                question = Card("Delete this league?", lines, tone=Tone.WARNING)
                return Reply(question, partial(Confirmation, "Delete the league", confirm))

        async def attempt(asker: Interaction, place: Place) -> None:
            require_admin(asker)
            await reply(asker, partial(card, place), private=True, queue=asker.client.database_work)

        await in_league(interaction, attempt)

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self.leagues.copies.forget_server(guild.id)

    def _add(
        self, interaction: Interaction, place: Place, add: Callable[[Place], Place], name: str, effect: str
    ) -> Card | Reply:
        """Adds a league, or asks first if it would replace the channel's."""

        def card(place: Place) -> Card:
            return self._card(add(place), interaction.client.forecasts.forecast())

        try:
            return card(place)
        except OccupiedError as error:
            lines = [
                f"**Now:** {plain(error.name)}",
                f"**New:** {plain(name)}",
                effect,
                "",
                "To have both, run this command again in another channel.",
            ]
            question = Card(
                "Replace this channel's league?", lines, footer="Nothing has changed yet.", tone=Tone.WARNING
            )
            return Reply(
                question, partial(Confirmation, "Replace it", partial(card, replace(place, number=error.number)))
            )

    def _card(self, place: Place, forecast: Forecast) -> Card:
        card, channels = league_card(self.leagues.membership(place, forecast).league), self._channels(place)
        return replace(card, sections={"This server's leagues": channels if len(channels) > 1 else [], **card.sections})

    def _channels(self, place: Place) -> list[str]:
        with self.leagues.database.session() as session:
            server, links = read_server(session, place.guild_id), links_of(session, place.guild_id)
        return [f"{plain(link.name)} in <#{channel_of(link, server)}>" for link in links]
