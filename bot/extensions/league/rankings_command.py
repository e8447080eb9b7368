"""/rankings."""

from typing import Literal

from discord import app_commands
from discord.ext.commands import Cog

from bot.cards.card import Card
from bot.chat.replies import Interaction
from bot.extensions.league import cards
from bot.extensions.league.advice_commands import answer_from_valuation
from bot.extensions.league.leagues import Leagues
from bot.extensions.league.membership import Membership
from engine.advice.league.rankings import rank_players
from engine.advice.league.valuation import Valuation

RANKED = 20


class RankingsCommand(Cog):
    def __init__(self, leagues: Leagues) -> None:
        self.leagues = leagues

    @app_commands.command(description="The best players for the rest of the season, in this league's scoring")
    @app_commands.describe(free_agents="Only players on no roster")
    @app_commands.guild_only()
    async def rankings(
        self,
        interaction: Interaction,
        position: Literal["PG", "SG", "SF", "PF", "C", "G", "F"] | None = None,
        free_agents: bool = False,
    ) -> None:
        def card(membership: Membership, values: Valuation) -> Card:
            ranked = rank_players(values, RANKED, position, free_only=free_agents)
            return cards.rankings_card(ranked, values, show_owners=membership.hosted and not free_agents)

        await answer_from_valuation(self.leagues, interaction, card)
