"""Buttons, forms and menus whose errors reach the error boundary."""

from collections.abc import Callable
from typing import Any

import discord

from bot.chat.errors import report
from engine.core.errors import AmbiguousNameError
from engine.domain.spelling import MAX_NAME_LENGTH


class GuardedView(discord.ui.View):
    def __init__(self) -> None:
        super().__init__(timeout=1800)

    async def on_error(
        self, interaction: discord.Interaction[Any], error: Exception, item: discord.ui.Item[Any]
    ) -> None:
        await report(interaction, error)


class GuardedModal(discord.ui.Modal):
    def ask(self, name: str, label: str, longest: int, *, long: bool = False) -> discord.ui.TextInput[Any]:
        style = discord.TextStyle.paragraph if long else discord.TextStyle.short
        box: discord.ui.TextInput[Any] = discord.ui.TextInput(custom_id=name, style=style, max_length=longest)
        self.add_item(discord.ui.Label(text=label, component=box))
        return box

    async def on_error(self, interaction: discord.Interaction[Any], error: Exception, /, *item: Any) -> None:
        await report(interaction, error)


class PlayerMenu(GuardedView):
    def __init__(self, error: AmbiguousNameError, chosen: Callable[[Any, str], Any]) -> None:
        super().__init__()
        options = [
            discord.SelectOption(label=name[:100], value=name[-MAX_NAME_LENGTH:], description=note[:100] or None)
            for name, note in zip(error.choices, error.notes, strict=True)
        ]
        self._menu: discord.ui.Select[Any] = discord.ui.Select(placeholder="Pick a player", options=options)
        self._menu.callback = lambda interaction: chosen(interaction, self._menu.values[0])  # type: ignore[method-assign]
        self.add_item(self._menu)
