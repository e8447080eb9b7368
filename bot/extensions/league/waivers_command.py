"""/waivers."""

from discord import app_commands
from discord.ext.commands import Cog

from bot.chat.embeds import Reply
from bot.chat.options import cooldown
from bot.chat.replies import Interaction
from bot.extensions.league.asking import advise
from bot.extensions.league.leagues import Leagues
from bot.extensions.league.membership import Membership
from bot.extensions.league.taken_buttons import with_taken_buttons
from bot.extensions.league.waivers_cards import waivers_card
from engine.advice.league.waivers import plan_waivers
from engine.forecast.current import Forecast


class WaiversCommand(Cog):
    def __init__(self, leagues: Leagues) -> None:
        self.leagues = leagues

    @app_commands.command(description="Your plan for the week: whom to add, drop or move to IR, and on which day")
    @app_commands.guild_only()
    @cooldown(uses=10, seconds=60)
    async def waivers(self, interaction: Interaction) -> None:
        def card(membership: Membership, forecast: Forecast) -> Reply:
            values = membership.values(forecast)
            plan = plan_waivers(values, membership.preferences)
            suggested = [*(move.added for move in plan.moves if move.added), *plan.fallbacks]
            shown, players = waivers_card(plan, values), [(one.athlete_id, one.name) for one in suggested]
            return with_taken_buttons(shown, self.leagues, membership, players, card)

        await advise(interaction, self.leagues, card, private=True)
