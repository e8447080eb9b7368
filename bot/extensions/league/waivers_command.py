"""/waivers."""

from discord import app_commands
from discord.ext.commands import Cog

from bot.chat.embeds import Reply
from bot.chat.options import cooldown
from bot.chat.replies import Interaction
from bot.extensions.league import cards
from bot.extensions.league.asking import advise
from bot.extensions.league.leagues import Leagues
from bot.extensions.league.membership import Membership
from bot.extensions.league.taken_buttons import with_taken_buttons
from engine.advice.league.moves import best_pickups
from engine.advice.league.valuation import Valuation
from engine.forecast.current import Forecast


class WaiversCommand(Cog):
    def __init__(self, leagues: Leagues) -> None:
        self.leagues = leagues

    @app_commands.command(description="The free agents who add most to your week, and whom to drop")
    @app_commands.guild_only()
    @cooldown(uses=10, seconds=60)
    async def waivers(self, interaction: Interaction) -> None:
        def card(membership: Membership, forecast: Forecast) -> Reply:
            values, team = Valuation(forecast, membership.league, membership.punts), membership.team()
            pickups = best_pickups(values, team)
            players = [(one.athlete_id, one.player) for one in pickups]
            shown = cards.waivers_card(pickups, team.name, values)
            return with_taken_buttons(shown, self.leagues, membership, players, card)

        await advise(interaction, self.leagues, card, private=True)
