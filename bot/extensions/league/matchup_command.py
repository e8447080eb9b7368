"""/matchup and /standings. Both are public, so neither uses a member's own punts or return dates."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext.commands import Cog

from bot.cards.card import Card
from bot.chat.options import cooldown
from bot.chat.replies import Interaction
from bot.extensions.league.asking import advise
from bot.extensions.league.leagues import Leagues
from bot.extensions.league.matchup_cards import matchup_card
from bot.extensions.league.membership import Membership
from bot.extensions.league.options import FantasyTeamName
from bot.extensions.league.standings_cards import standings_card
from engine.advice.league.matchup import forecast_matchup, league_for_matchup
from engine.advice.league.standings import league_standings
from engine.advice.valuation.league_forecast import LeagueForecast
from engine.forecast.current import Forecast

Score = Range[float, -1000, 100_000]


class MatchupCommand(Cog):
    def __init__(self, leagues: Leagues) -> None:
        self.leagues = leagues

    @app_commands.command(description="Your chance to win this week, and what it turns on")
    @app_commands.describe(
        opponent="By default, this week's",
        my_score="Your points so far, if the league is not linked",
        their_score="Your opponent's points so far",
    )
    @app_commands.guild_only()
    @cooldown(uses=10, seconds=60)
    async def matchup(
        self,
        interaction: Interaction,
        opponent: FantasyTeamName | None = None,
        my_score: Score | None = None,
        their_score: Score | None = None,
    ) -> None:
        def card(membership: Membership, forecast: Forecast) -> Card:
            team, rival = membership.team(), membership.team(opponent) if opponent else None
            league = league_for_matchup(forecast, membership.league, team, rival, (my_score, their_score))
            return matchup_card(forecast_matchup(league, team), league)

        await advise(interaction, self.leagues, card)

    @app_commands.command(description="The table, with every team's playoff and title odds")
    @app_commands.guild_only()
    @cooldown(uses=10, seconds=60)
    async def standings(self, interaction: Interaction) -> None:
        def card(membership: Membership, forecast: Forecast) -> Card:
            league, own = LeagueForecast(forecast, membership.league), membership.own_team
            return standings_card(league_standings(league), league, own.key if own else None)

        await advise(interaction, self.leagues, card)
