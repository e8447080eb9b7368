"""/week."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext.commands import Cog

from bot.cards.card import Card
from bot.chat.replies import Interaction
from bot.extensions.league.asking import advise
from bot.extensions.league.leagues import Leagues
from bot.extensions.league.membership import Membership
from bot.extensions.league.options import FantasyTeamName
from bot.extensions.league.week_cards import week_card
from engine.advice.league.week_schedule import team_week
from engine.advice.valuation.league_forecast import LeagueForecast
from engine.forecast.current import Forecast


class WeekCommand(Cog):
    def __init__(self, leagues: Leagues) -> None:
        self.leagues = leagues

    @app_commands.command(description="Your games by player and by day, light nights and the playoff schedule")
    @app_commands.describe(team="By default, yours", weeks_ahead="1 for next week. By default, this week")
    @app_commands.guild_only()
    async def week(
        self, interaction: Interaction, team: FantasyTeamName | None = None, weeks_ahead: Range[int, 0, 30] = 0
    ) -> None:
        def card(membership: Membership, forecast: Forecast) -> Card:
            shown = membership.team(team)
            league = LeagueForecast(forecast, membership.league, membership.preferences.back_on)
            return week_card(team_week(league, shown, weeks_ahead), league)

        await advise(interaction, self.leagues, card)
