"""/player and /injuries, which use the channel's league if there is one and it can be read."""

from discord import app_commands
from discord.ext.commands import Cog

from bot.cards.card import Card
from bot.chat.embeds import Reply
from bot.chat.options import PlayerName, TeamName
from bot.chat.pages import paged
from bot.chat.replies import Interaction, answer
from bot.extensions.league.injuries_cards import injuries_cards
from bot.extensions.league.league_here import Here, league_here
from bot.extensions.league.leagues import Leagues
from bot.extensions.league.profile_card import profile_card
from bot.extensions.players.chosen_scoring import MEASURE_CHOICES
from engine.advice.league.injury_report import injury_report
from engine.advice.league.player_profile import player_profile
from engine.advice.players import find_rostered
from engine.advice.valuation.category_value import find_measure
from engine.core.errors import InputError
from engine.domain.teams import find_team
from engine.forecast.current import Forecast


class LookupCommands(Cog):
    def __init__(self, leagues: Leagues) -> None:
        self.leagues = leagues

    @app_commands.command(description="A player's game log, trend, injury, schedule and rank, and who holds him")
    @app_commands.describe(player="A name or nickname", scoring="By default, your league's or this server's")
    @app_commands.choices(scoring=MEASURE_CHOICES)
    async def player(self, interaction: Interaction, player: PlayerName, scoring: str | None = None) -> None:
        here = await league_here(interaction, self.leagues, private=False)

        def card(forecast: Forecast) -> Card:
            measure = find_measure(scoring) if scoring else here.measure(interaction)
            found = find_rostered(forecast, player)
            forecast = interaction.client.forecasts.live([found.team_id])
            return profile_card(player_profile(forecast, found, measure, here.league), here.note)

        await answer(interaction, card, queue=interaction.client.slow_work)

    @app_commands.command(description="Who is hurt, when he is likely back, and who gains minutes")
    @app_commands.describe(team="An NBA team; by default, your fantasy team", everyone="The whole NBA")
    async def injuries(self, interaction: Interaction, team: TeamName | None = None, everyone: bool = False) -> None:
        if team and everyone:
            raise InputError("Choose a team or everyone, not both.")
        nba_team = find_team(team) if team else None
        here = await league_here(interaction, self.leagues, private=True)

        def pages(forecast: Forecast) -> Reply:
            of = None if everyone else nba_team or here.own_team
            report = injury_report(forecast, here.measure(interaction), here.league, of)
            return paged(injuries_cards(report, here.note), interaction.user.id)

        # In a league, who gains minutes would tell rivals whom to add.
        await answer(interaction, pages, private=here != Here())
