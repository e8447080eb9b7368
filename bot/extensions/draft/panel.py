"""The message that a member keeps open during a draft, with its buttons."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import discord
from discord import SelectOption

from bot.app.state.leagues import Place
from bot.cards.card import Card, Tone
from bot.cards.words import counted, moment, plain
from bot.chat.embeds import Reply
from bot.chat.guards import RateLimit, require_admin
from bot.chat.options import MOST_CHOICES
from bot.chat.replies import Interaction, ask_when_ambiguous, redraw, reply, work_for
from bot.chat.views import GuardedView
from bot.extensions.draft import changes
from bot.extensions.draft.adopting import adopt_rosters
from bot.extensions.draft.advice import next_advice, players_in
from bot.extensions.draft.cards import SHOWN, finished_card, footer
from bot.extensions.draft.forms import picks_form, price_form
from bot.extensions.draft.report_cards import grades_card
from bot.extensions.draft.room import Room, is_named
from bot.extensions.draft.seats import Change, Seat, Seats
from bot.extensions.league.asking import in_league
from engine.advice.draft.answers import Draftee
from engine.advice.draft.grades import draft_grades
from engine.forecast.current import Forecast

USES = RateLimit("draft", uses=60, seconds=60)

Make = Callable[[Seat, Forecast], Card | Reply]


async def from_seat(
    interaction: Interaction,
    seats: Seats,
    make: Make,
    change: Change | None = None,
    *,
    in_place_of: Place | None = None,
) -> None:
    """Answers privately. With `in_place_of`, the answer is for that league and replaces the message that was used."""
    USES.spend(interaction)

    async def ask(first: Interaction, place: Place) -> None:
        async def attempt(asker: Interaction, choices: Mapping[str, str]) -> None:
            bot, redrawn = asker.client, in_place_of is not None and asker is interaction

            def read() -> tuple[Seat, Forecast]:
                forecast = replace(bot.forecasts.forecast(), choices=choices)
                return seats.seat(place, forecast, change), forecast

            # Many threads may wait on hosts, but only a few may compute, or the event loop would starve.
            seat, forecast = await work_for(asker, read, private=True, queue=bot.host_work, in_place=redrawn)
            made = partial(make, seat, forecast)
            await (redraw(asker, made) if redrawn else reply(asker, made, private=True))

        await ask_when_ambiguous(first, attempt)

    await (ask(interaction, in_place_of) if in_place_of else in_league(interaction, ask))


def panel(seats: Seats, seat: Seat, forecast: Forecast, nominated: str | None = None) -> Reply:
    room, players = seat.room, list[Draftee]()
    if room.done:
        card = finished_card(room, forecast)
    elif room.own_team is None:
        question = "Which team is yours?" if room.auction else "Where do you pick in round 1?"
        card = Card(question, ["Choose below. I ask only once."], footer=footer(room, forecast))
    else:
        advice, card = next_advice(forecast, room, nominated)
        players = players_in(advice)
    return Reply(noted(card, seat, [*seat.notices, *_state(seat, room)]), partial(_Buttons, seats, seat, room, players))


def noted(card: Card, seat: Seat, notes: Sequence[str] = ()) -> Card:
    """With `notes`, and a word on any rules that are only assumed."""
    if not (seat.in_league or seat.board.scoring):
        notes = [*notes, "No league is set up here, so I use default rules. **/draft setup** changes them."]
    tone = Tone.WARNING if seat.polled and seat.polled.trouble else card.tone
    return replace(card, lines=[*card.lines, *([""] if notes else []), *notes], tone=tone)


def graded(seat: Seat, forecast: Forecast) -> Card:
    room = seat.room
    return noted(grades_card(draft_grades(forecast, room.league), room, forecast), seat)


def _state(seat: Seat, room: Room) -> list[str]:
    lines = []
    if polled := seat.polled:
        lines.append(f"Read from {polled.host_name} {moment(polled.read_at, 'R')}.")
        lines += [f"{plain(polled.trouble)} Until it is back, use **/draft pick**."] if polled.trouble else []
    elif not room.draft.picks:
        lines.append("Tell me each pick: **/draft pick** or **/draft paste**.")
    if room.untold and not room.done:
        lines.append(f"I was not told {counted(len(room.untold), 'pick')}, so some of these may be gone.")
    return lines


class _Buttons(GuardedView):
    """Each acts on the board as it is stored then, not as it is shown."""

    def __init__(self, seats: Seats, seat: Seat, room: Room, players: Sequence[Draftee]) -> None:
        super().__init__()
        self._seats, self._place = seats, seat.membership.place
        by_hand = not seat.polled or bool(seat.polled.trouble)
        if room.done:
            self.add_button("Grades", self._grade, discord.ButtonStyle.primary)
            if room.over and seat.board.steps and not seat.membership.hosted:
                self.add_button("Save as the league's rosters", self._adopt)
        else:
            self.add_button("Refresh", partial(self._show, None), discord.ButtonStyle.primary)
        if by_hand and not room.done:
            self.add_button("Enter picks", self._ask_picks)
        if seat.board.steps:
            self.add_button("Undo", partial(self._show, changes.undo))
        options = [SelectOption(label=one.name[:100], value=str(one.athlete_id)) for one in players[:SHOWN]]
        if room.own_team is None and not room.done:
            self._ask_team(room)
        elif by_hand and room.auction:
            self.add_menu("Sold to another team", options, partial(self._ask_price, players, False))
            self.add_menu("I bought", options, partial(self._ask_price, players, True))
        elif by_hand:
            self.add_menu("Taken by others", options, partial(self._mark, False), several=True)
            self.add_menu("I took", options, partial(self._mark, True))

    def _ask_team(self, room: Room) -> None:
        def label(slot: int) -> str:
            team = room.league.teams[slot - 1]
            known = is_named(team) and (room.ordered or any(pick.team_key == team.key for pick in room.draft.picks))
            return team.name if room.auction else f"Slot {slot}" + (f": {team.name}" if known else "")

        async def chosen(interaction: Interaction, values: list[str]) -> None:
            slot = int(values[0])
            choice: dict[str, Any] = {"team": room.league.teams[slot - 1].name} if room.auction else {"slot": slot}
            await self._show(partial(changes.set_up, **choice), interaction)

        slots = [slot for slot, team in enumerate(room.league.teams, 1) if is_named(team) or not room.auction]
        for start in range(0, len(slots), MOST_CHOICES):
            options = [SelectOption(label=label(one)[:100], value=str(one)) for one in slots[start:][:MOST_CHOICES]]
            self.add_menu("More" if start else "Your team" if room.auction else "Your slot", options, chosen)

    async def _show(self, change: Change | None, interaction: Interaction) -> None:
        await from_seat(interaction, self._seats, partial(panel, self._seats), change, in_place_of=self._place)

    async def _mark(self, mine: bool, interaction: Interaction, values: list[str]) -> None:
        await self._show(partial(changes.mark_pick, athlete_ids=[*map(int, values)], mine=mine), interaction)

    async def _ask_price(
        self, players: Sequence[Draftee], mine: bool, interaction: Interaction, values: list[str]
    ) -> None:
        player = next(one for one in players if str(one.athlete_id) == values[0])

        async def sold(asker: Interaction, price: int) -> None:
            change = partial(changes.mark_pick, athlete_ids=[player.athlete_id], mine=mine, price=price)
            await self._show(change, asker)

        await interaction.response.send_modal(price_form(player.name, "Sold for how many dollars?", sold))

    async def _ask_picks(self, interaction: Interaction) -> None:
        await interaction.response.send_modal(picks_form(lambda asker, change: self._show(change, asker)))

    async def _grade(self, interaction: Interaction) -> None:
        await from_seat(interaction, self._seats, graded, in_place_of=self._place)

    async def _adopt(self, interaction: Interaction) -> None:
        require_admin(interaction)
        USES.spend(interaction)

        def saved() -> Reply:
            forecast = interaction.client.forecasts.forecast()
            return adopt_rosters(self._seats.database, self._seats.seat(self._place, forecast), forecast.now)

        await redraw(interaction, saved, queue=interaction.client.host_work)
