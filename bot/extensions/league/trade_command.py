"""/trade."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext.commands import Cog

from bot.cards.card import Card
from bot.chat.embeds import Reply
from bot.chat.options import cooldown
from bot.chat.pages import paged
from bot.chat.replies import Interaction
from bot.extensions.league.asking import advise
from bot.extensions.league.leagues import Leagues
from bot.extensions.league.membership import Membership
from bot.extensions.league.options import FantasyTeamName
from bot.extensions.league.trade_cards import offer_cards, trade_card
from engine.advice.league.trade import Talks, weigh_trade
from engine.advice.league.trade_search import find_trades
from engine.domain.names import split_names
from engine.forecast.current import Forecast


class TradeCommand(Cog):
    def __init__(self, leagues: Leagues) -> None:
        self.leagues = leagues

    @app_commands.command(description="Weigh a trade for both sides, or leave a side empty to find one")
    @app_commands.describe(
        give="Your players, with commas between. Type a pick like 2027 1st",
        get="Their players and picks",
        partner="The other team, to search only there or when you get only picks",
    )
    @app_commands.guild_only()
    @cooldown(uses=10, seconds=60)
    async def trade(
        self,
        interaction: Interaction,
        give: Range[str, 1, 300] | None = None,
        get: Range[str, 1, 300] | None = None,
        partner: FantasyTeamName | None = None,
    ) -> None:
        def card(membership: Membership, forecast: Forecast) -> Card | Reply:
            values, other = membership.values(forecast), membership.team(partner) if partner else None
            talks = Talks(values, membership.preferences, membership.punts_by_team)
            sent, received = split_names(give or ""), split_names(get or "")
            if sent and received:
                return trade_card(weigh_trade(talks, sent, received, other), values)
            return paged(offer_cards(find_trades(talks, sent, received, other), values), interaction.user.id)

        await advise(interaction, self.leagues, card, private=True)
