"""The channel's league, for commands that use one if there is one and it can be read."""

from dataclasses import dataclass

from bot.app.state.leagues import link_at, links_of
from bot.chat.options import place_of
from bot.chat.replies import Interaction, work_for
from bot.extensions.league.leagues import Leagues
from bot.extensions.players.chosen_scoring import measure_here
from engine.advice.league.player_profile import measure_of_league
from engine.advice.valuation.category_value import Measure
from engine.core.errors import SixthManError
from engine.domain.league import FantasyTeam, League


@dataclass(frozen=True)
class Here:
    league: League | None = None
    own_team: FantasyTeam | None = None
    # For the footer, when the league is missing or old.
    note: str = ""

    def measure(self, interaction: Interaction) -> Measure:
        return measure_of_league(self.league) if self.league else measure_here(interaction)


async def league_here(interaction: Interaction, leagues: Leagues, *, private: bool, in_place: bool = False) -> Here:
    if interaction.guild_id is None:
        return Here()
    bot, place = interaction.client, place_of(interaction)

    def has_league() -> bool:
        return bot.database.read_promptly(
            lambda session: link_at(session, links_of(session, place.guild_id), place) is not None
        )

    def read() -> Here:
        membership = leagues.membership(place, bot.forecasts.forecast())
        note = "Rosters may be old: the league's host is not answering" if membership.league.trouble else ""
        return Here(membership.league, membership.own_team, note)

    try:
        if not await work_for(interaction, has_league, private=private, in_place=in_place):
            return Here()
        return await work_for(interaction, read, private=private, in_place=in_place, queue=bot.host_work)
    except SixthManError:
        return Here(note="I cannot read this server's league now")
