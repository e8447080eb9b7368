"""/league: linking a league, setting one up by hand, and saying whose team is whose."""

from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext.commands import Cog, GroupCog

from bot.cards.card import Card, Tone
from bot.cards.words import plain
from bot.chat.embeds import Reply
from bot.chat.options import cooldown, guild_of
from bot.chat.replies import Interaction, reply
from bot.extensions.league.forms import LoginButton, RosterForm, answer_privately
from bot.extensions.league.league_card import league_card
from bot.extensions.league.leagues import Leagues
from bot.extensions.league.options import FantasyTeamName
from engine.core.errors import InputError
from engine.domain.league import USUAL_TEAMS
from engine.domain.league_rules import item_name
from engine.domain.rule_text import LONGEST_SCORING, LONGEST_SLOTS
from engine.domain.typed_rules import parse_rules
from engine.forecast.current import Forecast
from engine.sources.hosts.host import PrivateLeagueError
from engine.sources.hosts.registry import HOSTS

_HOST_NAMES = " or ".join(host.name for host in HOSTS)
admins_only = app_commands.checks.has_permissions(manage_guild=True)


@app_commands.guild_only()
class LeagueCommands(GroupCog, group_name="league", group_description="Connect your fantasy league"):
    def __init__(self, leagues: Leagues) -> None:
        self.leagues = leagues

    @app_commands.command(description=f"Connect this server to an {_HOST_NAMES} league (Manage Server)")
    @app_commands.describe(league_id="The number in the league's address, or the whole address")
    @app_commands.choices(host=[Choice(name=host.key, value=host.key) for host in HOSTS])
    @admins_only
    @cooldown(uses=5, seconds=60)
    async def link(self, interaction: Interaction, host: str, league_id: Range[str, 1, 300]) -> None:
        adapter = self.leagues.hosts[host]
        link_with = partial(self.leagues.link, guild_of(interaction), host, adapter.league_id(league_id))

        def connect(forecast: Forecast) -> Card | Reply:
            try:
                return league_card(link_with(None, forecast))
            except PrivateLeagueError:
                if adapter.login is None:
                    raise
                card = Card("That league is private", list(adapter.login.instructions), tone=Tone.WARNING)
                return Reply(card, partial(LoginButton, adapter.login, link_with))

        await answer_privately(interaction, connect)

    @app_commands.command(
        description="Set the scoring and slots of a league on any other host, such as Yahoo (Manage Server)"
    )
    @app_commands.describe(
        scoring="yahoo, espn, 9cat, 8cat, or weights like pts=1 reb=1.2 ast=1.5 to=-1 dd=2",
        slots="Like PG SG SF PF C G F UTILx3 BNx3",
        teams="How many teams the league has",
        lock_in="Whether each starter counts one game a week",
    )
    @admins_only
    async def rules(
        self,
        interaction: Interaction,
        scoring: Range[str, 1, LONGEST_SCORING],
        slots: Range[str, 1, LONGEST_SLOTS] | None = None,
        teams: Range[int, 2, 30] = USUAL_TEAMS,
        lock_in: bool = False,
    ) -> None:
        def card(forecast: Forecast) -> Card:
            self.leagues.set_rules(guild_of(interaction), parse_rules(scoring, slots, lock_in=lock_in), teams)
            return league_card(self.leagues.membership(guild_of(interaction), 0, forecast).league)

        await answer_privately(interaction, card)

    @app_commands.command(description="Forget this server's league and its cookies (Manage Server)")
    @admins_only
    async def unlink(self, interaction: Interaction) -> None:
        def card() -> Card:
            self.leagues.unlink(guild_of(interaction))
            return Card(
                "Unlinked", ["The league, its cookies and members' claims are deleted. Pasted rosters are kept."]
            )

        await reply(interaction, card, private=True, queue=interaction.client.database_work)

    @app_commands.command(description="This server's league, as I understand it")
    async def show(self, interaction: Interaction) -> None:
        await answer_privately(
            interaction,
            lambda forecast: league_card(self.leagues.membership(guild_of(interaction), 0, forecast).league),
        )

    @app_commands.command(description="Say which team in the linked league is yours")
    async def claim(self, interaction: Interaction, team: FantasyTeamName) -> None:
        def card(forecast: Forecast) -> Card:
            membership = self.leagues.membership(guild_of(interaction), interaction.user.id, forecast)
            if not membership.hosted:
                raise InputError(
                    "No league is linked here. An admin can /league link one, or you can /league paste a roster."
                )
            chosen = membership.league.find_team(team)
            self.leagues.save_manager(guild_of(interaction), interaction.user.id, team_key=chosen.key)
            return Card(
                f"You manage {plain(chosen.name)}", ["Try /week, /start, /matchup and /waivers."], tone=Tone.GOOD
            )

        await answer_privately(interaction, card)

    @app_commands.command(description="Paste your roster, for a league that is not linked")
    async def paste(self, interaction: Interaction) -> None:
        await interaction.response.send_modal(RosterForm(self.leagues))

    @app_commands.command(description="Give up on some categories, so that your advice ignores them")
    @app_commands.describe(categories="Such as ft% to; leave out to punt nothing")
    async def punt(self, interaction: Interaction, categories: Range[str, 1, 100] | None = None) -> None:
        def card(forecast: Forecast) -> Card:
            membership = self.leagues.membership(guild_of(interaction), interaction.user.id, forecast)
            membership.team()
            known = [category.name for category in membership.league.rules.categories]
            punts = list(dict.fromkeys(map(item_name, (categories or "").replace(",", " ").split())))
            if not set(punts) < set(known):
                raise InputError(
                    f"Punt some, not all, of {', '.join(known)}." if known else "Punting is for category leagues."
                )
            self.leagues.save_manager(guild_of(interaction), interaction.user.id, punts=punts)
            return Card(
                f"Punting {', '.join(punts) or 'nothing'}",
                ["Your lineups, waivers, trades and rankings now allow for it."],
            )

        await answer_privately(interaction, card)

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self.leagues.forget(guild.id)
