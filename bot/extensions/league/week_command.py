"""/week."""

from discord import app_commands
from discord.ext.commands import Cog

from bot.chat.replies import Interaction
from bot.extensions.league import cards
from bot.extensions.league.advice_commands import answer_from_valuation
from bot.extensions.league.leagues import Leagues
from bot.extensions.league.options import FantasyTeamName
from engine.advice.league.week import team_week


class WeekCommand(Cog):
    def __init__(self, leagues: Leagues) -> None:
        self.leagues = leagues

    @app_commands.command(description="Your players' games left this week, and their projected totals")
    @app_commands.describe(team="By default, yours")
    @app_commands.guild_only()
    async def week(self, interaction: Interaction, team: FantasyTeamName | None = None) -> None:
        await answer_from_valuation(
            self.leagues,
            interaction,
            lambda membership, values: cards.week_card(team_week(values, membership.team(team)), values),
        )
