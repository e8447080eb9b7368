"""/predict, /compare and /similar."""

from typing import Literal

from discord import app_commands
from discord.ext.commands import Cog

from bot.cards.card import Card
from bot.chat.options import PlayerName
from bot.chat.replies import Interaction, answer
from bot.extensions.players.chosen_scoring import MEASURE_CHOICES, command_scoring
from bot.extensions.players.projection_cards import comparison_card, prediction_card
from bot.extensions.players.similar_cards import similar_card
from bot.extensions.players.total_cards import total_card
from engine.advice import players
from engine.advice.player_totals import When, predict_total
from engine.advice.props import HIGHEST_LINE, PROP_STATS
from engine.advice.similar import similar_players
from engine.forecast.current import Forecast

_PERIODS = {When.GAME: "next game", When.WEEK: "this week", When.SEASON: "rest of the season"}


class PlayerCommands(Cog):
    @app_commands.command(description="Project a player's next game, his week or the rest of his season")
    @app_commands.describe(
        player="A name or nickname",
        when="By default, his next game",
        scoring="By default, your league's or this server's",
        without="What if this teammate sits?",
        stat="With a line: the chance that he goes over it",
        line="Such as 24.5",
        model="Also show what the published models say",
    )
    @app_commands.choices(
        when=[app_commands.Choice(name=name, value=when.value) for when, name in _PERIODS.items()],
        scoring=MEASURE_CHOICES,
        stat=[app_commands.Choice(name=stat, value=stat) for stat in PROP_STATS],
    )
    async def predict(
        self,
        interaction: Interaction,
        player: PlayerName,
        when: str = When.GAME.value,
        scoring: str | None = None,
        without: PlayerName | None = None,
        stat: str | None = None,
        line: app_commands.Range[float, 0, HIGHEST_LINE] | None = None,
        model: Literal["all", "baseline", "linear", "xgboost", "network"] | None = None,
    ) -> None:
        def card(forecast: Forecast) -> Card:
            system = command_scoring(interaction, forecast, scoring)
            if when != When.GAME:
                return total_card(
                    predict_total(
                        forecast, player, system, When(when), without=without, stat=stat, line=line, model=model
                    )
                )
            prediction = players.predict(forecast, player, system, without=without, stat=stat, line=line, model=model)
            return prediction_card(prediction)

        await answer(interaction, card)

    @app_commands.command(description="The chance that each of two to four players scores most")
    @app_commands.describe(
        first="A player",
        second="Another",
        third="Another",
        fourth="Another",
        scoring="By default, your league's or this server's",
    )
    @app_commands.choices(scoring=MEASURE_CHOICES)
    async def compare(
        self,
        interaction: Interaction,
        first: PlayerName,
        second: PlayerName,
        third: PlayerName | None = None,
        fourth: PlayerName | None = None,
        scoring: str | None = None,
    ) -> None:
        def card(forecast: Forecast) -> Card:
            names = [name for name in (first, second, third, fourth) if name]
            system = command_scoring(interaction, forecast, scoring)
            return comparison_card(players.compare(forecast, names, system))

        await answer(interaction, card)

    @app_commands.command(description="The players most like one player, and what they did next")
    @app_commands.describe(
        player="A name or nickname",
        season="His season, by the year it ends; by default his latest, or his best if retired",
        all_seasons="Search every season, adjusted for era",
        same_age="Only players of his age",
    )
    async def similar(
        self,
        interaction: Interaction,
        player: PlayerName,
        season: app_commands.Range[int, 1990, 2100] | None = None,
        all_seasons: bool = False,
        same_age: bool = False,
    ) -> None:
        def card(forecast: Forecast) -> Card:
            return similar_card(similar_players(forecast, player, season, all_seasons=all_seasons, same_age=same_age))

        await answer(interaction, card)
