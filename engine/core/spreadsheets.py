"""CSV files that are safe to open in a spreadsheet."""

import csv
from collections.abc import Iterable
from io import StringIO


def csv_bytes(rows: Iterable[Iterable[object]], encoding: str = "utf-8") -> bytes:
    text = StringIO()
    csv.writer(text).writerows([_escape_formula(cell) for cell in row] for row in rows)
    return text.getvalue().encode(encoding)


def _escape_formula(cell: object) -> object:
    """Prevents CSV injection: a spreadsheet runs a cell that begins like a formula, unless an apostrophe is first."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell
