"""/status."""

from collections.abc import Sequence

from discord import app_commands
from discord.ext.commands import Cog

from bot.app.forecast_cache import ForecastCache
from bot.app.job_records import Job, JobRecords
from bot.app.retraining import Retraining
from bot.app.state.database import Database
from bot.cards.card import Card
from bot.chat.replies import Interaction, reply
from bot.extensions.admin.status_cards import ServerPosts, server_posts, status_card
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
        try:
            posts = self._database.read_promptly(
                lambda session: server_posts(session, guild_id, forecast, self._clock())
            )
        except NotReadyError as error:
            posts = ServerPosts([str(error)], failing=True)
        return status_card(
            forecast, jobs, self._retraining.next_run(serving=forecast is not None), posts, self._clock()
        )
