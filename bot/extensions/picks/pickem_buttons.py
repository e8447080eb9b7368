"""Pick'em: one private card, edited in place. Its buttons' ids and the database hold all that it needs."""

import re
from collections.abc import Mapping, Sequence
from datetime import date
from functools import partial
from typing import Any, Self

import discord

from bot.app.state.schema import PostedGame
from bot.cards.card import Card
from bot.cards.words import day_name, moment, percent
from bot.chat.embeds import Reply
from bot.chat.errors import report
from bot.chat.replies import Interaction, redraw, reply
from bot.extensions.picks.pickem import member_picks, pick_winner, posted_games, why_closed
from engine.core.errors import InputError
from engine.domain.teams import team_nickname

# A message holds five rows: a game on each, and one to turn the page.
GAMES_PER_PAGE = 4


class PrivateButton:
    """Answers privately, in place if its message is private. It reports errors, which discord.py would only log."""

    def respond(self, interaction: Interaction) -> Card | Reply:
        raise NotImplementedError

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        make, queue = partial(self.respond, interaction), interaction.client.database_work
        try:
            if interaction.message and interaction.message.flags.ephemeral:
                await redraw(interaction, make, queue=queue)
            else:
                await reply(interaction, make, private=True, queue=queue)
        except Exception as error:
            await report(interaction, error)


class PickButton(PrivateButton, discord.ui.DynamicItem[discord.ui.Button[Any]], template=r"pick:([\d-]+):(\d+):(\d+)"):
    def __init__(self, day: date, game_id: int, team_id: int, **look: Any) -> None:
        super().__init__(discord.ui.Button(custom_id=f"pick:{day}:{game_id}:{team_id}", **look))
        self.day, self.game_id, self.team_id = day, game_id, team_id

    @classmethod
    async def from_custom_id(cls, interaction: discord.Interaction[Any], item: Any, match: re.Match[str], /) -> Self:
        return cls(date.fromisoformat(match[1]), int(match[2]), int(match[3]))

    def respond(self, interaction: Interaction) -> Reply:
        bot, member, refusal = interaction.client, interaction.user, None
        with bot.database.session() as session:
            games = posted_games(session, interaction.guild_id or 0, self.day)
            game = next((game for game in games if game.game_id == self.game_id), None)
            try:
                pick_winner(
                    session, game, self.team_id, member.id, member.display_name, bot.forecasts.current, bot.clock()
                )
            except InputError as error:
                refusal = str(error)
        return _page(interaction, self.day, games.index(game) if game else 0, refusal)


class GamesButton(PrivateButton, discord.ui.DynamicItem[discord.ui.Button[Any]], template=r"games:([\d-]+):(\d+)"):
    """Shows the page that has the day's game with this number."""

    def __init__(self, day: date, number: int, label: str, row: int | None = None) -> None:
        button: discord.ui.Button[Any] = discord.ui.Button(
            label=label, style=discord.ButtonStyle.primary, custom_id=f"games:{day}:{number}"
        )
        super().__init__(button, row=row)
        self.day, self.number = day, number

    @classmethod
    async def from_custom_id(cls, interaction: discord.Interaction[Any], item: Any, match: re.Match[str], /) -> Self:
        return cls(date.fromisoformat(match[1]), int(match[2]), item.label)

    def respond(self, interaction: Interaction) -> Reply:
        return _page(interaction, self.day, self.number)


def _page(interaction: Interaction, day: date, number: int, refusal: str | None = None) -> Reply:
    bot, guild_id, first = interaction.client, interaction.guild_id or 0, number - number % GAMES_PER_PAGE
    with bot.database.session() as session:
        games, picked = posted_games(session, guild_id, day), member_picks(session, guild_id, day, interaction.user.id)
    if not games:
        raise InputError("No games are open for picks here on that day.")
    shown = games[first : first + GAMES_PER_PAGE]
    closed = {game.game_id for game in shown if why_closed(game, bot.forecasts.current, bot.clock())}
    lines = [f"**{refusal}**" if refusal else "Tap each winner."]
    for game in shown:
        favourite = team_nickname(game.home_id if game.home_chance >= 0.5 else game.away_id)
        when = "closed" if game.game_id in closed else moment(game.tip, "t")
        lines.append(f"**{team_nickname(game.away_id)} at {team_nickname(game.home_id)}** · {when}")
        lines.append(f"↳ I say {favourite}, {percent(max(game.home_chance, 1 - game.home_chance))}")
    title = f"Pick'em, {day_name(day, day)}: {len(picked)} of {len(games)} picked"
    card = Card(title, lines, footer="You can change a pick until its tip-off.")
    return Reply(card, partial(_view, day, games, first, picked, closed))


def _view(
    day: date, games: Sequence[PostedGame], first: int, picked: Mapping[int, int], closed: set[int]
) -> discord.ui.View:
    view, following = discord.ui.View(timeout=None), first + GAMES_PER_PAGE
    for row, game in enumerate(games[first:following]):
        for team_id in (game.away_id, game.home_id):
            chosen = picked.get(game.game_id) == team_id
            label = "✓ " * chosen + team_nickname(team_id)
            style = discord.ButtonStyle.success if chosen else discord.ButtonStyle.secondary
            view.add_item(
                PickButton(
                    day, game.game_id, team_id, label=label, style=style, row=row, disabled=game.game_id in closed
                )
            )
    if first:
        view.add_item(GamesButton(day, first - GAMES_PER_PAGE, "Earlier games", GAMES_PER_PAGE))
    if following < len(games):
        view.add_item(GamesButton(day, following, f"Later games ({len(games) - following})", GAMES_PER_PAGE))
    # Clicks are dispatched by custom id, so a view left running would only leak memory.
    view.stop()
    return view
