"""/lineup and /value."""

from contextlib import suppress
from dataclasses import replace
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext.commands import Cog

from bot.app.forecast_cache import ForecastCache
from bot.app.state.database import Database
from bot.cards.card import Card
from bot.chat.options import cooldown
from bot.chat.replies import Interaction, acknowledge, answer, ask_when_ambiguous, reply
from bot.chat.work_queue import WorkQueue
from bot.extensions.lineups.cards import lineups_card, value_card
from bot.extensions.lineups.saved_salaries import load_salaries, save_salaries
from engine.advice.lineups.build import build_lineups
from engine.advice.lineups.lineup import MOST_LINEUPS, LineupOptions
from engine.advice.lineups.slate_projections import project_contest
from engine.advice.lineups.upload import upload_csv
from engine.advice.lineups.value import SalaryList, best_values
from engine.core.clock import Clock
from engine.core.errors import InputError, NotReadyError, SourceError
from engine.domain.contest import Contest
from engine.domain.names import split_names
from engine.forecast.current import Forecast
from engine.sources.uploads.salary_files import MAX_BYTES, read_contest
from engine.sources.uploads.sheets import check_size

VALUES_SHOWN = 15


class LineupCommands(Cog):
    def __init__(self, forecasts: ForecastCache, database: Database, queue: WorkQueue, clock: Clock) -> None:
        self._forecasts = forecasts
        self._database = database
        self._queue = queue
        self._clock = clock

    @app_commands.command(description="The best lineups from a DraftKings or FanDuel salary file")
    @app_commands.describe(
        file="The contest's CSV: a salary list, a template or your entries",
        count="How many; by default one, or one for each entry",
        aim="Cash plays for the mean, tournament for the ceiling",
        lock="Players for every lineup, with commas between",
        exclude="Players to leave out, with commas between",
        max_exposure="The most lineups that one player may be in, in percent",
        min_different="How many players any two lineups must differ by",
        projections="Ours, or the file's own averages",
    )
    @cooldown(uses=4, seconds=60)
    async def lineup(
        self,
        interaction: Interaction,
        file: discord.Attachment,
        count: Range[int, 1, MOST_LINEUPS] | None = None,
        aim: Literal["cash", "tournament"] = "cash",
        lock: Range[str, 1, 400] | None = None,
        exclude: Range[str, 1, 2000] | None = None,
        max_exposure: Range[int, 1, 100] = 100,
        min_different: Range[int, 1, 9] = 1,
        projections: Literal["ours", "site"] = "ours",
    ) -> None:
        content = await _download(interaction, file, private=True)
        options = LineupOptions(
            count, aim == "tournament", split_names(lock or ""), split_names(exclude or ""), max_exposure, min_different
        )

        def card(options: LineupOptions) -> Card:
            contest = read_contest(content, file.filename)
            forecast = self._forecasts.forecast() if projections == "ours" or self._forecasts.current else None
            projected = project_contest(forecast, contest) if forecast and projections == "ours" else None
            built = build_lineups(contest, projected, options, self._clock())
            if forecast:
                self._save_salaries(interaction, forecast, contest)
            return lineups_card(
                built, forecast.freshness if forecast and projected else None, upload_csv(contest, built)
            )

        # The reply is private, because it holds the member's lineups and entry ids.
        await ask_when_ambiguous(
            interaction,
            lambda asker, choices: reply(
                asker, lambda: card(replace(options, choices=choices)), private=True, queue=self._queue
            ),
        )

    @app_commands.command(description="The most projected points per $1,000 of salary")
    @app_commands.describe(file="A salary file; by default the last one uploaded here")
    @cooldown(uses=10, seconds=60)
    async def value(self, interaction: Interaction, file: discord.Attachment | None = None) -> None:
        content = await _download(interaction, file, private=False) if file else b""

        def card(forecast: Forecast) -> Card:
            if file:
                salaries: SalaryList | None = self._save_salaries(
                    interaction, forecast, read_contest(content, file.filename)
                )
            else:
                with self._database.session() as session:
                    salaries = load_salaries(session, interaction.guild_id or 0)
            if salaries is None:
                raise InputError("Nobody has uploaded salaries here yet. Attach a DraftKings or FanDuel file.")
            return value_card(best_values(forecast, salaries, VALUES_SHOWN), salaries, forecast.freshness)

        await answer(interaction, card)

    def _save_salaries(self, interaction: Interaction, forecast: Forecast, contest: Contest) -> SalaryList:
        salaries = SalaryList.of(forecast, contest)
        if interaction.guild_id:
            # Answer even if the database is down and the file cannot be saved.
            with suppress(NotReadyError), self._database.session() as session:
                save_salaries(session, interaction.guild_id, salaries, forecast)
        return salaries


async def _download(interaction: Interaction, file: discord.Attachment, *, private: bool) -> bytes:
    check_size(file.filename, file.size, MAX_BYTES)
    await acknowledge(interaction, private=private)
    try:
        return await file.read()
    except discord.HTTPException:
        raise SourceError("Discord would not give me that file. Attach it again.") from None
