"""/scores. All that its buttons and menu need is in their ids, so they outlive a restart."""

import re
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

import discord
from discord import app_commands
from discord.ext.commands import Cog

from bot.cards.card import Card
from bot.chat.embeds import Reply
from bot.chat.errors import report
from bot.chat.guards import RateLimit
from bot.chat.options import MOST_CHOICES, TeamName
from bot.chat.replies import Interaction, redraw, reply, work_for
from bot.extensions.league.league_here import Here, league_here
from bot.extensions.league.leagues import Leagues
from bot.extensions.league.scores_cards import (
    best_lines_card,
    box_card,
    feed_notes,
    game_status,
    matchup_text,
    scores_card,
)
from bot.extensions.players.chosen_scoring import MEASURE_CHOICES
from engine.advice.best_lines import Span, best_lines
from engine.advice.scores import GameScore, box_score, latest_game, scores_tonight
from engine.advice.valuation.category_value import find_measure, scoring_for
from engine.domain.news import Phase
from engine.domain.teams import Team, find_team
from engine.forecast.current import Forecast

ALL_GAMES = "all"
# For the command and its buttons together.
RATE_LIMIT = RateLimit("scores", 30, 60)
_SPAN_LABELS = {Span.TONIGHT: "Tonight", Span.YESTERDAY: "Yesterday", Span.WEEK: "Week"}


@dataclass(frozen=True)
class _Page:
    # ALL_GAMES, a Span, or a game's id.
    shows: str
    # Empty for the league's or the server's.
    scoring: str


class ScoresCommand(Cog):
    def __init__(self, leagues: Leagues) -> None:
        self.leagues = leagues

    @app_commands.command(description="Tonight's scores and chances, box scores and the best lines")
    @app_commands.describe(
        team="Show this team's box score: tonight's, or else its last",
        scoring="By default, your league's or this server's",
    )
    @app_commands.choices(scoring=MEASURE_CHOICES)
    async def scores(self, interaction: Interaction, team: TeamName | None = None, scoring: str | None = None) -> None:
        shows = ALL_GAMES
        if team:
            find = partial(_latest_game, interaction, find_team(team))
            shows = str(await work_for(interaction, find, private=False))
        await self.show(interaction, _Page(shows, scoring or ""), in_place=False)

    async def show(self, interaction: Interaction, page: _Page, *, in_place: bool) -> None:
        RATE_LIMIT.spend(interaction)
        bot, here = interaction.client, Here()
        if page.shows != ALL_GAMES:
            here = await league_here(interaction, self.leagues, private=False, in_place=in_place)

        def poll() -> tuple[Forecast, list[str]]:
            games = [
                game
                for game in bot.forecasts.forecast().news.games
                if page.shows in (ALL_GAMES, Span.TONIGHT, Span.WEEK, str(game.game_id))
            ]
            forecast = bot.forecasts.live(game.home_id for game in games)
            trouble = bot.forecasts.trouble(game.game_id for game in games)
            return forecast, feed_notes(bot.context.live, trouble or forecast.news.trouble)

        forecast, notes = await work_for(interaction, poll, private=False, queue=bot.slow_work, in_place=in_place)

        def make() -> Reply:
            tonight = scores_tonight(forecast)
            if page.shows == ALL_GAMES:
                card = scores_card(tonight, notes)
            else:
                card = _lines_card(interaction, forecast, page, here, [*notes, *filter(None, [here.note])])
            begun = [game for game in tonight.games if game.tip <= forecast.now and game.phase != Phase.POSTPONED]
            best = Span.TONIGHT if begun else Span.YESTERDAY
            return Reply(card, partial(_view, page, begun or tonight.last_night, best))

        await (redraw if in_place else reply)(interaction, make)


def _latest_game(interaction: Interaction, team: Team) -> int:
    return latest_game(interaction.client.forecasts.forecast(), team)


def _lines_card(interaction: Interaction, forecast: Forecast, page: _Page, here: Here, notes: list[str]) -> Card:
    scoring = scoring_for(forecast, find_measure(page.scoring) if page.scoring else here.measure(interaction))
    if page.shows.isdecimal():
        return box_card(box_score(forecast, int(page.shows), scoring, here.league), notes)
    span = Span(page.shows)
    return best_lines_card(best_lines(forecast, scoring, *span.days(forecast.now), here.league), span, notes)


def _view(page: _Page, games: list[GameScore], best: Span) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    others: dict[str, str] = {} if page.shows == ALL_GAMES else {ALL_GAMES: "All games"}
    if page.shows in _SPAN_LABELS:
        others |= {span: label for span, label in _SPAN_LABELS.items() if span != page.shows}
    else:
        others[best] = "Best lines"
    view.add_item(ScoresButton(page, "Refresh", discord.ButtonStyle.primary))
    for shows, label in others.items():
        view.add_item(ScoresButton(_Page(shows, page.scoring), label, discord.ButtonStyle.secondary))
    options = [
        discord.SelectOption(label=matchup_text(game), value=str(game.game_id), description=game_status(game))
        for game in games[:MOST_CHOICES]
    ]
    if options:
        view.add_item(GameMenu(page.scoring, options))
    # Clicks are dispatched by custom id, so a view left running would only leak memory.
    view.stop()
    return view


async def _turn_to(interaction: discord.Interaction[Any], page: _Page) -> None:
    """Reports errors, which discord.py only logs for items like these."""
    try:
        await interaction.client.get_cog(ScoresCommand.__name__).show(interaction, page, in_place=True)
    except Exception as error:
        await report(interaction, error)


class ScoresButton(discord.ui.DynamicItem[discord.ui.Button[Any]], template=r"scores:(\w+):(\w*)"):
    def __init__(self, page: _Page, label: str, style: discord.ButtonStyle) -> None:
        super().__init__(discord.ui.Button(label=label, style=style, custom_id=f"scores:{page.shows}:{page.scoring}"))
        self.page = page

    @classmethod
    async def from_custom_id(cls, interaction: discord.Interaction[Any], item: Any, match: re.Match[str], /) -> Self:
        return cls(_Page(match[1], match[2]), item.label, item.style)

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        await _turn_to(interaction, self.page)


class GameMenu(discord.ui.DynamicItem[discord.ui.Select[Any]], template=r"box-scores:(\w*)"):
    def __init__(self, scoring: str, options: list[discord.SelectOption]) -> None:
        super().__init__(discord.ui.Select(placeholder="Box score", options=options, custom_id=f"box-scores:{scoring}"))
        self.scoring = scoring

    @classmethod
    async def from_custom_id(cls, interaction: discord.Interaction[Any], item: Any, match: re.Match[str], /) -> Self:
        return cls(match[1], item.options)

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        await _turn_to(interaction, _Page(self.item.values[0], self.scoring))
