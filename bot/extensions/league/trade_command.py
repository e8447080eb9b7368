"""/trade."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext.commands import Cog

from bot.cards.card import Card
from bot.chat.options import cooldown
from bot.chat.replies import Interaction
from bot.extensions.league import cards
from bot.extensions.league.advice_commands import answer_from_valuation
from bot.extensions.league.leagues import Leagues
from bot.extensions.league.membership import Membership
from engine.advice.league.moves import weigh_trade
from engine.advice.league.valuation import Valuation
from engine.domain.names import split_names


class TradeCommand(Cog):
    def __init__(self, leagues: Leagues) -> None:
        self.leagues = leagues

    @app_commands.command(description="What a trade does to both teams for the rest of the season")
    @app_commands.describe(give="Your players, with commas between", get="Theirs")
    @app_commands.guild_only()
    @cooldown(uses=10, seconds=60)
    async def trade(self, interaction: Interaction, give: Range[str, 1, 300], get: Range[str, 1, 300]) -> None:
        def card(membership: Membership, values: Valuation) -> Card:
            return cards.trade_card(weigh_trade(values, membership.team(), split_names(give), split_names(get)), values)

        await answer_from_valuation(self.leagues, interaction, card, private=True)
