"""The file to upload back to the site."""

from itertools import cycle

from engine.advice.lineups.lineup import Lineups
from engine.core.spreadsheets import csv_bytes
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
    header = [*(contest.entry_header if contest.entries else ()), *contest.rules.slots]
    return csv_bytes([header, *rows])
