"""A user's table of one season's totals."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from engine.core.errors import InputError
from engine.sources.uploads.numbers import AMBIGUOUS, GROUPED
from engine.sources.uploads.sheets import Columns, heading, read_sheet, read_upload

COLUMNS = (
    *("age", "g", "gs", "mp", "fg", "fga", "fg%", "3p", "3pa", "3p%", "2p", "2pa", "2p%", "efg%"),
    *("ft", "fta", "ft%", "orb", "drb", "trb", "ast", "stl", "blk", "tov", "pf", "pts"),
)
MAX_BYTES, MOST_ROWS = 20_000_000, 200_000
# A number that can only be a decimal, to three places or more.
_FINE_DECIMAL = re.compile(r"(0?|\d{4,})[.,]\d{3}|\d*[.,]\d{4,}")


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
        sheet, header = read_sheet(content, name, lambda headings: "player" in headings and len(headings) > 3, expected)
        table = sheet.columns(
            header, ("player", *COLUMNS), ("season", "season_end"), most_rows=MOST_ROWS, spelling=_usual_heading
        )
        if not table.lines:
            raise InputError(f"{name} has no players.")
        stats = pd.DataFrame({column: table.numbers(column) for column in COLUMNS})
        _check_thousands(table, stats)

        # A traded player has a row of totals and one for each team; the totals are the row with the most games.
        rows: dict[tuple[str, str, int | None], int] = {}
        games, has_stats = np.nan_to_num(stats.g).tolist(), stats.notna().any(axis=1).tolist()
        labels = zip(*map(table.texts, ("player", "age", "season", "season_end")), strict=True)
        for row, (label, age, season, season_end) in enumerate(labels):
            player = " ".join(label.partition("\\")[0].rstrip("*").split())
            if player and has_stats[row] and heading(player) not in ("leagueaverage", "total", "totals"):
                key = (player, age, _season(season or season_end))
                rows[key] = max(rows.get(key, row), row, key=games.__getitem__)
        if len(rows) < 2:
            raise InputError(f"{name} needs at least two players to compare.")
        kept = stats.iloc[list(rows.values())].reset_index(drop=True)
        return cls([key[0] for key in rows], [key[2] for key in rows], kept)


def _usual_heading(cell: str) -> str:
    """R writes 3p% as x3p. or x3p_percent, and other tools as 3p_pct."""
    return re.sub(r"\.|(percent(age)?|pct)$", "%", re.sub(r"^x(?=\d)", "", heading(cell)))


def _check_thousands(table: Columns, stats: pd.DataFrame) -> None:
    """2.902 minutes is a decimal only in a table whose other counts have that many places."""
    counts = [column for column in COLUMNS if "%" not in column]
    if not any(_FINE_DECIMAL.fullmatch(cell) for column in counts for cell in table.distinct(column)):
        for column in counts:
            if doubtful := set(filter(GROUPED.fullmatch, table.distinct(column))):
                for row, (cell, value) in enumerate(zip(table.texts(column), stats[column], strict=True)):
                    if cell in doubtful and abs(value) < 1000:
                        raise table.fault(row, column, AMBIGUOUS)


def _season(text: str) -> int | None:
    """The year a season ends, from 2013-2014, 2013-14 or 2014."""
    found = re.fullmatch(r"(\d{4})([-–/]\d{2,4})?", text)
    return int(found[1]) + bool(found[2]) if found else None
