"""/status."""

from collections.abc import Sequence
from datetime import datetime

from discord import app_commands
from discord.ext.commands import Cog

from bot.app.forecast_cache import ForecastCache
from bot.app.job_records import Job, JobRecords
from bot.app.retraining import Retraining
from bot.app.state import post_claims
from bot.app.state.database import Database
from bot.app.state.schema import Server
from bot.app.state.servers import read_server
from bot.cards.card import Card
from bot.chat.replies import Interaction, reply
from bot.extensions.admin.status_cards import status_card
from engine.core.clock import Clock
from engine.core.errors import NotReadyError


class StatusCommand(Cog):
    def __init__(
        self,
        jobs: Sequence[Job],
        records: JobRecords,
        retraining: Retraining,
        forecasts: ForecastCache,
        database: Database,
        clock: Clock,
    ) -> None:
        self._jobs = jobs
        self._records = records
        self._retraining = retraining
        self._forecasts = forecasts
        self._database = database
        self._clock = clock

    @app_commands.command(description="How fresh my data is, and how my jobs are doing")
    async def status(self, interaction: Interaction) -> None:
        await reply(interaction, lambda: self._card(interaction.guild_id or 0), private=True)

    def _card(self, guild_id: int) -> Card:
        forecast = self._forecasts.forecast() if self._forecasts.current else None
        jobs = {job: self._records.read(job.name) for job in self._jobs}
        posts: tuple[Server, datetime | None] | str
        try:
            posts = self._database.read_promptly(
                lambda session: (read_server(session, guild_id), post_claims.last_sent(session, guild_id))
            )
        except NotReadyError as error:
            posts = str(error)
        return status_card(
            forecast, jobs, self._retraining.next_run(serving=forecast is not None), posts, self._clock()
        )
