"""Cards as Discord messages, within Discord's size limits."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from io import BytesIO
from typing import Any

import discord

from bot.cards.card import Card

TITLE, DESCRIPTION, FIELD, FIELDS, FOOTER, WHOLE = 256, 4096, 1024, 25, 2048, 6000
CHART_FILE = "chart.png"
CUT_SHORT = " · Cut short to fit"
_CONTINUED = "\N{ZERO WIDTH SPACE}"


@dataclass(frozen=True)
class Message:
    embed: discord.Embed
    # Each file's name, content and description.
    attachments: list[tuple[str, bytes, str | None]]

    @classmethod
    def of(cls, card: Card) -> "Message":
        """This draws the chart, so it must not run on the event loop."""
        embed = to_embed(card)
        attachments: list[tuple[str, bytes, str | None]] = [(name, data, None) for name, data in card.files.items()]
        if card.chart:
            attachments.append((CHART_FILE, card.chart.png(), card.chart.description))
            embed.set_image(url=f"attachment://{CHART_FILE}")
        return cls(embed, attachments)

    def arguments(self, view: discord.ui.View | None = None) -> dict[str, Any]:
        files = [discord.File(BytesIO(data), name, description=about) for name, data, about in self.attachments]
        return {"embed": self.embed, "files": files} | ({"view": view} if view else {})


def to_embed(card: Card) -> discord.Embed:
    description, footer = _clip("\n".join(map(_unquoted, card.lines)), DESCRIPTION), _clip(card.footer, FOOTER // 2)
    embed = discord.Embed(title=_clip(card.title, TITLE), description=description, colour=card.tone.value)
    fields = [
        (_CONTINUED if number else _clip(heading, TITLE), block)
        for heading, lines in card.sections.items()
        for number, block in enumerate(_blocks(lines))
    ]
    for name, value in fields:
        if len(embed.fields) == FIELDS or len(embed) + len(name + value + footer + CUT_SHORT) > WHOLE:
            footer += CUT_SHORT
            break
        embed.add_field(name=name, value=value, inline=False)
    return embed.set_footer(text=footer) if footer else embed


def _blocks(lines: list[str]) -> list[str]:
    blocks: list[str] = []
    for line in map(_unquoted, lines):
        if blocks and len(blocks[-1]) + len(line) < FIELD:
            blocks[-1] += f"\n{line}"
        else:
            blocks.append(_clip(line, FIELD))
    return blocks


def _unquoted(text: str) -> str:
    """A line that begins with a chance of ">99%" would be drawn as a quotation."""
    return re.sub(r"(?m)^>", r"\\>", text)


def _clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


@dataclass(frozen=True)
class Reply:
    """A card with buttons. `view` is a factory, because a view must be created on the event loop."""

    card: Card
    view: Callable[[], discord.ui.View] | None = None
