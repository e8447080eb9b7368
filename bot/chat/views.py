"""Buttons, forms and menus whose errors reach the error boundary."""

from collections.abc import Awaitable, Callable
from typing import Any

import discord

from bot.chat.errors import report
from engine.core.errors import AmbiguousNameError
from engine.domain.spelling import MAX_NAME_LENGTH

# A box for more characters than this has several lines.
ONE_LINE = 300


class GuardedView(discord.ui.View):
    def __init__(self) -> None:
        super().__init__(timeout=1800)

    def add_button(
        self,
        label: str,
        clicked: Callable[[Any], Awaitable[None]],
        style: discord.ButtonStyle = discord.ButtonStyle.secondary,
        *,
        disabled: bool = False,
    ) -> None:
        button: discord.ui.Button[Any] = discord.ui.Button(label=label[:80], style=style, disabled=disabled)
        button.callback = clicked  # type: ignore[method-assign, assignment]
        self.add_item(button)

    def add_menu(
        self,
        placeholder: str,
        options: list[discord.SelectOption],
        chosen: Callable[[Any, list[str]], Awaitable[None]],
        *,
        several: bool = False,
    ) -> None:
        """With no options there is no menu."""
        menu: discord.ui.Select[Any] = discord.ui.Select(
            placeholder=placeholder, options=options, max_values=len(options) if several else 1
        )
        menu.callback = lambda interaction: chosen(interaction, menu.values)  # type: ignore[method-assign, assignment, return-value]
        if options:
            self.add_item(menu)

    async def on_error(
        self, interaction: discord.Interaction[Any], error: Exception, item: discord.ui.Item[Any]
    ) -> None:
        await report(interaction, error)


class GuardedModal(discord.ui.Modal):
    def ask(
        self, name: str, label: str, longest: int, *, long: bool = False, required: bool = True
    ) -> discord.ui.TextInput[Any]:
        style = discord.TextStyle.paragraph if long else discord.TextStyle.short
        box: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id=name, style=style, max_length=longest, required=required
        )
        self.add_item(discord.ui.Label(text=label, component=box))
        return box

    async def on_error(self, interaction: discord.Interaction[Any], error: Exception, /, *item: Any) -> None:
        await report(interaction, error)


class Question(GuardedModal):
    """A form with one box."""

    def __init__(self, title: str, key: str, label: str, longest: int, then: Callable[[Any, str], Any]) -> None:
        super().__init__(title=title, timeout=1800)
        self._box, self._then = self.ask(key, label, longest, long=longest > ONE_LINE), then

    async def on_submit(self, interaction: discord.Interaction[Any]) -> None:
        await self._then(interaction, self._box.value)


class Menu(GuardedView):
    def __init__(
        self, placeholder: str, options: list[discord.SelectOption], chosen: Callable[[Any, str], Any]
    ) -> None:
        super().__init__()
        self.add_menu(placeholder, options, lambda interaction, values: chosen(interaction, values[0]))


class PlayerMenu(Menu):
    def __init__(self, error: AmbiguousNameError, chosen: Callable[[Any, str], Any]) -> None:
        options = [
            discord.SelectOption(label=name[:100], value=name[-MAX_NAME_LENGTH:], description=note[:100] or None)
            for name, note in zip(error.choices, error.notes, strict=True)
        ]
        super().__init__("Pick a player", options, chosen)
