"""Tables that the releases do not carry: first halves, closing betting lines and salaries."""

from pathlib import Path

import pandas as pd
import pyarrow as pa

from engine.core.errors import InputError
from engine.sources.uploads.sheets import heading, read_sheet, read_upload
from engine.store.seasons import IMPORTED, SeasonStore
from engine.store.tables import BETTING_LINES, GAMES, HALVES, SALARIES, Table

IMPORTABLE = {table.name: table for table in (HALVES, BETTING_LINES, SALARIES)}
MAX_BYTES = 100_000_000
_OPTIONAL = ("total", "positions")
_DECIMAL = ("home_spread", "total")


def import_table(store: SeasonStore, table: Table, path: Path) -> tuple[int, int]:
    """Add a file's rows to those imported before. Returns their number, and how many are of games not synced."""
    content = read_upload(path, MAX_BYTES)
    rows = _read_parquet(path, table) if content.startswith(b"PAR1") else _read_csv(content, path.name, table)
    key = list(table.key)
    if rows.empty:
        raise InputError(f"{path.name} has no rows.")
    if rows[key].isna().any(axis=None):
        raise InputError(f"{path.name} has a row with no {' or '.join(key)}.")
    rows = rows.drop_duplicates()
    if (repeated := rows.duplicated(key)).any():
        where = ", ".join(f"{column} {rows[column][repeated].iloc[0]:.0f}" for column in key)
        raise InputError(f"{path.name} has two different rows for {where}. Keep one.")
    store.add(table, IMPORTED, rows)
    return len(rows), int((~rows.game_id.isin(store.read_all(GAMES).game_id)).sum())


def _required(table: Table) -> list[str]:
    return [column for column in table.columns if column not in _OPTIONAL]


def _read_parquet(path: Path, table: Table) -> pd.DataFrame:
    ours = {heading(column): column for column in table.columns}
    try:
        rows = pd.read_parquet(path).rename(columns=lambda column: ours.get(heading(column), column))
        if missing := [column for column in _required(table) if column not in rows]:
            raise InputError(f"{path.name} has no column {', '.join(missing)}.")
        numeric = {column: float for column, dtype in table.columns.items() if dtype != "str"}
        return rows.reindex(columns=list(table.columns)).astype(numeric)
    except (pa.ArrowException, OSError, ValueError) as error:
        raise InputError(f"{path.name} cannot be read: {error}") from None


def _read_csv(content: bytes, name: str, table: Table) -> pd.DataFrame:
    expected = f"a table of {table.name}: it needs a header row with {', '.join(_required(table))}"
    sheet = read_sheet(content, name, lambda headings: "gameid" in headings, expected)
    sheet.require(_required(table))
    return pd.DataFrame(
        {
            column: [
                sheet.text(row, column) if dtype == "str" else sheet.number(row, column, whole=column not in _DECIMAL)
                for row in sheet.rows
            ]
            for column, dtype in table.columns.items()
        }
    )
