"""The former home of the roster reader."""

from engine.sources.pages import MAX_BYTES, read_roster

__all__ = ["MAX_BYTES", "read_roster"]
