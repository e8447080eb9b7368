"""/matchup."""

from dataclasses import replace

from discord import app_commands
from discord.app_commands import Range
from discord.ext.commands import Cog

from bot.cards.card import Card
from bot.chat.options import cooldown
from bot.chat.replies import Interaction
from bot.extensions.league import cards
from bot.extensions.league.advice_commands import answer_from_valuation
from bot.extensions.league.leagues import Leagues
from bot.extensions.league.membership import Membership
from bot.extensions.league.options import FantasyTeamName
from engine.advice.league.matchup import forecast_matchup, this_weeks_sides
from engine.advice.league.valuation import Valuation
from engine.core.errors import InputError
from engine.forecast.rest_of_season import share_left

Score = Range[float, -1000, 100_000]


class MatchupCommand(Cog):
    def __init__(self, leagues: Leagues) -> None:
        self.leagues = leagues

    @app_commands.command(description="Your chance to win this week")
    @app_commands.describe(
        opponent="By default, this week's",
        my_score="Your points so far, if the league is not linked",
        their_score="Theirs",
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
        def card(membership: Membership, values: Valuation) -> Card:
            ours, theirs = this_weeks_sides(
                membership.league, membership.team(), membership.team(opponent) if opponent else None
            )
            if typed := (my_score, their_score) != (None, None):
                if my_score is None or their_score is None or values.categories or values.rules.one_game_a_week:
                    raise InputError("Give both scores or neither, and only in a points league that counts every game.")
                ours, theirs = replace(ours, points=my_score), replace(theirs, points=their_score)
            if known := typed or bool(membership.league.period.matchups):
                values = Valuation(values.forecast, membership.league, membership.punts, share_left(values.forecast))
            return cards.matchup_card(
                forecast_matchup(values, ours, theirs), values, score_known=known or values.rules.one_game_a_week
            )

        await answer_from_valuation(self.leagues, interaction, card)
