"""Rows grouped into rosters, without the players whom a page only mentions, and each roster's name."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from statistics import median_low

from engine.domain.league import Rostered
from engine.domain.pasted_page import PageTeam
from engine.domain.spelling import fold
from engine.sources.pages.cells import Cell, is_label, slot_in
from engine.sources.pages.rows import Row

_RECORD = re.compile(r"\(?\b(\d{1,3})-(\d{1,3})(?:-(\d{1,3}))?\b\)?")


def team_and_record(text: str) -> tuple[str, tuple[int, int, int] | None]:
    found = _RECORD.search(text)
    if not found or not (found[0].startswith("(") or found.start() == 0):
        return text, None
    return text[: found.start()].strip(), (int(found[1]), int(found[2]), int(found[3] or 0))


def read_rosters(cells: Sequence[Cell], rows: Sequence[Row], known: Mapping[str, str]) -> list[PageTeam]:
    """`known` has the league's teams' names, by their folded form."""
    tables = _tables(cells, rows, known)
    ends = [0, *(table[-1].end for table in tables)]
    gaps = [[cell.text for cell in cells[end : table[0].start]] for end, table in zip(ends, tables, strict=False)]
    # What stands above most tables is their headings, not a name.
    seen = Counter(text for gap in gaps for text in set(gap))
    labels = [[text for text in gap if seen[text] <= max(1, len(gaps) // 2) and is_label(text)] for gap in gaps]
    # The site's menus come before the first table.
    labels[0] = labels[0][-max(1, median_low(map(len, labels[1:]))) :] if len(tables) > 1 else []
    teams = []
    for table, gap, own in zip(tables, gaps, labels, strict=True):
        named = [text for text in gap if fold(team_and_record(text)[0]) in known]
        # A lone roster's page names its opponent too.
        text = next(iter(named[-1:] + own if len(tables) > 1 else named if len(set(named)) == 1 else []), "")
        name, record = team_and_record(text)
        if text and not record:
            record = team_and_record(" ".join(gap[gap.index(text) + 1 :][:1]))[1]
        teams.append(PageTeam(name, distinct([row.spot for row in table]), record=record))
    return teams


def distinct(spots: Sequence[Rostered]) -> tuple[Rostered, ...]:
    """Each player once, the unmatched last."""
    first: dict[int | str, Rostered] = {}
    for spot in spots:
        first.setdefault(spot.name if spot.athlete_id is None else spot.athlete_id, spot)
    return tuple(sorted(first.values(), key=lambda spot: spot.athlete_id is None))


def _tables(cells: Sequence[Cell], rows: Sequence[Row], known: Mapping[str, str]) -> list[list[Row]]:
    """A table ends at a heading that is not repeated down the page, or where starters follow the bench."""
    seen, labelled = Counter(cell.text for cell in cells), cache(is_label)
    slotted = sum(bool(row.spot.slot) for row in rows) >= 3
    tables: list[list[Row]] = []
    for row in rows:
        last = tables[-1][-1] if tables else None
        # The rest of a file's line is about its player.
        own_lines = {cells[one.start].line for one in (last, row) if one and one.in_file}
        gap = [cell.text for cell in cells[last.end if last else 0 : row.start] if cell.line not in own_lines]
        labels = [text for text in gap if labelled(text)]
        headed = any((seen[text] == 1 and not _is_sentence(text)) or fold(text) in known for text in labels)
        # Some sites head the bench and IR once, and show a position where a starter has his slot.
        section = next((slot for text in reversed(gap) if len(text) > 5 and (slot := slot_in(text))), None)
        if last and section and not _has_empty_slot(gap) and (row.spot.starting or not row.spot.slot):
            row, headed = replace(row, spot=replace(row.spot, slot=section), under_heading=True), False
        elif last and not last.spot.starting and not headed and (not row.spot.slot or last.under_heading):
            slot = last.spot.slot if row.spot.starting or not row.spot.slot else row.spot.slot
            row = replace(row, spot=replace(row.spot, slot=slot), under_heading=last.under_heading)
        if not last:
            ended = True
        elif row.spot.slot and last.spot.slot:
            first = tables[-1][0].spot.slot
            again = row.spot.slot == first and any(other.spot.slot != first for other in tables[-1])
            ended = row.spot.starting and bool(labels) and (again or (headed and not last.spot.starting))
        else:
            ended = headed or (slotted and bool(row.spot.slot) and bool(labels))
        if ended:
            tables.append([])
        tables[-1].append(row)
    if slotted:
        tables = [table for table in tables if any(row.spot.slot for row in table)]
    return _without_strays(tables)


def _is_sentence(text: str) -> bool:
    """As the note on a player under his row is."""
    return text[0].isupper() and sum(word.islower() for word in text.split()) >= 3


def _has_empty_slot(gap: Sequence[str]) -> bool:
    return any("empty" in text.lower() for text in gap[-8:])


def _in_slots(table: Sequence[Row]) -> set[int]:
    return {row.spot.athlete_id for row in table if row.spot.athlete_id and row.spot.slot}


def _without_strays(tables: list[list[Row]]) -> list[list[Row]]:
    """A table that repeats another's players joins it, and one far shorter than the rest is a sidebar."""
    kept: list[list[Row]] = []
    for table in tables:
        names = {row.spot.name for row in table}
        repeats = kept and 2 * len(names & {row.spot.name for row in kept[-1]}) > len(names)
        # No player has a slot on two teams.
        if repeats or (kept and _in_slots(table) & _in_slots(kept[-1])):
            kept[-1] += table
        else:
            kept.append(table)
    longest = max(len({row.spot.name for row in table}) for table in kept)
    return [table for table in kept if 2 * len(table) > longest]
