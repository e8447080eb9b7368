"""The forms in which picks and prices are entered."""

from collections.abc import Awaitable, Callable
from functools import partial

from bot.chat.replies import Interaction
from bot.chat.views import Question
from bot.extensions.draft.changes import paste_picks
from bot.extensions.draft.seats import Change
from bot.extensions.league.paste_forms import FORM_CHARACTERS
from engine.core.errors import InputError


def picks_form(then: Callable[[Interaction, Change], Awaitable[None]]) -> Question:
    def submitted(interaction: Interaction, text: str) -> Awaitable[None]:
        # Discord trims the spaces from the end of what it cut off.
        return then(interaction, partial(paste_picks, text=text, cut_off=len(text) > FORM_CHARACTERS - 10))

    return Question("Enter picks", "picks", "The pick history, or names in order", FORM_CHARACTERS, submitted)


def price_form(name: str, label: str, then: Callable[[Interaction, int], Awaitable[None]]) -> Question:
    def submitted(interaction: Interaction, text: str) -> Awaitable[None]:
        if not (digits := text.strip("$ ")).isdecimal():
            raise InputError("A price is a whole number of dollars, like 25.")
        return then(interaction, int(digits))

    return Question(name[:45], "price", label, 6, submitted)
