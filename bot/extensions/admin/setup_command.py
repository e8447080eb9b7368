"""/setup. It has a switch for each registered post, so it is built once they are known."""

import inspect
from collections.abc import Sequence
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.app.post_times import find_zone, parse_time
from bot.app.state import post_claims
from bot.app.state.database import Database
from bot.app.state.servers import LEAGUE_SCORING, read_server, stored_server
from bot.chat.embeds import Reply, to_embed
from bot.chat.errors import tell
from bot.chat.guards import RateLimit, require_admin
from bot.chat.options import SCORING_CHOICES, guild_of, zone_choices
from bot.chat.post_sender import postable_channel
from bot.chat.posts import PostType
from bot.chat.replies import Interaction, reply
from bot.chat.views import GuardedView
from bot.extensions.admin.setup_card import setup_card
from engine.core.clock import Clock
from engine.core.errors import InputError

TEST_POSTS = RateLimit("test post", uses=3, seconds=60)


def setup_command(posts: Sequence[PostType], database: Database, clock: Clock) -> app_commands.Command[Any, ..., None]:
    async def setup(
        interaction: Interaction,
        channel: discord.TextChannel | None = None,
        time: Range[str, 1, 12] | None = None,
        time_zone: Range[str, 1, 50] | None = None,
        scoring: str | None = None,
        **switches: bool | None,
    ) -> None:
        def save() -> Reply:
            with database.session() as session:
                server = stored_server(session, guild_of(interaction))
                server.channel_id = _channel(interaction, channel, server.channel_id).id
                if scoring == LEAGUE_SCORING and not server.league_scoring:
                    raise InputError("This server has no points league yet. Use /league link or /league rules first.")
                server.post_time = parse_time(time) if time else server.post_time
                server.time_zone = find_zone(time_zone) if time_zone else server.time_zone
                server.scoring = scoring or server.scoring
                server.posts = [kind for kind, on in switches.items() if on or (on is None and kind in server.posts)]
                server.failed_at = None
                post_claims.retry_now(session, server.guild_id, clock())
                card = setup_card(session, server, posts, interaction.client.forecasts.current, clock())
            return Reply(card, partial(_TestPost, posts))

        await reply(interaction, save, private=True, queue=interaction.client.database_work)

    # discord.py reads a command's options from its signature.
    *options, _ = inspect.signature(setup).parameters.values()
    options += [
        inspect.Parameter(post.kind, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=bool | None)
        for post in posts
    ]
    setup.__signature__ = inspect.Signature(options)  # type: ignore[attr-defined]
    command: app_commands.Command[Any, ..., None] = app_commands.Command(
        name="setup", description="Choose where, when and what I post, and this server's scoring", callback=setup
    )
    for decorate in (
        app_commands.guild_only(),
        app_commands.default_permissions(manage_guild=True),
        app_commands.checks.has_permissions(manage_guild=True),
        app_commands.describe(
            channel="Where to post; at first, this channel",
            time="When to post the picks, such as 10:30 or 9am",
            time_zone="Such as America/Chicago or ET",
            scoring="For posts, and for commands that name none",
            **{post.kind: post.description for post in posts},
        ),
        app_commands.choices(scoring=[*SCORING_CHOICES, Choice(name="Our league's", value=LEAGUE_SCORING)]),
        app_commands.autocomplete(time_zone=zone_choices),
    ):
        decorate(command)
    return command


def _channel(interaction: Interaction, named: discord.TextChannel | None, stored: int | None) -> discord.TextChannel:
    """The one named, or else the one in use, or else this one."""
    guild = _guild(interaction)
    kept = stored if guild.get_channel(stored or 0) else None
    if not (named or kept or isinstance(interaction.channel, discord.TextChannel)):
        raise InputError("I post in text channels. Name one with the channel option.")
    return postable_channel(guild, named.id if named else kept or interaction.channel_id)


class _TestPost(GuardedView):
    def __init__(self, posts: Sequence[PostType]) -> None:
        super().__init__()
        self._sample = next(post.sample for post in posts if post.sample)

    @discord.ui.button(label="Send a test post", style=discord.ButtonStyle.primary)
    async def send(self, interaction: Interaction, button: discord.ui.Button[Any]) -> None:
        require_admin(interaction)
        TEST_POSTS.spend(interaction)
        bot = interaction.client
        await interaction.response.defer(ephemeral=True, thinking=True)
        server = await bot.transactions.run(lambda session: read_server(session, guild_of(interaction)))
        channel = postable_channel(_guild(interaction), server.channel_id)
        card = await bot.quick_work.submit(lambda: self._sample(server), server.guild_id)
        await channel.send("A test post, which does not count towards my record.", embed=to_embed(card))
        await tell(interaction, f"Sent to {channel.mention}.")


def _guild(interaction: Interaction) -> discord.Guild:
    if guild := interaction.client.get_guild(guild_of(interaction)):
        return guild
    raise InputError("I am not a member of this server, so I cannot post here. Invite me with the bot scope.")
