"""Numbers as spreadsheets write them: either decimal mark, thousands separators, signs and units."""

import math
import re
from collections.abc import Callable, Iterable

# Past this a float no longer holds every whole number.
LARGEST = 1e15
AMBIGUOUS = "could be a decimal or thousands; write it without the separator"
GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}(\1\d{3})*")

_BLANKS = {"", "na", "n/a", "nan", "null", "none", "-", "–", "—", "#n/a"}
# Each digit can match in one way only, so a failed match takes linear time.
_NUMBER = re.compile(r"[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d{1,2})?")
_DECIMAL = re.compile(r"[-+]?\d*([.,])\d+")
_DECORATION = re.compile(r"[\s$'’]")


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """The marks of those cells that can only be decimals."""
    return {found[1] for cell in cells if (found := _DECIMAL.fullmatch(cell)) and not GROUPED.fullmatch(cell)}


def read_number(cell: str, decimal_mark: Callable[[], str | None], *, whole: bool) -> float:
    """NaN for a blank; a ValueError says what is wrong. Where it is `whole`, 7.500 can only mean thousands."""
    if cell.isascii() and cell.isdigit():
        number = float(cell)
    elif (text := _DECORATION.sub("", cell).replace("−", "-").casefold()) in _BLANKS:
        return math.nan
    else:
        scale, text = 100 if text.endswith("%") else 1, text.removesuffix("%")
        if text.startswith("(") and text.endswith(")"):
            text = f"-{text[1:-1]}"
        if grouped := GROUPED.fullmatch(text):
            if not (whole or grouped[2] or decimal_mark()):
                raise ValueError(AMBIGUOUS)
            thousands = whole or grouped[2] or grouped[1] != decimal_mark()
            text = text.replace(grouped[1], "" if thousands else ".")
        elif "," in text:
            text = text.replace(",", "") if "." in text[text.rindex(",") :] else text.replace(".", "").replace(",", ".")
        if not _NUMBER.fullmatch(text) or (whole and not (float(text) / scale).is_integer()):
            raise ValueError("is not a whole number" if whole else "is not a number")
        number = float(text) / scale
    if abs(number) >= LARGEST:
        raise ValueError("is too large")
    return number
