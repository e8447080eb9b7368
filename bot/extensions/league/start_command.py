"""/start."""

from discord import app_commands
from discord.ext.commands import Cog

from bot.cards.card import Card
from bot.chat.replies import Interaction
from bot.extensions.league.asking import advise
from bot.extensions.league.leagues import Leagues
from bot.extensions.league.membership import Membership
from bot.extensions.league.options import FantasyTeamName
from bot.extensions.league.start_cards import start_card
from engine.advice.league.start import best_start
from engine.forecast.current import Forecast


class StartCommand(Cog):
    def __init__(self, leagues: Leagues) -> None:
        self.leagues = leagues

    @app_commands.command(description="The lineup that gives you the best chance to win, and what to change")
    @app_commands.describe(team="By default, yours")
    @app_commands.guild_only()
    async def start(self, interaction: Interaction, team: FantasyTeamName | None = None) -> None:
        def card(membership: Membership, forecast: Forecast) -> Card:
            values = membership.values(forecast, team)
            return start_card(best_start(values), values)

        await advise(interaction, self.leagues, card, private=True)
