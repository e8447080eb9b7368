"""/picks, /record and /leaderboard."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta
from typing import Literal, TypeVar

from discord import app_commands
from discord.ext.commands import Cog
from sqlalchemy.orm import Session

from bot.app.state.database import Database
from bot.cards.card import Card
from bot.chat.options import guild_of
from bot.chat.replies import Interaction, answer
from bot.extensions.lineups.saved_salaries import value_picks
from bot.extensions.picks.cards import leaderboard_card, picks_card, record_card
from bot.extensions.picks.pickem import standings
from bot.extensions.picks.posted_picks import grade, tallies
from bot.extensions.players.chosen_scoring import MEASURE_CHOICES, command_scoring
from engine.advice.picks import picks_tonight
from engine.core.clock import season_of
from engine.core.errors import NotReadyError
from engine.forecast.current import Forecast

T = TypeVar("T")

Period = Literal["this season", "last 7 days", "last 30 days", "all time"]


def tonights_card(interaction: Interaction, forecast: Forecast, scoring: str | None = None) -> Card:
    values = []
    # The picks are worth giving without the server's salaries.
    with suppress(NotReadyError):
        values = interaction.client.database.read_promptly(
            lambda session: value_picks(session, interaction.guild_id or 0, forecast)
        )
    return picks_card(picks_tonight(forecast, command_scoring(interaction, forecast, scoring)), values)


class PicksCommands(Cog):
    def __init__(self, database: Database) -> None:
        self._database = database

    @app_commands.command(description="Tonight's top projections, risers, fallers and likely winners")
    @app_commands.describe(scoring="By default, your league's or this server's")
    @app_commands.choices(scoring=MEASURE_CHOICES)
    async def picks(self, interaction: Interaction, scoring: str | None = None) -> None:
        await answer(interaction, lambda forecast: tonights_card(interaction, forecast, scoring))

    @app_commands.command(description="How the picks that I posted here have done")
    @app_commands.guild_only()
    async def record(self, interaction: Interaction, period: Period = "this season") -> None:
        def card(forecast: Forecast) -> Card:
            return record_card(self._graded(interaction, forecast, period, tallies), period, forecast.freshness)

        await answer(interaction, card, queue=interaction.client.database_work)

    @app_commands.command(description="Who is winning the pick'em, me included")
    @app_commands.guild_only()
    async def leaderboard(self, interaction: Interaction, period: Period = "this season") -> None:
        def card(forecast: Forecast) -> Card:
            table = self._graded(interaction, forecast, period, standings)
            return leaderboard_card(table, period, interaction.user.id, forecast.freshness)

        await answer(interaction, card, queue=interaction.client.database_work)

    def _graded(
        self, interaction: Interaction, forecast: Forecast, period: Period, read: Callable[[Session, int, date], T]
    ) -> T:
        today = forecast.today
        since = {
            "this season": date(season_of(today) - 1, 10, 1),
            "last 7 days": today - timedelta(days=7),
            "last 30 days": today - timedelta(days=30),
            "all time": date.min,
        }
        with self._database.session() as session:
            grade(session, guild_of(interaction), forecast.snapshot)
            return read(session, guild_of(interaction), since[period])
