"""/team."""

from discord import app_commands
from discord.ext.commands import Cog

from bot.cards.card import Card
from bot.chat.replies import Interaction
from bot.extensions.league.asking import advise
from bot.extensions.league.leagues import Leagues
from bot.extensions.league.membership import Membership
from bot.extensions.league.team_cards import team_card
from engine.advice.league.team_report import team_report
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
