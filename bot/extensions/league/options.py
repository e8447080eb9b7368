"""The option that names a fantasy team."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.app.state.leagues import Place, link_at, links_of
from bot.app.state.pasted import pasted_of
from bot.app.state.schema import LeagueLink
from bot.chat.options import MOST_CHOICES, NameOption, place_of
from bot.extensions.league.hosted_copies import FRESH_FOR
from bot.extensions.league.leagues import Leagues
from engine.core.errors import SixthManError
from engine.domain.league import FantasyTeam
from engine.domain.spelling import fold

AUTOCOMPLETE_SECONDS = 2


class _FantasyTeamName(NameOption):
    async def autocomplete(self, interaction: discord.Interaction[Any], value: Any, /) -> list[Choice[Any]]:
        bot, command, place = interaction.client, interaction.command, place_of(interaction)
        assert isinstance(command, app_commands.Command) and command.binding
        leagues: Leagues = command.binding.leagues

        def fetch(link: LeagueLink) -> Sequence[FantasyTeam]:
            return leagues.copies.league(link, bot.forecasts.forecast(), FRESH_FOR).teams

        known: dict[LeagueLink, Sequence[FantasyTeam]] = {}
        with suppress(SixthManError, TimeoutError):
            async with asyncio.timeout(AUTOCOMPLETE_SECONDS):
                known = await bot.database_work.submit(lambda: _known_teams(leagues, place), place.guild_id)
                for link, teams in known.items():
                    # Each keystroke asks again, so none waits behind a fetch that is under way.
                    if link.hosted and not teams and not leagues.copies.fetching(link):
                        known[link] = await bot.host_work.submit(partial(fetch, link), place.guild_id)
        # Keys repeat from league to league, so while the league is not settled a team goes by its name.
        return [
            Choice(name=team.name[:100] or "Unnamed", value=f"#{team.key}" if len(known) == 1 else team.name[:80])
            for teams in known.values()
            for team in teams
            if fold(value) in fold(team.name)
        ][:MOST_CHOICES]


def _known_teams(leagues: Leagues, place: Place) -> dict[LeagueLink, Sequence[FantasyTeam]]:
    """Of each league that may be meant, without asking a host."""

    def teams(link: LeagueLink) -> Sequence[FantasyTeam]:
        league = leagues.copies.last_fetched(link) if link.hosted else pasted_of(link)
        return league.teams if league else ()

    with leagues.database.session() as session:
        links = links_of(session, place.guild_id)
        meant = link_at(session, links, place)
        return {link: teams(link) for link in ([meant] if meant else links)}


FantasyTeamName = app_commands.Transform[str, _FantasyTeamName]
