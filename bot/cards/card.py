"""A reply, worded once for both front ends. Text uses **bold** and Discord's timestamp tags."""

from dataclasses import dataclass, field
from enum import Enum
from typing import Protocol


class Tone(Enum):
    PLAIN = 0xE8772E
    GOOD = 0x3BA55D
    WARNING = 0xF0B232
    BAD = 0xDA373C


class Chart(Protocol):
    """Hashable, so that a chart asked for twice is drawn once."""

    def __hash__(self) -> int: ...

    @property
    def description(self) -> str: ...

    def png(self) -> bytes: ...


@dataclass(frozen=True)
class Card:
    title: str
    lines: list[str]
    # By heading. An empty section is left out.
    sections: dict[str, list[str]] = field(default_factory=dict)
    footer: str = ""
    tone: Tone = Tone.PLAIN
    chart: Chart | None = None
    # By file name.
    files: dict[str, bytes] = field(default_factory=dict)
