"""The advice for a member's next choice, whichever the kind of draft."""

from bot.cards.card import Card
from bot.extensions.draft.cards import auction_card, pick_card
from bot.extensions.draft.room import Room
from engine.advice.draft.answers import AuctionAdvice, Draftee, PickAdvice
from engine.advice.draft.auction import best_bids
from engine.advice.draft.picks import best_picks
from engine.core.errors import InputError
from engine.forecast.current import Forecast


def next_advice(forecast: Forecast, room: Room, nominated: str | None) -> tuple[PickAdvice | AuctionAdvice, Card]:
    if room.auction:
        up = forecast.find_player(nominated).athlete_id if nominated else None
        bids = best_bids(forecast, room.league, room.team(), room.preferences, up)
        return bids, auction_card(bids, room, forecast)
    if nominated:
        raise InputError(f"I bid on a player only in an auction, and this draft's kind is {room.draft.kind}.")
    advice = best_picks(forecast, room.league, room.team(), room.preferences)
    return advice, pick_card(advice, room, forecast)


def players_in(advice: PickAdvice | AuctionAdvice) -> list[Draftee]:
    """In the order shown."""
    if isinstance(advice, PickAdvice):
        return [one.player for one in advice.candidates]
    return list(dict.fromkeys(one.player for one in (advice.bid, *advice.targets) if one))
