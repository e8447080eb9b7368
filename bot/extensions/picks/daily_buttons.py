"""The buttons under the daily post. All they need is in their ids and the database, so they outlive a restart."""

import re
from datetime import date
from typing import Any, Self

import discord
from sqlalchemy import select

from bot.app.state.schema import PostedDay, PostedPlayer
from bot.cards.card import Card
from bot.cards.words import day_name
from bot.chat.replies import Interaction
from bot.extensions.picks.commands import tonights_card
from bot.extensions.picks.daily_cards import grades_card
from bot.extensions.picks.pickem_buttons import GamesButton, PrivateButton
from bot.extensions.picks.posted_picks import DAYS_REPORTED, grade, tallies
from engine.core.errors import InputError


def daily_view(day: date, *, pickem: bool, grades: bool) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    view.add_item(AllPicksButton(day))
    if grades:
        view.add_item(GradesButton(day))
    if pickem:
        view.add_item(GamesButton(day, 0, "Pick'em"))
    # Clicks are dispatched by custom id, so a view left running would only leak memory.
    view.stop()
    return view


class AllPicksButton(PrivateButton, discord.ui.DynamicItem[discord.ui.Button[Any]], template=r"all-picks:([\d-]+)"):
    def __init__(self, day: date) -> None:
        super().__init__(discord.ui.Button(label="All picks", custom_id=f"all-picks:{day}"))
        self.day = day

    @classmethod
    async def from_custom_id(cls, interaction: discord.Interaction[Any], item: Any, match: re.Match[str], /) -> Self:
        return cls(date.fromisoformat(match[1]))

    def respond(self, interaction: Interaction) -> Card:
        forecast = interaction.client.forecasts.forecast()
        if forecast.today != self.day:
            raise InputError(f"Those picks were for {day_name(self.day, forecast.today)}. /picks has today's.")
        return tonights_card(interaction, forecast)


class GradesButton(PrivateButton, discord.ui.DynamicItem[discord.ui.Button[Any]], template=r"grades:([\d-]+)"):
    """For the days before its post's."""

    def __init__(self, day: date) -> None:
        super().__init__(discord.ui.Button(label="Grades", custom_id=f"grades:{day}"))
        self.day = day

    @classmethod
    async def from_custom_id(cls, interaction: discord.Interaction[Any], item: Any, match: re.Match[str], /) -> Self:
        return cls(date.fromisoformat(match[1]))

    def respond(self, interaction: Interaction) -> Card:
        forecast, guild_id = interaction.client.forecasts.forecast(), interaction.guild_id or 0
        with interaction.client.database.session() as session:
            grade(session, guild_id, forecast.snapshot)
            earlier = select(PostedDay).filter_by(guild_id=guild_id, posted=True).where(PostedDay.day < self.day)
            days = session.scalars(earlier.order_by(PostedDay.day.desc()).limit(DAYS_REPORTED)).all()
            # The last day, and any other that this post finished or that is still unfinished.
            shown = {one.day: one for one in days if one is days[0] or one.reported_on in (None, self.day)}
            graded = [one for one in tallies(session, guild_id, min(shown, default=self.day)) if one.day in shown]
            if not graded:
                return grades_card([], [], None, forecast)
            last = shown[graded[-1].day]
            picks = select(PostedPlayer).filter_by(guild_id=guild_id, day=last.day).order_by(PostedPlayer.mean.desc())
            return grades_card(graded, session.scalars(picks).all(), last.scoring.get("baseline"), forecast)
