"""Tables as people save them: any separator, letter case or decimal mark, and stray titles or blank rows."""

import csv
import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from io import StringIO
from pathlib import Path

from charset_normalizer import from_bytes

from engine.core.errors import InputError

HEADER_WITHIN = 40
_BLANKS = {"", "na", "n/a", "nan", "null", "none", "-", "–", "—", "#n/a"}
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}(\1\d{3})*")
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,2})?")


def heading(cell: str) -> str:
    """A column's name without case, spaces or underscores."""
    return re.sub(r"[\s_]+", "", cell.casefold())


def read_upload(path: Path, max_bytes: int) -> bytes:
    if not path.is_file():
        raise InputError(f"There is no file {path}.")
    check_size(path.name, path.stat().st_size, max_bytes)
    return path.read_bytes()


def check_size(name: str, size: int, max_bytes: int) -> None:
    if size > max_bytes:
        raise InputError(f"{name} is {size / 1e6:.1f} MB, and the limit is {max_bytes / 1e6:g} MB.")


def as_text(content: bytes, name: str) -> str:
    decoded = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0).best()
    if decoded is None or "\0" in str(decoded):
        raise InputError(f"{name} is not a text file. If it is a spreadsheet, save it as CSV.")
    return str(decoded)


@dataclass(frozen=True)
class Row:
    line: int
    cells: list[str]

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet:
    name: str
    separator: str
    # Every row of the file that has something in it, above the header too.
    all_rows: list[Row]
    header: Row
    # Where the table begins. Some exports put other things to the left of it.
    first_column: int = 0

    @cached_property
    def columns(self) -> dict[str, int]:
        named = list(enumerate(map(heading, self.header.cells)))[self.first_column :]
        return {name: column for column, name in reversed(named) if name}

    @cached_property
    def rows(self) -> list[Row]:
        """The table's rows, less any repeat of its header."""
        start, header = self.first_column, self.header
        below = (row for row in self.all_rows if row.line > header.line and row.cells != header.cells)
        return [row for row in below if any(row.cells[start:])]

    def require(self, columns: Iterable[str]) -> None:
        if missing := [column for column in columns if heading(column) not in self.columns]:
            raise InputError(f"{self.name} has no column {', '.join(missing)}.")
        names = [heading(cell) for cell in self.header.cells[self.first_column :]]
        if twice := [column for column in columns if names.count(heading(column)) > 1]:
            raise InputError(f"{self.name} has two columns called {twice[0]}. Remove one.")
        if ragged := next((row for row in self.rows if any(row.cells[len(self.header.cells) :])), None):
            raise InputError(f"{self.name}, line {ragged.line}: there are more cells than the header has columns.")

    def text(self, row: Row, column: str) -> str:
        return row[self.columns[heading(column)]] if heading(column) in self.columns else ""

    def number(self, row: Row, column: str, *, whole: bool = False) -> float | None:
        """None for a blank. In a `whole` column, 7.500 can only mean seven and a half thousand."""
        cell = self.text(row, column)
        if cell.isascii() and cell.isdigit():
            return float(cell)
        text = re.sub(r"[\s$'’]", "", cell).replace("−", "-").casefold()
        if text in _BLANKS:
            return None
        scale = 100 if text.endswith("%") else 1
        text = re.sub(r"^\((.*)\)$", r"-\1", text.removesuffix("%"))
        if grouped := _GROUPED.fullmatch(text):
            if not (whole or grouped[2] or self._decimal_mark):
                raise self.fault(row, column, "could be a decimal or thousands; write it without the separator")
            thousands = whole or grouped[2] or grouped[1] != self._decimal_mark
            text = text.replace(grouped[1], "" if thousands else ".")
        elif "," in text:
            text = text.replace(",", "") if "." in text[text.rindex(",") :] else text.replace(".", "").replace(",", ".")
        if not _NUMBER.fullmatch(text) or (whole and not (float(text) / scale).is_integer()):
            raise self.fault(row, column, "is not a whole number" if whole else "is not a number")
        return float(text) / scale

    def fault(self, row: Row, column: str, problem: str) -> InputError:
        return InputError(f"{self.name}, line {row.line}: {column} “{self.text(row, column)[:40]}” {problem}.")

    @cached_property
    def _decimal_mark(self) -> str | None:
        """The mark that the file's unambiguous decimals use."""
        cells = (cell for row in self.rows for cell in row.cells if not _GROUPED.fullmatch(cell))
        marks = {found[1] for cell in cells if (found := re.fullmatch(r"[-+]?\d*([.,])\d+", cell))}
        if not marks and self.separator == ",":
            return "."
        return marks.pop() if len(marks) == 1 else None


def read_sheet(content: bytes, name: str, is_header: Callable[[Collection[str]], bool], expected: str) -> Sheet:
    """Find the first row whose headings satisfy `is_header`, under whichever separator gives one."""
    text = as_text(content, name)
    top = "\n".join(line for line in text[:200_000].splitlines() if line.strip(",;\t| "))
    try:
        for separator in ",;\t|":
            if any(
                _is_header_row(row, is_header) for row in _rows("\n".join(top.split("\n")[:HEADER_WITHIN]), separator)
            ):
                rows = _rows(text, separator)
                return Sheet(name, separator, rows, next(row for row in rows if _is_header_row(row, is_header)))
    except (csv.Error, StopIteration):
        raise InputError(f"{name} cannot be read as CSV. Look for a quotation mark that is not closed.") from None
    raise InputError(f"{name} is not {expected}.")


def _is_header_row(row: Row, is_header: Callable[[Collection[str]], bool]) -> bool:
    return is_header({heading(cell) for cell in row.cells})


def _rows(text: str, separator: str) -> list[Row]:
    reader = csv.reader(StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    rows = (Row(reader.line_num, [cell.strip() for cell in cells]) for cells in reader)
    return [row for row in rows if any(row.cells)]
