"""Tables that the releases do not carry: first halves, closing betting lines, salaries and rosters."""

from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from engine.core.errors import InputError, plain_cause
from engine.domain.injuries import Status
from engine.sources.uploads.numbers import LARGEST
from engine.sources.uploads.sheets import LONGEST_CELL, Columns, check_upload, excerpt, heading, read_sheet
from engine.store.listings import without_sides
from engine.store.seasons import IMPORTED, SeasonStore
from engine.store.tables import BETTING_LINES, GAMES, HALVES, ROSTERS, SALARIES, Table

IMPORTABLE = {table.name: table for table in (HALVES, BETTING_LINES, SALARIES, ROSTERS)}
MAX_BYTES = 100_000_000
# Rows times our columns: 750,000 salaries, which is over twenty seasons.
MOST_CELLS = 3_000_000
# In bytes. Parquet is compressed, so a file's size says little of the memory that it takes.
LARGEST_FOOTER, MOST_UNPACKED = 4_000_000, 60_000_000
_OPTIONAL = ("total", "positions", "status", "reason", "reported")
_DECIMAL = ("home_spread", "total")
_TRUTHS = {"true": 1, "yes": 1, "1": 1, "1.0": 1, "false": 0, "no": 0, "0": 0, "0.0": 0, "": None}


def import_table(store: SeasonStore, table: Table, path: Path) -> tuple[int, int]:
    """Add a file's rows to those imported before. Returns their number, and how many are of games not synced."""
    rows = read_table(path, table)
    if table is ROSTERS:
        # A roster replaces the one imported before, so that a player can be taken off it.
        store.update(table, IMPORTED, pd.concat([without_sides(store.read(table, IMPORTED), rows), rows]))
    else:
        store.add(table, IMPORTED, rows)
    return len(rows), int((~rows.game_id.isin(store.read_all(GAMES).game_id)).sum())


def is_parquet(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"PAR1"


def read_table(path: Path, table: Table) -> pd.DataFrame:
    """A CSV or Parquet file as one of IMPORTABLE."""
    check_upload(path, MAX_BYTES)
    rows = read_parquet(path, table) if is_parquet(path) else _read_csv(path.read_bytes(), path.name, table)
    key = list(table.key)
    if rows.empty:
        raise InputError(f"{path.name} has no rows.")
    if rows[key].isna().any(axis=None):
        raise InputError(f"{path.name} has a row with no {' or '.join(key)}.")
    rows = rows.drop_duplicates()
    if (repeated := rows.duplicated(key)).any():
        where = ", ".join(f"{column} {rows[column][repeated].iloc[0]:.0f}" for column in key)
        raise InputError(f"{path.name} has two different rows for {where}. Keep one.")
    return table.conform(_as_rosters(rows, path.name) if table is ROSTERS else rows)


def _as_rosters(rows: pd.DataFrame, name: str) -> pd.DataFrame:
    if rows.team_id.isna().any():
        raise InputError(f"{name} has a row with no team_id.")
    written, reason = (rows[column].astype("str").str.strip().replace("", None) for column in ("status", "reason"))
    status = written.str.lower().map({status.lower(): status.value for status in Status})
    if len(odd := written[written.notna() & status.isna()]):
        raise InputError(f"{name} has the status {excerpt(odd.iloc[0])}. Use {', '.join(Status)} or none.")
    return rows.assign(status=status, reason=reason, reported=rows.reported.fillna(1))


def _required(table: Table) -> list[str]:
    return [column for column in table.columns if column not in (*_OPTIONAL, *table.optional)]


def _most_rows(table: Table) -> int:
    return MOST_CELLS // len(table.columns)


def read_parquet(path: Path, table: Table) -> pd.DataFrame:
    try:
        theirs = _parquet_columns(path, table)
        # As a dictionary, one long text that fills every row is held once.
        with pq.ParquetFile(path, read_dictionary=list(theirs.values())) as file:
            read = file.read(list(theirs.values()), use_threads=False)
        rows = pd.DataFrame({column: _unpacked(read[name], column) for column, name in theirs.items()})
        numeric = {column: float for column, dtype in table.columns.items() if dtype != "str"}
        rows = rows.reindex(columns=list(table.columns)).astype(numeric)
    except (pa.ArrowException, OSError, ValueError) as error:
        raise InputError(f"{path.name} cannot be read: {plain_cause(error)}") from None
    for column in numeric:
        if (rows[column].abs() >= LARGEST).any():
            raise InputError(f"{path.name} has a {column} that is too large.")
        if column in table.key and (rows[column] % 1 > 0).any():
            raise InputError(f"{path.name} has a {column} that is not a whole number.")
    return rows


def _parquet_columns(path: Path, table: Table) -> dict[str, str]:
    """The file's names for our columns, once its footer shows that they are safe to unpack."""
    with path.open("rb") as file:
        file.seek(-8, 2)
        footer_size, mark = int.from_bytes(file.read(4), "little"), file.read()
    if mark == b"PAR1" and footer_size > LARGEST_FOOTER:
        raise InputError(f"{path.name} has too many columns or row groups. Save it again with fewer.")
    footer, ours = pq.read_metadata(path), {heading(column): column for column in table.columns}
    fields = [field for field in footer.schema.to_arrow_schema() if heading(field.name) in ours]
    theirs = {ours[heading(field.name)]: field.name for field in fields}
    if missing := [column for column in _required(table) if column not in theirs]:
        raise InputError(f"{path.name} has no column {', '.join(missing)}.")
    for field in fields:
        if sum(heading(other.name) == heading(field.name) for other in fields) > 1:
            raise InputError(f"{path.name} has two columns called {ours[heading(field.name)]}. Remove one.")
        if pa.types.is_nested(field.type) or pa.types.is_temporal(field.type) or "binary" in str(field.type):
            raise InputError(f"{path.name}: {ours[heading(field.name)]} holds neither numbers nor text.")
    groups = [footer.row_group(number) for number in range(footer.num_row_groups)]
    if sum(group.num_rows for group in groups) > _most_rows(table):
        raise InputError(f"{path.name} has more than {_most_rows(table):,} rows, which is the limit.")
    places = [place for place in range(footer.num_columns) if footer.schema.column(place).path in theirs.values()]
    if sum(group.column(place).total_uncompressed_size for group in groups for place in places) > MOST_UNPACKED:
        raise InputError(f"{path.name} unpacks to more than {MOST_UNPACKED / 1e6:g} MB. Import it in parts.")
    return theirs


def _unpacked(cells: pa.ChunkedArray, column: str) -> pd.Series:
    if pa.types.is_dictionary(cells.type):
        if any((pc.max(pc.binary_length(part.dictionary)).as_py() or 0) > LONGEST_CELL for part in cells.chunks):
            raise ValueError(f"a cell of {column} is longer than {LONGEST_CELL} characters.")
        cells = cells.cast(pa.string())
    return (cells.cast(pa.float64()) if pa.types.is_decimal(cells.type) else cells).to_pandas()


def _read_csv(content: bytes, name: str, table: Table) -> pd.DataFrame:
    expected = f"a table of {table.name}: it needs a header row with {', '.join(_required(table))}"
    sheet, header = read_sheet(content, name, lambda headings: "gameid" in headings, expected)
    optional = [column for column in table.columns if column in _OPTIONAL]
    read = sheet.columns(header, _required(table), optional, most_rows=_most_rows(table))
    return pd.DataFrame({column: _typed(read, column, dtype) for column, dtype in table.columns.items()})


def _typed(read: Columns, column: str, dtype: str) -> pd.Series:
    if dtype == "str":
        return read.cells[column].to_pandas()
    if dtype != "bool":
        return pd.Series(read.numbers(column, whole=column not in _DECIMAL))
    words = read.cells[column].to_pandas().str.lower()
    if (odd := ~words.isin(_TRUTHS)).any():
        raise read.fault(int(odd.argmax()), column, "is neither true nor false")
    return words.map(_TRUTHS).astype(float)
