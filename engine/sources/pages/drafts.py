"""Draft results and a draft room's pick history."""

import re
from collections.abc import Sequence

from engine.domain.draft import Pick
from engine.sources.pages.cells import Cell, is_label
from engine.sources.pages.rows import Row

_ROUND = re.compile(r"(?i)(?:round|rd\.?) ?(\d{1,2})")
_ROUND_AND_PICK = re.compile(r"(?i)(?:R(?:ound )?(\d{1,2}),? ?P(?:ick )?(\d{1,3})|(\d{1,2})\.(\d\d))(?: ?[-–] ?(.+))?")
_NUMBER = re.compile(r"#?(\d{1,3})[.)]?(?: |$)")
_PRICE = re.compile(r"\$(\d{1,4})")


def read_picks(cells: Sequence[Cell], rows: Sequence[Row]) -> list[Pick]:
    """Empty unless the page speaks of a draft, and most rows have a pick's number and a team."""
    if not any(re.match(r"(?i)(round|rd\.?) ?\d|R\d+, ?P\d|(pick|draft (results|recap))$", c.text) for c in cells):
        return []
    found: list[tuple[int, int, str, Row, int | None]] = []
    round_number = 0
    for at, row in enumerate(rows):
        before = [cell.text for cell in cells[rows[at - 1].end if at else 0 : row.start]]
        after = [cell.text for cell in cells[row.end : rows[at + 1].start if at + 1 < len(rows) else None][:3]]
        round_number = next((int(one[1]) for text in before[::-1] if (one := _ROUND.fullmatch(text))), round_number)
        team = next((text for text in after if is_label(text) and not _ROUND.fullmatch(text)), None)
        price = next((int(one[1]) for text in after if (one := _PRICE.fullmatch(text))), None)
        coded = [one for text in after[:1] if (one := _ROUND_AND_PICK.fullmatch(text)) and one[1]]
        coded += [one for text in before[-1:] if (one := _ROUND_AND_PICK.fullmatch(text))]
        numbered = [one for text in (cells[row.start].text, *before[:-3:-1]) if (one := _NUMBER.match(text))]
        if coded and (team := coded[0][5] or team):
            found.append((int(coded[0][1] or coded[0][3]), int(coded[0][2] or coded[0][4]), team, row, price))
        elif numbered and team:
            found.append((round_number, int(numbered[0][1]), team, row, price))
    teams = len({team for _, _, team, _, _ in found})
    if 2 * len(found) <= len(rows) or teams < min(2, len(found)):
        return []
    # Some sites count from 1 again in each round.
    per_round = max([teams, *(number for round_number, number, *_ in found if round_number == 1)])
    picks = [
        Pick(
            number + (max(0, round_number - 1) * per_round if number <= per_round else 0),
            team,
            row.spot.name,
            row.spot.athlete_id,
            price,
        )
        for round_number, number, team, row, price in found
    ]
    return sorted(picks, key=lambda pick: pick.number)
