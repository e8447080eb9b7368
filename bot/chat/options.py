"""Slash-command options that several commands share, with their autocomplete."""

import asyncio
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.app.post_times import suggest_zones
from bot.app.state.leagues import Place
from bot.chat.guards import RateLimit
from engine.domain.scoring import SYSTEMS
from engine.domain.spelling import MAX_NAME_LENGTH
from engine.domain.teams import suggest_teams, team_code

MOST_CHOICES = 25

SCORING_CHOICES = [Choice(name=system.name, value=key) for key, system in SYSTEMS.items()]


def guild_of(interaction: discord.Interaction[Any]) -> int:
    if interaction.guild_id is None:
        raise app_commands.NoPrivateMessage
    return interaction.guild_id


def place_of(interaction: discord.Interaction[Any]) -> Place:
    parent_id = interaction.channel.parent_id if isinstance(interaction.channel, discord.Thread) else None
    return Place(guild_of(interaction), interaction.channel_id, parent_id, interaction.user.id)


def cooldown(uses: int, seconds: float) -> Any:
    """A rate limit for each member."""

    def check(interaction: discord.Interaction[Any]) -> bool:
        RateLimit(interaction.command.qualified_name if interaction.command else "", uses, seconds).spend(interaction)
        return True

    return app_commands.check(check)


async def zone_choices(interaction: discord.Interaction[Any], typed: str) -> list[Choice[str]]:
    return [Choice(name=zone, value=zone) for zone in (await asyncio.to_thread(suggest_zones, typed))[:MOST_CHOICES]]


class NameOption(app_commands.Transformer):
    @property
    def max_value(self) -> int:
        return MAX_NAME_LENGTH

    async def transform(self, interaction: discord.Interaction[Any], value: str, /) -> str:
        return value


class _PlayerName(NameOption):
    async def transform(self, interaction: discord.Interaction[Any], value: str, /) -> str:
        # Discord sends a choice's name in place of its value once the member has edited or pasted the command.
        return value.partition(" · ")[0]

    async def autocomplete(self, interaction: discord.Interaction[Any], value: Any, /) -> list[Choice[Any]]:
        forecast = interaction.client.forecasts.current
        if forecast is None:
            return []
        suggested = forecast.players.suggest(await self.transform(interaction, value), MOST_CHOICES)
        labelled = ((forecast.players.label(player), player) for player in suggested)
        return [
            Choice(
                name=(f"{label} · {team_code(player.team_id)}" if player.current else label)[:100], value=label[-80:]
            )
            for label, player in labelled
        ]


class _TeamName(NameOption):
    async def autocomplete(self, interaction: discord.Interaction[Any], value: Any, /) -> list[Choice[Any]]:
        return [Choice(name=team.name, value=team.name) for team in suggest_teams(value)[:MOST_CHOICES]]


PlayerName = app_commands.Transform[str, _PlayerName]
TeamName = app_commands.Transform[str, _TeamName]
