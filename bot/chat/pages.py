"""A long list as pages, which only the member who asked can turn."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from bot.cards.card import Card
from bot.chat.embeds import Reply
from bot.chat.replies import Interaction, redraw
from bot.chat.views import GuardedView
from engine.core.errors import InputError

T = TypeVar("T")


def in_pages(rows: Sequence[T], size: int) -> list[Sequence[T]]:
    """With no rows there is one empty page."""
    return [rows[first : first + size] for first in range(0, max(1, len(rows)), size)]


def paged(cards: Sequence[Card], owner_id: int, page: int = 0) -> Reply:
    """One of `cards`, with buttons to the others."""
    if len(cards) == 1:
        return Reply(cards[0])
    footer = " · ".join(filter(None, [f"Page {page + 1} of {len(cards)}", cards[page].footer]))
    return Reply(replace(cards[page], footer=footer), partial(_PageButtons, cards, owner_id, page))


class _PageButtons(GuardedView):
    def __init__(self, cards: Sequence[Card], owner_id: int, page: int) -> None:
        super().__init__()
        self._cards, self._owner_id = cards, owner_id
        for label, target in (("Previous", page - 1), ("Next", page + 1)):
            self.add_button(label, partial(self._turn_to, target), disabled=not 0 <= target < len(cards))

    async def _turn_to(self, page: int, interaction: Interaction) -> None:
        if interaction.user.id != self._owner_id:
            raise InputError("Only the member who asked can turn these pages. Run the command for your own copy.")
        await redraw(interaction, lambda: paged(self._cards, self._owner_id, page))
