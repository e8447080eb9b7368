"""Pages that people copy from their league's site."""

from engine.sources.pages.cells import MAX_BYTES
from engine.sources.pages.reader import read_page, read_roster

__all__ = ["MAX_BYTES", "read_page", "read_roster"]
