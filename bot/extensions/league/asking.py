"""How a league command finds its league, asking the member if it must, and then answers."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from itertools import count

import discord

from bot.app.state.leagues import Place
from bot.cards.card import Card
from bot.chat.embeds import Reply
from bot.chat.errors import tell
from bot.chat.guards import rate_limit_of, require_admin
from bot.chat.options import place_of
from bot.chat.replies import Interaction, answer, work_for
from bot.chat.views import Menu
from bot.extensions.league.leagues import Leagues
from bot.extensions.league.membership import Membership
from bot.extensions.league.rows import WhichLeagueError
from engine.forecast.current import Forecast


async def advise(
    interaction: Interaction,
    leagues: Leagues,
    make: Callable[[Membership, Forecast], Card | Reply],
    *,
    private: bool = False,
) -> None:
    """For a command that computes from the league, the member's team and his preferences, and stores nothing."""

    async def attempt(asker: Interaction, place: Place) -> None:
        def read() -> Membership:
            forecasts = asker.client.forecasts
            membership = leagues.membership(place, forecast := forecasts.forecast())
            forecasts.live(forecast.teams_of(membership.league.owners))
            return membership

        # Many threads may wait on hosts, but only a few may compute, or the event loop would starve.
        membership = await work_for(asker, read, private=private, queue=asker.client.host_work)
        await answer(asker, lambda forecast: make(membership, forecast), private=private)

    await in_league(interaction, attempt)


async def manage(
    interaction: Interaction, make: Callable[[Place, Forecast], Card | Reply], *, admin: bool = False
) -> None:
    """For a command that waits on the host or stores something. Its reply is private."""

    async def attempt(asker: Interaction, place: Place) -> None:
        if admin:
            require_admin(asker)
        await answer(asker, lambda forecast: make(place, forecast), private=True, queue=asker.client.host_work)

    await in_league(interaction, attempt)


async def in_league(interaction: Interaction, attempt: Callable[[Interaction, Place], Awaitable[None]]) -> None:
    """If `attempt` cannot tell which league is meant, shows the member a menu and runs it again with his choice."""
    place, limit, picks = place_of(interaction), rate_limit_of(interaction), count()

    async def again(asker: Interaction, number: str) -> None:
        # The first pick finishes the command, which has been counted. Any other does its work again.
        if next(picks) and limit:
            limit.spend(asker)
        await attempt(asker, replace(place, number=int(number)))

    try:
        await attempt(interaction, place)
    except WhichLeagueError as error:
        options = []
        for number, name, channel_id in error.leagues:
            channel = interaction.guild.get_channel(channel_id or 0) if interaction.guild else None
            seen = channel and channel.permissions_for(interaction.user).view_channel  # type: ignore[arg-type]
            where = f"#{channel.name}"[:100] if channel and seen else None
            options.append(discord.SelectOption(label=name[:100] or "Unnamed", value=str(number), description=where))
        await tell(interaction, "Which league do you mean?", view=Menu("Pick a league", options, again))
