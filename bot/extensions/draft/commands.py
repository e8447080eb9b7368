"""/draft."""

import random
from dataclasses import replace
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext.commands import GroupCog

from bot.cards.card import Card
from bot.chat.embeds import Reply
from bot.chat.options import MOST_CHOICES, PlayerName
from bot.chat.replies import Interaction
from bot.extensions.draft import changes
from bot.extensions.draft.board import Board
from bot.extensions.draft.forms import picks_form
from bot.extensions.draft.keeping import keeper_advice
from bot.extensions.draft.mock import Mock, mock_reply
from bot.extensions.draft.panel import from_seat, graded, noted, panel
from bot.extensions.draft.report_cards import keepers_card, sheet_card
from bot.extensions.draft.room import empty_room
from bot.extensions.draft.seats import Change, Seat, Seats
from bot.extensions.league.paste_forms import download_page
from engine.advice.draft.cheat_sheet import cheat_sheet
from engine.core.errors import InputError
from engine.domain.draft import DraftKind
from engine.domain.pasted_league import MOST_PLAYERS, MOST_TEAMS
from engine.forecast.current import Forecast
from engine.sources.uploads.sheets import as_text

# Discord's limit on a choice.
CHOICE_CHARACTERS = 100
_SLOT, _TEAMS, _KIND = "Your place in round 1", "How many teams draft", "Snake, linear or auction"
_KINDS = [Choice(name=kind.capitalize(), value=kind.value) for kind in DraftKind]


async def _suggest_last(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """Completes the name after the last comma, and keeps those before it."""
    forecast = interaction.client.forecasts.current
    before, _, last = typed.rpartition(",")
    suggested = forecast.players.suggest(last.strip(), MOST_CHOICES) if forecast else []
    labels = [forecast.players.label(player) for player in suggested if forecast and player.current]
    texts = [f"{before}, {label}" if before else label for label in labels]
    return [Choice(name=text, value=text) for text in texts if len(text) <= CHOICE_CHARACTERS]


@app_commands.guild_only()
class DraftCommands(GroupCog, name="draft", description="Advice for your draft, seen only by you"):
    def __init__(self, seats: Seats) -> None:
        self._seats = seats

    @app_commands.command(name="next", description="Whom to take now, or what to bid")
    @app_commands.describe(slot=f"{_SLOT}; needed once", player="In an auction, the player who is up")
    async def next_pick(
        self, interaction: Interaction, slot: Range[int, 1, MOST_TEAMS] | None = None, player: PlayerName | None = None
    ) -> None:
        change = partial(changes.set_up, slot=slot) if slot else None
        await from_seat(interaction, self._seats, partial(panel, self._seats, nominated=player), change)

    @app_commands.command(description="Tell me who was just picked")
    @app_commands.describe(
        players="One or more in order, with commas",
        price="In an auction, what he went for",
        mine="Whether the pick is yours; by default I go by whose turn it is",
    )
    @app_commands.autocomplete(players=_suggest_last)
    async def pick(
        self,
        interaction: Interaction,
        players: Range[str, 1, 1000],
        price: Range[int, 0, 9999] | None = None,
        mine: bool | None = None,
    ) -> None:
        await self._change(interaction, partial(changes.type_picks, typed=players, price=price, mine=mine))

    @app_commands.command(description="Paste the pick history, as often as you like")
    @app_commands.describe(file="The history as a text file; leave it out to get a form")
    async def paste(self, interaction: Interaction, file: discord.Attachment | None = None) -> None:
        if file:
            await self._read_attached(interaction, file)
        else:
            await interaction.response.send_modal(picks_form(self._change))

    @app_commands.command(description="Take back your last pick or paste")
    @app_commands.describe(everything="Empty your board, with its slot and settings")
    async def undo(self, interaction: Interaction, everything: bool = False) -> None:
        await self._change(interaction, partial(changes.undo, everything=everything))

    @app_commands.command(description="Set up your own board, where it differs from the league here")
    @app_commands.describe(
        slot=_SLOT,
        teams=_TEAMS,
        kind=_KIND,
        budget="Each team's dollars in an auction",
        scoring="A site's name, 9cat, 8cat, or weights like pts=1 reb=1.2",
        roster="Like PG SG SF PF C G F UTILx3 BNx3",
    )
    @app_commands.choices(kind=_KINDS)
    async def setup(
        self,
        interaction: Interaction,
        slot: Range[int, 1, MOST_TEAMS] | None = None,
        teams: Range[int, 2, MOST_TEAMS] | None = None,
        kind: str | None = None,
        budget: Range[int, MOST_PLAYERS, 9999] | None = None,
        scoring: Range[str, 1, 300] | None = None,
        roster: Range[str, 1, 200] | None = None,
    ) -> None:
        settings: dict[str, Any] = {"slot": slot, "teams": teams, "budget": budget, "scoring": scoring, "slots": roster}
        await self._change(interaction, partial(changes.set_up, kind=DraftKind(kind) if kind else None, **settings))

    @app_commands.command(description="Whom to keep, at what cost")
    @app_commands.describe(
        players="Each with a round or price, like Sengun R5, Maxey R3 or Sengun $12; by default your roster",
        most="How many you may keep",
    )
    async def keepers(
        self,
        interaction: Interaction,
        players: Range[str, 1, 1000] | None = None,
        most: Range[int, 1, MOST_PLAYERS] | None = None,
    ) -> None:
        def card(seat: Seat, forecast: Forecast) -> Card:
            keepers, room = keeper_advice(forecast, seat.room, seat.membership.own_team, players, most)
            return noted(keepers_card(keepers, room, forecast), seat)

        await from_seat(interaction, self._seats, card)

    @app_commands.command(description="Practise against simulated managers")
    @app_commands.describe(slot=f"{_SLOT}; by default your own, or a random one", teams=_TEAMS, kind=_KIND)
    @app_commands.choices(kind=_KINDS)
    async def mock(
        self,
        interaction: Interaction,
        slot: Range[int, 1, MOST_TEAMS] | None = None,
        teams: Range[int, 2, MOST_TEAMS] | None = None,
        kind: str | None = None,
    ) -> None:
        def start(seat: Seat, forecast: Forecast) -> Reply:
            real = seat.room
            size = teams or len(real.draft.order)
            if slot and slot > size:
                raise InputError(f"Slot {slot} is past the {size} teams. Give the number of teams too.")
            own = real.league.teams.index(real.own_team) + 1 if real.own_team and not teams else None
            place = slot or own or random.Random(interaction.id).randint(1, size)
            room = empty_room(real, forecast.nba, Board(place, teams=size, kind=DraftKind(kind) if kind else None))
            made = mock_reply(Mock(room, interaction.id % 2**32), forecast)
            return replace(made, card=noted(made.card, seat))

        await from_seat(interaction, self._seats, start)

    @app_commands.command(description="A cheat sheet in your scoring, as a spreadsheet")
    async def sheet(self, interaction: Interaction) -> None:
        def card(seat: Seat, forecast: Forecast) -> Card:
            room = seat.room
            return noted(sheet_card(cheat_sheet(forecast, room.league, room.preferences), room, forecast), seat)

        await from_seat(interaction, self._seats, card)

    @app_commands.command(description="How each team drafted")
    async def grades(self, interaction: Interaction) -> None:
        await from_seat(interaction, self._seats, graded)

    def message_menu(self) -> app_commands.ContextMenu:
        @app_commands.context_menu(name="Read as draft picks")
        @app_commands.guild_only()
        async def read_message(interaction: Interaction, message: discord.Message) -> None:
            if message.attachments:
                await self._read_attached(interaction, message.attachments[0])
            else:
                await self._change(interaction, partial(changes.paste_picks, text=message.content))

        return read_message

    async def _read_attached(self, interaction: Interaction, file: discord.Attachment) -> None:
        page = await download_page(interaction, file)
        await self._change(
            interaction, lambda seat, forecast: changes.paste_picks(seat, forecast, as_text(page, "That file"))
        )

    async def _change(self, interaction: Interaction, change: Change) -> None:
        await from_seat(interaction, self._seats, partial(panel, self._seats), change)
