"""Tables as people save them: any separator, letter case or decimal mark, and stray titles or blank rows.

A file is read a row at a time and only the wanted columns are kept, so memory follows those and not the file.
"""

import csv
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO, TextIOWrapper
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from charset_normalizer import CharsetMatch, from_bytes

from engine.core.errors import InputError
from engine.sources.uploads.numbers import decimal_marks, read_number

HEADER_WITHIN = 500
# Blank lines count, and a spreadsheet may save a million of them.
MOST_LINES = 1_500_000
# In characters. The row's limit also bounds the number of columns.
LONGEST_ROW, LONGEST_CELL = 20_000, 100
# The encoding is told from this many bytes, because decoding 100 MB at once can take 400 MB.
ENCODING_SAMPLE = 20_000_000
_BATCH_ROWS = 2000


def heading(cell: str) -> str:
    """A column's name without case, spaces or underscores."""
    return re.sub(r"[\s_]+", "", cell.casefold())


def check_upload(path: Path, max_bytes: int) -> None:
    if not path.is_file():
        raise InputError(f"There is no file {path}.")
    check_size(path.name, path.stat().st_size, max_bytes)


def read_upload(path: Path, max_bytes: int) -> bytes:
    check_upload(path, max_bytes)
    return path.read_bytes()


def check_size(name: str, size: int, max_bytes: int) -> None:
    if size > max_bytes:
        raise InputError(f"{name} is {size / 1e6:.1f} MB, and the limit is {max_bytes / 1e6:g} MB.")


def excerpt(cell: str) -> str:
    """A cell, quoted for a one-line message."""
    return f"“{' '.join(cell[:40].split())}”"


def as_text(content: bytes, name: str) -> str:
    return str(_decoded(content, name))


def _decoded(content: bytes, name: str) -> CharsetMatch:
    decoded = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0).best()
    if decoded is None or "\0" in str(decoded):
        raise InputError(f"{name} is not a text file. If it is a spreadsheet, save it as CSV.")
    return decoded


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Columns:
    """Some of a table's columns, by name. Each is [row], as `lines` is."""

    name: str
    separator: str
    lines: list[int]
    cells: dict[str, pa.ChunkedArray]

    def texts(self, column: str) -> list[str]:
        return self.cells[column].to_pylist()

    def distinct(self, column: str) -> list[str]:
        return self.cells[column].unique().to_pylist()

    def numbers(self, column: str, *, whole: bool = False) -> np.ndarray:
        """[row], with NaN for a blank."""
        encoded, values = self.cells[column].combine_chunks().dictionary_encode(), []
        codes = encoded.indices.to_numpy()
        for code, cell in enumerate(encoded.dictionary.to_pylist()):
            try:
                values.append(read_number(cell, lambda: self._decimal_mark, whole=whole))
            except ValueError as problem:
                raise self.fault(int(np.argmax(codes == code)), column, str(problem)) from None
        return np.array(values, dtype=float)[codes]

    def fault(self, row: int, column: str, problem: str) -> InputError:
        cell = excerpt(self.cells[column][row].as_py())
        return InputError(f"{self.name}, line {self.lines[row]}: {column} {cell} {problem}.")

    @cached_property
    def _decimal_mark(self) -> str | None:
        marks = decimal_marks(cell for column in self.cells for cell in self.distinct(column))
        if not marks and self.separator == ",":
            return "."
        return marks.pop() if len(marks) == 1 else None


@dataclass(frozen=True)
class Sheet:
    name: str
    content: bytes
    encoding: str
    separator: str

    def rows(self, last_line: int | None = None) -> Iterator[Row]:
        """Every row that has something in it."""
        text, room = TextIOWrapper(BytesIO(self.content), self.encoding, "replace"), LONGEST_ROW
        unclosed = "Look for a quotation mark that is not closed"

        def lines() -> Iterator[str]:
            nonlocal room
            while line := text.readline(room + 1):
                if (room := room - len(line)) < 0:
                    where = f"{self.name}, line {first_line}"
                    raise InputError(f"{where}: the row is longer than {LONGEST_ROW:,} characters. {unclosed}.")
                yield line

        reader, first_line = csv.reader(islice(lines(), last_line), delimiter=self.separator, skipinitialspace=True), 1
        try:
            for cells in reader:
                if first_line > MOST_LINES:
                    raise InputError(f"{self.name} has more than {MOST_LINES:,} lines, which is the limit.")
                if any(cells) and any(stripped := list(map(str.strip, cells))):
                    yield Row(first_line, stripped)
                room, first_line = LONGEST_ROW, reader.line_num + 1
        except csv.Error:
            raise InputError(f"{self.name} cannot be read as CSV. {unclosed}.") from None

    def columns(
        self,
        header: Row,
        required: Sequence[str],
        optional: Sequence[str] = (),
        *,
        most_rows: int,
        first_column: int = 0,
        spelling: Callable[[str], str] = heading,
    ) -> Columns:
        """The table under `header`, less any repeat of it. An `optional` column that is missing comes back blank.

        Some exports put other things to the left of the table, which then begins at `first_column`.
        """
        headings = [spelling(cell) for cell in header.cells[first_column:]]
        if missing := [column for column in required if heading(column) not in headings]:
            raise InputError(f"{self.name} has no column {', '.join(missing)}.")
        if twice := [column for column in required if headings.count(heading(column)) > 1]:
            raise InputError(f"{self.name} has two columns called {twice[0]}. Remove one.")
        width, wanted = len(header.cells), [*required, *optional]
        places = [first_column + [*headings, heading(column)].index(heading(column)) for column in wanted]

        def table_rows() -> Iterator[list[str]]:
            for line, cells in self.rows():
                if line > header.line and cells != header.cells and any(cells[first_column:]):
                    if any(cells[width:]):
                        raise InputError(f"{self.name}, line {line}: there are more cells than the header has columns.")
                    if len(lines) == most_rows:
                        raise InputError(f"{self.name} has more than {most_rows:,} rows, which is the limit.")
                    lines.append(line)
                    yield [cells[place] if place < len(cells) else "" for place in places]

        lines: list[int] = []
        chunks: dict[str, list[pa.Array]] = {column: [] for column in wanted}
        rows = table_rows()
        while batch := list(islice(rows, _BATCH_ROWS)):
            for column, cells in zip(wanted, zip(*batch, strict=True), strict=True):
                if len(longest := max(cells, key=len)) > LONGEST_CELL:
                    line = lines[cells.index(longest) - len(cells)]
                    problem = f"is longer than {LONGEST_CELL} characters"
                    raise InputError(f"{self.name}, line {line}: {column} {excerpt(longest)} {problem}.")
                chunks[column].append(pa.array(cells, pa.string()))
        columns = {column: pa.chunked_array(parts, pa.string()) for column, parts in chunks.items()}
        return Columns(self.name, self.separator, lines, columns)


def read_sheet(
    content: bytes, name: str, is_header: Callable[[Collection[str]], bool], expected: str
) -> tuple[Sheet, Row]:
    """The sheet and its first row whose headings satisfy `is_header`, under whichever separator gives one."""
    # The sample ends at a line's end and on an even byte, so that it splits no character.
    end = max(ENCODING_SAMPLE, content.find(b"\n", ENCODING_SAMPLE, ENCODING_SAMPLE + LONGEST_ROW))
    encoding = _decoded(content[: end + end % 2], name).encoding
    for separator in ",;\t|":
        sheet = Sheet(name, content, "utf_8_sig" if encoding == "utf_8" else encoding, separator)
        for row in sheet.rows(HEADER_WITHIN):
            if is_header({heading(cell) for cell in set(row.cells)}):
                return sheet, row
    raise InputError(f"{name} is not {expected}.")
