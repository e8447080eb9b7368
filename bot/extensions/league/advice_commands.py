"""/week, /start, /matchup, /waivers, /trade and /rankings."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from discord import app_commands
from discord.app_commands import Range
from discord.ext.commands import Cog

from bot.cards.card import Card
from bot.chat.embeds import Reply
from bot.chat.options import cooldown
from bot.chat.replies import Interaction
from bot.extensions.league import cards
from bot.extensions.league.asking import advise
from bot.extensions.league.leagues import Leagues
from bot.extensions.league.membership import Membership
from bot.extensions.league.options import FantasyTeamName
from bot.extensions.league.taken_buttons import with_taken_buttons
from engine.advice.league.matchup import forecast_matchup, this_weeks_sides
from engine.advice.league.moves import best_pickups, weigh_trade
from engine.advice.league.rankings import rank_players
from engine.advice.league.valuation import Valuation
from engine.advice.league.week import best_start, team_week
from engine.core.errors import InputError
from engine.domain.names import split_names
from engine.forecast.current import Forecast
from engine.forecast.rest_of_season import share_left

RANKED = 20
Score = Range[float, -1000, 100_000]


class AdviceCommands(Cog):
    def __init__(self, leagues: Leagues) -> None:
        self.leagues = leagues

    @app_commands.command(description="Your players' games left this week, and their projected totals")
    @app_commands.describe(team="By default, yours")
    @app_commands.guild_only()
    async def week(self, interaction: Interaction, team: FantasyTeamName | None = None) -> None:
        await self._answer(
            interaction, lambda membership, values: cards.week_card(team_week(values, membership.team(team)), values)
        )

    @app_commands.command(description="Today's best lineup for your slots, and what to change")
    @app_commands.describe(team="By default, yours")
    @app_commands.guild_only()
    async def start(self, interaction: Interaction, team: FantasyTeamName | None = None) -> None:
        await self._answer(
            interaction,
            lambda membership, values: cards.start_card(best_start(values, membership.team(team)), values),
            private=True,
        )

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

        await self._answer(interaction, card)

    @app_commands.command(description="The free agents who add most to your week, and whom to drop")
    @app_commands.guild_only()
    @cooldown(uses=10, seconds=60)
    async def waivers(self, interaction: Interaction) -> None:
        def card(membership: Membership, forecast: Forecast) -> Reply:
            values, team = Valuation(forecast, membership.league, membership.punts), membership.team()
            pickups = best_pickups(values, team)
            players = [(one.athlete_id, one.player) for one in pickups]
            shown = cards.waivers_card(pickups, team.name, values)
            return with_taken_buttons(shown, self.leagues, membership, players, card)

        await advise(interaction, self.leagues, card, private=True)

    @app_commands.command(description="What a trade does to both teams for the rest of the season")
    @app_commands.describe(give="Your players, with commas between", get="Theirs")
    @app_commands.guild_only()
    @cooldown(uses=10, seconds=60)
    async def trade(self, interaction: Interaction, give: Range[str, 1, 300], get: Range[str, 1, 300]) -> None:
        def card(membership: Membership, values: Valuation) -> Card:
            return cards.trade_card(weigh_trade(values, membership.team(), split_names(give), split_names(get)), values)

        await self._answer(interaction, card, private=True)

    @app_commands.command(description="The best players for the rest of the season, in this league's scoring")
    @app_commands.describe(free_agents="Only players on no roster")
    @app_commands.guild_only()
    async def rankings(
        self,
        interaction: Interaction,
        position: Literal["PG", "SG", "SF", "PF", "C", "G", "F"] | None = None,
        free_agents: bool = False,
    ) -> None:
        def card(membership: Membership, values: Valuation) -> Card:
            ranked = rank_players(values, RANKED, position, free_only=free_agents)
            return cards.rankings_card(ranked, values, show_owners=membership.hosted and not free_agents)

        await self._answer(interaction, card)

    async def _answer(
        self, interaction: Interaction, card: Callable[[Membership, Valuation], Card], *, private: bool = False
    ) -> None:
        """Advice that another manager could use is private."""

        def from_league(membership: Membership, forecast: Forecast) -> Card:
            return card(membership, Valuation(forecast, membership.league, membership.punts))

        await advise(interaction, self.leagues, from_league, private=private)
