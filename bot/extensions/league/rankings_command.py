"""/rankings."""

from typing import Literal

from discord import app_commands
from discord.app_commands import Range
from discord.ext.commands import Cog

from bot.chat.embeds import Reply
from bot.chat.pages import paged
from bot.chat.replies import Interaction
from bot.extensions.league.asking import advise
from bot.extensions.league.leagues import Leagues
from bot.extensions.league.membership import Membership
from bot.extensions.league.rankings_cards import rankings_cards
from engine.advice.league.player_rankings import Horizon, rank_players
from engine.advice.valuation.league_forecast import LeagueForecast
from engine.domain.typed_rules import parse_punts
from engine.forecast.current import Forecast


class RankingsCommand(Cog):
    def __init__(self, leagues: Leagues) -> None:
        self.leagues = leagues

    @app_commands.command(description="The best players in this league's scoring, by value over replacement")
    @app_commands.describe(
        position="Only players who can play there",
        free_agents="Only players on no roster",
        by="This week, the rest of the season (the default), or with later seasons too",
        punt="Categories to leave out, like FT% TO, or mine for your punts. Only you see the answer",
    )
    @app_commands.guild_only()
    async def rankings(
        self,
        interaction: Interaction,
        position: Literal["PG", "SG", "SF", "PF", "C", "G", "F"] | None = None,
        free_agents: bool = False,
        by: Literal["week", "season", "dynasty"] = "season",
        punt: Range[str, 1, 100] | None = None,
    ) -> None:
        def pages(membership: Membership, forecast: Forecast) -> Reply:
            league = LeagueForecast(forecast, membership.league, membership.preferences.back_on)
            punts: list[str] = []
            if punt:
                mine = punt.strip().lower() == "mine"
                punts = membership.punts if mine else parse_punts(punt, league.rules.categories)
            rankings = rank_players(league, Horizon(by), punts, position, free_only=free_agents)
            return paged(rankings_cards(rankings, league, free_only=free_agents), interaction.user.id)

        # Even the order would tell rivals what he punts.
        await advise(interaction, self.leagues, pages, private=punt is not None)
