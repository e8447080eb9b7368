"""/lineup and /value."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext.commands import Cog

from bot.app.forecast_cache import ForecastCache
from bot.app.state.database import Database
from bot.cards.card import Card, Tone
from bot.chat.options import cooldown
from bot.chat.replies import Interaction, answer, ask_when_ambiguous, download, reply, work_for
from bot.chat.work_queue import WorkQueue
from bot.extensions.lineups.cards import lineups_card, value_card
from bot.extensions.lineups.saved_salaries import share_salaries, todays_salaries
from engine.advice.lineups.build import build_lineups
from engine.advice.lineups.lineup import MOST_LINEUPS, LineupOptions
from engine.advice.lineups.slate_projections import project_contest
from engine.advice.lineups.tip_times import with_tip_times
from engine.advice.lineups.upload import upload_csv
from engine.advice.lineups.value import SalaryList, best_values, why_unshareable
from engine.core.clock import Clock
from engine.core.errors import InputError, NotReadyError
from engine.domain.contest import Contest
from engine.domain.names import split_names
from engine.forecast.current import Forecast
from engine.sources.uploads.salary_files import MAX_BYTES, read_contest

VALUES_SHOWN = 15
_SHARE_HELP = "Let this server's /value and picks use the file's salaries today. Never your entries"
_NO_DATABASE = "my database is not answering"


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
        share=_SHARE_HELP,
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
        share: bool = False,
    ) -> None:
        content = await download(interaction, file, MAX_BYTES, private=True)
        options = LineupOptions(
            count, aim == "tournament", split_names(lock or ""), split_names(exclude or ""), max_exposure, min_different
        )

        def solve(choices: Mapping[str, str]) -> tuple[Forecast | None, Contest, Card]:
            forecast = self._forecasts.forecast() if projections == "ours" or self._forecasts.current else None
            contest = _read(content, file.filename, forecast)
            projected = project_contest(forecast, contest) if forecast and projections == "ours" else None
            built = build_lineups(contest, projected, replace(options, choices=choices), self._clock())
            freshness = forecast.freshness if forecast and projected else None
            return forecast, contest, lineups_card(built, freshness, upload_csv(contest, built))

        async def attempt(asker: Interaction, choices: Mapping[str, str]) -> None:
            # The reply is private, because it holds the member's lineups and entry ids.
            forecast, contest, card = await work_for(asker, partial(solve, choices), private=True, queue=self._queue)
            if share:
                # Not on the solver's one thread, where a silent database would hold up every server's lineups.
                sharing = partial(self._share, interaction, forecast, contest, card)
                try:
                    card = await work_for(asker, sharing, private=True, queue=asker.client.database_work)
                except NotReadyError:
                    card = _unshared(card, _NO_DATABASE)
            await reply(asker, lambda: card, private=True)

        await ask_when_ambiguous(interaction, attempt)

    @app_commands.command(description="The most projected points per $1,000 of salary")
    @app_commands.describe(file="A salary file; by default the one shared here today", share=_SHARE_HELP)
    @cooldown(uses=10, seconds=60)
    async def value(
        self, interaction: Interaction, file: discord.Attachment | None = None, share: bool = False
    ) -> None:
        if share and file is None:
            raise InputError("Attach the salary file that you want to share.")
        private = file is not None and not share
        content = await download(interaction, file, MAX_BYTES, private=private) if file else b""

        def card(forecast: Forecast) -> Card:
            contest = _read(content, file.filename, forecast) if file else None
            if share and contest and (why := why_unshareable(contest, forecast.today)):
                raise InputError(f"That file cannot be shared: {why}. Ask without `share` to see it privately.")
            salaries = SalaryList.of(forecast, contest) if contest else self._shared_today(interaction, forecast)
            made = value_card(best_values(forecast, salaries, VALUES_SHOWN), salaries, forecast.freshness)
            return self._share(interaction, forecast, contest, made) if share and contest else made

        await answer(interaction, card, private=private, queue=None if private else interaction.client.database_work)

    def _shared_today(self, interaction: Interaction, forecast: Forecast) -> SalaryList:
        with self._database.session() as session:
            salaries = todays_salaries(session, interaction.guild_id or 0, forecast)
        if salaries is None:
            raise InputError(
                "Nobody has shared today's salaries here. Attach a DraftKings or FanDuel file, "
                "and set `share` if everyone may use it."
            )
        return salaries

    def _share(self, interaction: Interaction, forecast: Forecast | None, contest: Contest, card: Card) -> Card:
        """The card, with a line on whether the salaries were shared. The member gets his answer either way."""
        if forecast is None or interaction.guild_id is None:
            why: str | None = "this is not a server" if forecast else "I am still getting today's schedule"
        elif not (why := why_unshareable(contest, forecast.today)):
            salaries = SalaryList.of(forecast, contest)
            try:
                with self._database.session() as session:
                    share_salaries(session, interaction.guild_id, salaries, forecast)
            except NotReadyError:
                why = _NO_DATABASE
        if why:
            return _unshared(card, why)
        return replace(card, lines=[*card.lines, "The salaries are shared with this server for today."])


def _unshared(card: Card, why: str) -> Card:
    return replace(card, lines=[*card.lines, f"The salaries were not shared: {why}."], tone=Tone.WARNING)


def _read(content: bytes, name: str, forecast: Forecast | None) -> Contest:
    contest = read_contest(content, name)
    return with_tip_times(contest, forecast.snapshot.games, forecast.news, forecast.now) if forecast else contest
