"""Cooldowns and the admin check, for commands and for the buttons, menus and forms that outlive them."""

from dataclasses import dataclass
from typing import Any

import discord
from discord import app_commands


@dataclass(frozen=True)
class RateLimit:
    """For each member. Its buckets are on the bot; discord.py's own check keeps them at module level."""

    name: str
    uses: int
    seconds: float

    def spend(self, interaction: discord.Interaction[Any]) -> None:
        """Counts one use, or raises CommandOnCooldown."""
        key = (self.name, interaction.user.id)
        bucket = interaction.client.cooldowns.get(key) or app_commands.Cooldown(self.uses, self.seconds)
        interaction.client.cooldowns.put(key, bucket)
        if wait := bucket.update_rate_limit():
            raise app_commands.CommandOnCooldown(bucket, wait)
        interaction.extras["rate_limit"] = self


def rate_limit_of(interaction: discord.Interaction[Any]) -> RateLimit | None:
    """The limit that this interaction was counted against."""
    return interaction.extras.get("rate_limit")


def is_admin(interaction: discord.Interaction[Any]) -> bool:
    return interaction.permissions.manage_guild


def require_admin(interaction: discord.Interaction[Any]) -> None:
    """Call it on every click and submit, since a member may have lost the permission since the command."""
    if not is_admin(interaction):
        raise app_commands.MissingPermissions(["manage_guild"])
