"""The option that names a fantasy team."""

import asyncio
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.chat.options import MOST_CHOICES, NameOption, guild_of
from bot.extensions.league.leagues import Leagues
from engine.core.errors import SixthManError
from engine.domain.league import FantasyTeam
from engine.domain.spelling import fold

AUTOCOMPLETE_SECONDS = 2


class _FantasyTeamName(NameOption):
    async def autocomplete(self, interaction: discord.Interaction[Any], value: Any, /) -> list[Choice[Any]]:
        bot, command = interaction.client, interaction.command
        assert isinstance(command, app_commands.Command) and command.binding
        leagues: Leagues = command.binding.leagues

        guild_id = guild_of(interaction)

        def teams() -> tuple[FantasyTeam, ...]:
            return leagues.membership(guild_id, 0, bot.forecasts.forecast()).league.teams

        found = leagues.cached_teams(guild_id)
        # Each keystroke asks again, so none waits behind a fetch that is under way.
        if not found and not leagues.fetching(guild_id):
            with suppress(SixthManError, TimeoutError):
                found = await asyncio.wait_for(bot.host_work.submit(teams, guild_id), AUTOCOMPLETE_SECONDS)
        fits = [team for team in found if fold(value) in fold(team.name)]
        return [Choice(name=team.name[:100] or "Unnamed", value=f"#{team.key}") for team in fits[:MOST_CHOICES]]


FantasyTeamName = app_commands.Transform[str, _FantasyTeamName]
