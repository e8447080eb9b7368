"""The scoring that a player command or a post uses: the one asked for, or else its league's or server's."""

import discord
from discord.app_commands import Choice
from sqlalchemy.orm import Session

from bot.app.state.leagues import measure_of
from bot.app.state.schema import Server
from bot.app.state.servers import read_server, scoring_of
from bot.chat.options import SCORING_CHOICES
from bot.chat.replies import Interaction
from engine.advice.valuation.category_value import Measure, find_measure, scoring_for
from engine.core.errors import NotReadyError
from engine.domain.scoring import DRAFTKINGS, Scoring
from engine.forecast.current import Forecast

MEASURE_CHOICES = [*SCORING_CHOICES, Choice(name="9-cat", value="9cat"), Choice(name="8-cat", value="8cat")]


def command_scoring(interaction: Interaction, forecast: Forecast, chosen: str | None) -> Scoring:
    return scoring_for(forecast, find_measure(chosen) if chosen else measure_here(interaction))


def post_scoring(session: Session, server: Server, forecast: Forecast) -> Scoring:
    return scoring_for(forecast, measure_of(session, server.guild_id, server.channel_id, None, None))


def measure_here(interaction: Interaction) -> Measure:
    database, guild_id, channel = interaction.client.database, interaction.guild_id, interaction.channel
    if guild_id is None:
        return DRAFTKINGS
    parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
    place = (guild_id, parent_id or interaction.channel_id)

    def read(session: Session) -> Measure:
        server = read_server(session, guild_id)
        measure = measure_of(session, guild_id, interaction.channel_id, parent_id, interaction.user.id)
        database.last_measures.put(place, None if measure == scoring_of(server) else measure)
        return measure

    try:
        return database.read_promptly(read)
    except NotReadyError:
        # Projections need no database, so they go on when it is down. The reply names the scoring it used.
        server = database.last_known.get(guild_id)
        return database.last_measures.get(place) or (scoring_of(server) if server else DRAFTKINGS)
