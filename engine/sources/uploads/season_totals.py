"""A user's table of one season's totals."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from engine.core.errors import InputError
from engine.sources.uploads.sheets import Row, heading, read_sheet, read_upload

COLUMNS = (
    *("age", "g", "gs", "mp", "fg", "fga", "fg%", "3p", "3pa", "3p%", "2p", "2pa", "2p%", "efg%"),
    *("ft", "fta", "ft%", "orb", "drb", "trb", "ast", "stl", "blk", "tov", "pf", "pts"),
)
MAX_BYTES = 20_000_000


@dataclass(frozen=True)
class SeasonTotals:
    """`stats` has one row per player-season, aligned with `names` and `seasons`, and COLUMNS as its columns."""

    names: list[str]
    seasons: list[int | None]
    stats: pd.DataFrame

    @classmethod
    def open(cls, path: Path) -> "SeasonTotals":
        return cls.read(read_upload(path, MAX_BYTES), path.name)

    @classmethod
    def read(cls, content: bytes, name: str) -> "SeasonTotals":
        expected = f"a season table: it needs a header row with player, {', '.join(COLUMNS)}"
        sheet = read_sheet(content, name, lambda headings: "player" in headings and len(headings) > 3, expected)
        if not sheet.rows:
            raise InputError(f"{name} has no players.")
        # R writes 3p% as x3p. and fg% as fg.
        cells = [re.sub(r"^x(?=\d)", "", heading(cell)).replace(".", "%") for cell in sheet.header.cells]
        sheet = replace(sheet, all_rows=sheet.rows, header=Row(sheet.header.line, cells))
        sheet.require(COLUMNS)

        # A traded player has a row of totals and one for each team; the totals are the row with the most games.
        rows: dict[tuple[str, str, int | None], Row] = {}
        for row in sheet.rows:
            player = sheet.text(row, "player").partition("\\")[0].rstrip("*")
            if player and heading(player) not in ("leagueaverage", "total", "totals"):
                key = (
                    player,
                    sheet.text(row, "age"),
                    _season(sheet.text(row, "season") or sheet.text(row, "season_end")),
                )
                rows[key] = max(rows.get(key, row), row, key=lambda one: sheet.number(one, "g") or 0)
        if len(rows) < 2:
            raise InputError(f"{name} needs at least two players to compare.")
        stats = pd.DataFrame([[sheet.number(row, column) for column in COLUMNS] for row in rows.values()], dtype=float)
        return cls([key[0] for key in rows], [key[2] for key in rows], stats.set_axis(COLUMNS, axis=1))


def _season(text: str) -> int | None:
    """The year a season ends, from 2013-2014, 2013-14 or 2014."""
    found = re.fullmatch(r"(\d{4})([-–/]\d{2,4})?", text)
    return int(found[1]) + bool(found[2]) if found else None
