"""Tells what kind of page was pasted, and reads it."""

from collections.abc import Iterable

from engine.domain.names import PlayerIndex
from engine.domain.pasted_page import Page, PageKind, PageTeam
from engine.sources.uploads.rosters import MAX_BYTES, read_roster

__all__ = ["MAX_BYTES", "read_page", "read_roster"]


def read_page(index: PlayerIndex, text: str, known_teams: Iterable[str] = ()) -> Page:
    """`known_teams` are the names of the league's teams so far."""
    return Page(PageKind.ROSTER, (PageTeam("", tuple(read_roster(index, text))),))
