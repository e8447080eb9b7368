"""/rankings."""

from typing import Literal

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
from bot.extensions.league.rankings_cards import rankings_cards
from bot.extensions.league.team_cards import team_card
from bot.extensions.league.trade_cards import offer_cards, trade_card
from bot.extensions.league.week_cards import week_card
from engine.advice.league.player_rankings import Horizon, rank_players
from engine.advice.league.team_report import team_report
from engine.advice.league.trade import Talks, weigh_trade
from engine.advice.league.trade_search import find_trades
from engine.advice.league.week_schedule import team_week
from engine.advice.valuation.league_forecast import LeagueForecast
from engine.domain.names import split_names
from engine.domain.typed_rules import parse_punts
from engine.forecast.current import Forecast


class RankingsCommand(Cog):
    def __init__(self, leagues: Leagues) -> None:
        self.leagues = leagues

    @app_commands.command(description="The best players in this league's scoring, by value over replacement")
    @app_commands.describe(
        position="Only players who can play there",
        free_agents="Only players on no roster",
        by="This week, the rest of the season (the default), or with later seasons too",
        punt="Categories to leave out, like FT% TO, or none. By default, your punts",
    )
    @app_commands.guild_only()
    async def rankings(
        self,
        interaction: Interaction,
        position: Literal["PG", "SG", "SF", "PF", "C", "G", "F"] | None = None,
        free_agents: bool = False,
        by: Literal["week", "season", "dynasty"] = "season",
        punt: Range[str, 1, 100] | None = None,
    ) -> None:
        def pages(membership: Membership, forecast: Forecast) -> Reply:
            league = LeagueForecast(forecast, membership.league, membership.preferences.back_on)
            punts = membership.punts if punt is None else parse_punts(punt, league.rules.categories)
            rankings = rank_players(league, Horizon(by), punts, position, free_only=free_agents)
            return paged(rankings_cards(rankings, league, free_only=free_agents), interaction.user.id)

        await advise(interaction, self.leagues, pages)
