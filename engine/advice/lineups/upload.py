"""The file to upload back to the site."""

import csv
from io import StringIO
from itertools import cycle

from engine.advice.lineups.lineup import Lineups
from engine.domain.contest import Contest


def upload_csv(contest: Contest, answer: Lineups) -> bytes:
    """New lineups for a salary list. For an entries file, its entries; a late swap leaves some as they came."""
    rows = [[player.id for player in lineup.players] for lineup in answer.lineups]
    if answer.late_swap:
        swapped = {number: rows[number] for number, lineup in enumerate(answer.lineups) if not lineup.kept}
        rows = [
            swapped.get(number) or [listing.site_id if listing else "" for listing in entry.lineup]
            for number, entry in enumerate(contest.entries)
        ]
    if contest.entries:
        rows = [[*entry.cells, *row] for entry, row in zip(contest.entries, cycle(rows))]
    text = StringIO()
    header = [*(contest.entry_header if contest.entries else ()), *contest.rules.slots]
    csv.writer(text).writerows([_escape_formula(cell) for cell in row] for row in (header, *rows))
    return text.getvalue().encode()


def _escape_formula(cell: str) -> str:
    """Prevents CSV injection: a spreadsheet runs a cell that begins like a formula, unless an apostrophe is first."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
