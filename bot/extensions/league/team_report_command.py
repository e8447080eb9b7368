"""/team."""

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


class TeamReportCommand(Cog):
    def __init__(self, leagues: Leagues) -> None:
        self.leagues = leagues

    @app_commands.command(description="Your strengths and weaknesses in this league, and what to do next")
    @app_commands.guild_only()
    async def team(self, interaction: Interaction) -> None:
        def card(membership: Membership, forecast: Forecast) -> Card:
            values = membership.values(forecast)
            return team_card(team_report(values, membership.preferences), values)

        await advise(interaction, self.leagues, card, private=True)
