"""Answers from a `Valuation`."""

from collections.abc import Callable

from bot.cards.card import Card
from bot.chat.replies import Interaction
from bot.extensions.league.asking import advise
from bot.extensions.league.leagues import Leagues
from bot.extensions.league.membership import Membership
from engine.advice.league.valuation import Valuation
from engine.forecast.current import Forecast


async def answer_from_valuation(
    leagues: Leagues, interaction: Interaction, card: Callable[[Membership, Valuation], Card], *, private: bool = False
) -> None:
    def from_league(membership: Membership, forecast: Forecast) -> Card:
        return card(membership, Valuation(forecast, membership.league, membership.punts))

    await advise(interaction, leagues, from_league, private=private)
