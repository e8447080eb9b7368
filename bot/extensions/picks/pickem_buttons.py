"""The buttons under the daily post. All they need is in their ids and the database, so they outlive a restart."""

import re
from collections.abc import Sequence
from datetime import date
from functools import partial
from typing import Any, Protocol, Self

import discord

from bot.cards.card import Card
from bot.chat.embeds import Reply
from bot.chat.errors import report
from bot.chat.replies import Interaction, reply
from bot.extensions.picks.pickem import pick_winner, posted_games
from engine.domain.teams import team_code

# A message holds five rows of five buttons: two games a row.
GAMES_PER_ROW, ROWS = 2, 5


class PickableGame(Protocol):
    @property
    def game_id(self) -> int: ...
    @property
    def home_id(self) -> int: ...
    @property
    def away_id(self) -> int: ...


def pickem_view(day: date, games: Sequence[PickableGame], first: int = 0) -> discord.ui.View:
    """When the games do not all fit, the last row is a button that shows the rest."""
    view, games = discord.ui.View(timeout=None), games[first:]
    shown = games if len(games) <= GAMES_PER_ROW * ROWS else games[: GAMES_PER_ROW * (ROWS - 1)]
    for number, game in enumerate(shown):
        # Neighbouring games differ in colour, so that each pair reads as one.
        style = discord.ButtonStyle.primary if number % 2 == 0 else discord.ButtonStyle.secondary
        for team_id in (game.away_id, game.home_id):
            view.add_item(PickButton(day, game.game_id, team_id, style, number // GAMES_PER_ROW))
    if len(shown) < len(games):
        view.add_item(MoreGamesButton(day, first + len(shown), f"{len(games) - len(shown)} more games"))
    # Clicks are dispatched by custom id, so a view left running would only leak memory.
    view.stop()
    return view


class _Button:
    """Answers privately, and reports errors, which discord.py only logs for buttons like these."""

    def respond(self, interaction: Interaction) -> Card | Reply:
        raise NotImplementedError

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        try:
            await reply(
                interaction, partial(self.respond, interaction), private=True, queue=interaction.client.database_work
            )
        except Exception as error:
            await report(interaction, error)


class PickButton(_Button, discord.ui.DynamicItem[discord.ui.Button[Any]], template=r"pick:([\d-]+):(\d+):(\d+)"):
    def __init__(self, day: date, game_id: int, team_id: int, style: discord.ButtonStyle, row: int | None) -> None:
        custom_id = f"pick:{day}:{game_id}:{team_id}"
        super().__init__(discord.ui.Button(label=team_code(team_id), style=style, custom_id=custom_id), row=row)
        self.day, self.game_id, self.team_id = day, game_id, team_id

    @classmethod
    async def from_custom_id(cls, interaction: discord.Interaction[Any], item: Any, match: re.Match[str], /) -> Self:
        return cls(date.fromisoformat(match[1]), int(match[2]), int(match[3]), item.style, None)

    def respond(self, interaction: Interaction) -> Card:
        bot, member = interaction.client, interaction.user
        with bot.database.session() as session:
            games = posted_games(session, interaction.guild_id or 0, self.day)
            game = next((game for game in games if game.game_id == self.game_id), None)
            picked = pick_winner(
                session, game, self.team_id, member.id, member.display_name, bot.forecasts.current, bot.clock()
            )
        mine = ", ".join(team_code(picked[game.game_id]) for game in games if game.game_id in picked)
        lines = [f"Your picks, {len(picked)} of {len(games)}: {mine}"]
        return Card(f"You picked {team_code(self.team_id)}", lines, footer="You can change a pick until its tip-off.")


class MoreGamesButton(_Button, discord.ui.DynamicItem[discord.ui.Button[Any]], template=r"games:([\d-]+):(\d+)"):
    def __init__(self, day: date, first: int, label: str) -> None:
        super().__init__(discord.ui.Button(label=label, custom_id=f"games:{day}:{first}"), row=ROWS - 1)
        self.day, self.first = day, first

    @classmethod
    async def from_custom_id(cls, interaction: discord.Interaction[Any], item: Any, match: re.Match[str], /) -> Self:
        return cls(date.fromisoformat(match[1]), int(match[2]), item.label)

    def respond(self, interaction: Interaction) -> Reply:
        with interaction.client.database.session() as session:
            games = posted_games(session, interaction.guild_id or 0, self.day)
        return Reply(Card("The later games", ["Pick each winner."]), partial(pickem_view, self.day, games, self.first))
