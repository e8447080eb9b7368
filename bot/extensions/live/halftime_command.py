"""/halftime."""

from typing import Literal

from discord import app_commands
from discord.ext.commands import Cog

from bot.cards.card import Card
from bot.chat.options import TeamName
from bot.chat.replies import Interaction, answer
from bot.extensions.live.halftime_card import halftime_card
from engine.advice.halftime import LARGEST_LEAD, MOST_BLOCKS, Venue, ask_halftime
from engine.forecast.current import Forecast


class HalftimeCommand(Cog):
    @app_commands.command(description="A team's chance to win, live or from any halftime")
    @app_commands.describe(
        team="On its own, this reads the game in progress",
        lead="Points ahead; negative when trailing",
        blocks="The team's first-half blocks",
        opponent="By default tonight's, or else an average team",
        venue="By default tonight's, or else a neutral floor",
    )
    async def halftime(
        self,
        interaction: Interaction,
        team: TeamName,
        lead: app_commands.Range[int, -LARGEST_LEAD, LARGEST_LEAD] | None = None,
        blocks: app_commands.Range[int, 0, MOST_BLOCKS] | None = None,
        opponent: TeamName | None = None,
        venue: Literal["home", "away", "neutral"] | None = None,
    ) -> None:
        def card(forecast: Forecast) -> Card:
            return halftime_card(
                ask_halftime(
                    forecast,
                    interaction.client.forecasts.live,
                    team,
                    lead,
                    blocks,
                    opponent,
                    Venue(venue) if venue else None,
                )
            )

        await answer(interaction, card, queue=interaction.client.slow_work if lead is None else None)
