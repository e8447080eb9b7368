"""A mock draft against simulated managers. It lives in its message's buttons, and nothing of it is stored."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import discord

from bot.cards.card import Card
from bot.cards.words import listed
from bot.chat.embeds import Reply
from bot.chat.options import MOST_CHOICES
from bot.chat.replies import Interaction, redraw
from bot.chat.views import GuardedView, Question
from bot.extensions.draft.cards import auction_card, last_picks, pick_card
from bot.extensions.draft.entering import typed_players
from bot.extensions.draft.forms import price_form
from bot.extensions.draft.panel import USES
from bot.extensions.draft.report_cards import grades_card
from bot.extensions.draft.room import Room
from engine.advice.draft.answers import AuctionAdvice, Bid, Draftee
from engine.advice.draft.auction import best_bids
from engine.advice.draft.grades import draft_grades
from engine.advice.draft.mock import simulated_nomination, simulated_picks, simulated_sale
from engine.advice.draft.picks import best_picks
from engine.core.errors import InputError
from engine.domain.draft import Pick
from engine.forecast.current import Forecast

LABEL = "Mock draft against simulated managers"
# Sales that one click may skip, so that its answer stays prompt.
MOST_SKIPPED = 8

Move = Callable[["Mock", Forecast], "Mock"]


@dataclass(frozen=True)
class Mock:
    room: Room
    seed: int
    # How many picks he has been shown.
    shown: int = 0

    def played_on(self, forecast: Forecast) -> "Mock":
        """Up to his next choice, or to the end."""
        room = self.room
        if room.over or (room.auction and not room.done):
            return self
        return replace(self, room=room.with_draft(simulated_picks(forecast, room.league, room.team(), self.seed)))

    def with_pick(self, forecast: Forecast, athlete_id: int) -> "Mock":
        room, name = self.room, forecast.name_of(athlete_id)
        if any(pick.athlete_id == athlete_id for pick in room.draft.picks):
            raise InputError(f"{name} is already gone.")
        room = room.with_pick(Pick(room.own_numbers[0], room.team().key, name, athlete_id))
        return replace(self, room=room, shown=len(room.draft.picks))

    def with_named_pick(self, forecast: Forecast, typed: str) -> "Mock":
        return self.with_pick(forecast, typed_players(forecast, typed, self.room.draft.picks)[0][0].athlete_id)

    def with_bid(self, forecast: Forecast, athlete_id: int, limit: int) -> "Mock":
        room = self.room
        draft = simulated_sale(forecast, room.league, room.team(), athlete_id, limit, self.seed)
        return replace(self, room=room.with_draft(draft))

    def bids(self, forecast: Forecast) -> tuple[AuctionAdvice, Bid]:
        """On the next player up."""
        room = self.room
        up = simulated_nomination(forecast, room.league, self.seed)
        advice = best_bids(forecast, room.league, room.team(), room.preferences, up)
        assert advice.bid
        return advice, advice.bid

    def skipped(self, forecast: Forecast) -> "Mock":
        """Passes on this player, and on those after him who should go for more than he ought to bid."""
        mock, bid = self, self.bids(forecast)[1]
        for _ in range(MOST_SKIPPED):
            mock = mock.with_bid(forecast, bid.player.athlete_id, 0)
            if mock.room.done or (bid := mock.bids(forecast)[1]).limit >= bid.price:
                break
        return mock


def mock_reply(mock: Mock, forecast: Forecast) -> Reply:
    mock = mock.played_on(forecast)
    room = mock.room
    if room.done:
        return Reply(_labelled(grades_card(draft_grades(forecast, room.league), room, forecast)))
    news = [f"Just gone: {line}" for line in listed(last_picks(room, mock.shown), 5)]
    won = [pick for pick in room.draft.picks[mock.shown :] if pick in room.own_picks]
    news = [f"**You won** {line}" for line in listed([f"{pick.name} for ${pick.price}" for pick in won])] or news
    mock = replace(mock, shown=len(room.draft.picks))
    if room.auction:
        bids, bid = mock.bids(forecast)
        card = _labelled(auction_card(bids, room, forecast), news)
        return Reply(card, partial(_Bids, mock, bid, bids.most_allowed))
    advice = best_picks(forecast, room.league, room.team(), room.preferences)
    card = _labelled(pick_card(advice, room, forecast), news)
    return Reply(card, partial(_Picks, mock, [one.player for one in advice.candidates]))


def _labelled(card: Card, news: Sequence[str] = ()) -> Card:
    lines = [*card.lines, *(["", *news] if news else [])]
    return replace(card, title=f"Mock: {card.title}", lines=lines, footer=f"{LABEL} · {card.footer}")


async def _play(mock: Mock, move: Move, interaction: Interaction) -> None:
    USES.spend(interaction)

    def played() -> Reply:
        forecast = interaction.client.forecasts.forecast()
        return mock_reply(move(mock, forecast), forecast)

    await redraw(interaction, played)


class _Picks(GuardedView):
    def __init__(self, mock: Mock, players: Sequence[Draftee]) -> None:
        super().__init__()
        self._mock, best = mock, players[0]
        self.add_button(f"Take {best.name}", partial(self._take, best.athlete_id), discord.ButtonStyle.success)
        self.add_button("Type a name", self._ask)
        options = [
            discord.SelectOption(label=one.name[:100], value=str(one.athlete_id), description="/".join(one.positions))
            for one in players[1 : MOST_CHOICES + 1]
        ]
        self.add_menu("Take another", options, lambda interaction, values: self._take(int(values[0]), interaction))

    async def _take(self, athlete_id: int, interaction: Interaction) -> None:
        await _play(self._mock, partial(Mock.with_pick, athlete_id=athlete_id), interaction)

    async def _ask(self, interaction: Interaction) -> None:
        async def named(asker: Interaction, typed: str) -> None:
            await _play(self._mock, partial(Mock.with_named_pick, typed=typed), asker)

        await interaction.response.send_modal(Question("Your pick", "player", "Player", 60, named))


class _Bids(GuardedView):
    def __init__(self, mock: Mock, bid: Bid, most_allowed: int) -> None:
        super().__init__()
        self._mock, self._player, self._most = mock, bid.player, most_allowed
        if bid.limit:
            self.add_button(f"Bid up to ${bid.limit}", partial(self._bid, limit=bid.limit), discord.ButtonStyle.success)
        self.add_button("Other bid", self._ask)
        self.add_button("Pass", partial(self._bid, limit=0))
        self.add_button("Skip to a bargain", partial(_play, mock, Mock.skipped))

    async def _bid(self, interaction: Interaction, limit: int) -> None:
        if limit > self._most:
            raise InputError(f"You can bid ${self._most} at most.")
        await _play(self._mock, partial(Mock.with_bid, athlete_id=self._player.athlete_id, limit=limit), interaction)

    async def _ask(self, interaction: Interaction) -> None:
        await interaction.response.send_modal(price_form(self._player.name, "The most that you would pay", self._bid))
