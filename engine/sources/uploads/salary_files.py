"""DraftKings and FanDuel exports: plain lists, upload templates and entries files."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from pathlib import Path

import numpy as np

from engine.core.clock import NEW_YORK
from engine.core.errors import InputError
from engine.domain.contest import Contest, Entry, Listing
from engine.domain.contest_rules import DK_CLASSIC, DK_SHOWDOWN, FD_CLASSIC, FD_CLASSIC_2026, ContestRules
from engine.domain.injuries import Status
from engine.domain.spelling import fold
from engine.sources.uploads.sheets import (
    LONGEST_CELL,
    Columns,
    Row,
    Sheet,
    check_size,
    excerpt,
    heading,
    read_sheet,
    read_upload,
)

MAX_BYTES = 2_000_000
MOST_LISTINGS, MOST_ENTRIES = 1200, 2000
SALARY_STEP = 50

_DK_COLUMNS = ("Name", "ID", "Roster Position", "Salary", "Game Info", "TeamAbbrev", "AvgPointsPerGame")
_FD_COLUMNS = ("Id", "Position", "Nickname", "FPPG", "Salary", "Game", "Team")
_DK_OPTIONAL, _FD_OPTIONAL = ("Name + ID", "Status"), ("Roster Position", "Injury Indicator")
_ENTRY_COLUMNS = {"entryid", "contestname", "contestid", "entryfee"}
_STATUSES = {
    **dict.fromkeys(("O", "OUT", "IR", "NA", "SUSP"), Status.OUT),
    **dict.fromkeys(("D", "DOUBTFUL"), Status.DOUBTFUL),
    **dict.fromkeys(("Q", "QUESTIONABLE"), Status.QUESTIONABLE),
    **dict.fromkeys(("GTD", "DTD"), Status.DAY_TO_DAY),
    **dict.fromkeys(("P", "PROBABLE"), Status.PROBABLE),
}
_GAME = re.compile(r"(\w+ ?@ ?\w+)(?: +(\d\d?/\d\d?/\d{4} \d\d?:\d\d ?[AP]M) ET)?")
# A slash parts the slots, but is also inside the names of two of FanDuel's: SF/PF/G/F/F/C/UTIL.
_FD_SLOT = re.compile(r"G/F|F/C|[^/]+")


def open_contest(path: Path) -> Contest:
    return read_contest(read_upload(path, MAX_BYTES), path.name)


def read_contest(content: bytes, name: str) -> Contest:
    check_size(name, len(content), MAX_BYTES)
    sheet, header = read_sheet(
        content, name, _is_header, "a DraftKings or FanDuel NBA salary file. Export one from the contest's page"
    )
    # The table may share its rows with instructions and entries.
    headings = [heading(cell) for cell in header.cells]
    first = min(headings.index(column) for column in map(heading, _DK_COLUMNS + _FD_COLUMNS) if column in headings)
    draftkings = "nickname" not in headings
    if draftkings and "rosterposition" in headings:
        positions = sheet.columns(header, ["Roster Position"], most_rows=MOST_LISTINGS, first_column=first)
        if "T1" in map(str.upper, positions.distinct("Roster Position")):
            raise InputError(f"{name} is for a Tiers contest, which is not supported. I build Classic and Showdown.")
    required, optional = (_DK_COLUMNS, _DK_OPTIONAL) if draftkings else (_FD_COLUMNS, _FD_OPTIONAL)
    table = sheet.columns(header, required, optional, most_rows=MOST_LISTINGS, first_column=first)
    if not table.lines:
        raise InputError(f"{name} lists no players.")

    listings = _each_once(table, _draftkings_listings(table) if draftkings else _fanduel_listings(table))
    slots = {slot for listing in listings.values() for slot in listing.slots}
    if draftkings:
        rules = DK_SHOWDOWN if "CPT" in slots else DK_CLASSIC
    elif any(label.lower().startswith("mvp") for label in (*headings, *slots)):
        raise InputError(f"{name} is for FanDuel's single-game contest. I build FanDuel Classic lineups only.")
    else:
        rules = FD_CLASSIC_2026 if "UTIL" in slots else FD_CLASSIC
    if unknown := sorted(slots - set(rules.slots)):
        raise InputError(f"{name} has the position {unknown[0]}, which is not one of NBA {rules.name}.")
    return Contest(rules, list(listings.values()), *_entries(sheet, header, rules, listings))


def _is_header(headings: Collection[str]) -> bool:
    return "name+id" in headings or ("salary" in headings and ("teamabbrev" in headings or "nickname" in headings))


def _each_once(table: Columns, rows: Iterator[Listing]) -> dict[str, Listing]:
    """By id. A row may be repeated, but a player under a second id is from another slate, unless as captain."""
    listings: dict[str, Listing] = {}
    ids: dict[tuple[tuple[str, str], bool], str] = {}
    for line, listing in zip(table.lines, rows, strict=True):
        where = f"{table.name}, line {line}"
        if listings.setdefault(listing.site_id, listing) != listing:
            raise InputError(f"{where}: the id {listing.site_id} is used by two different rows.")
        if ids.setdefault((listing.person, "CPT" in listing.slots), listing.site_id) != listing.site_id:
            raise InputError(f"{where}: {excerpt(listing.name)} is listed twice, under two ids. Use one slate's file.")
    return listings


def _draftkings_listings(table: Columns) -> Iterator[Listing]:
    ids, salaries, averages = table.numbers("ID", whole=True), _salaries(table), _averages(table, "AvgPointsPerGame")
    names, teams, slots = (_filled(table, column) for column in ("Name", "TeamAbbrev", "Roster Position"))
    id_cells, labels, statuses = map(table.texts, ("ID", "Name + ID", "Status"))
    for row, cell in enumerate(table.texts("Game Info")):
        game = _GAME.fullmatch(info := " ".join(cell.upper().split()))
        postponed, started = info.startswith(("POSTPONED", "CANCEL")), info.startswith(("IN PROGRESS", "FINAL"))
        if not (game or postponed or started):
            raise table.fault(row, "Game Info", "is not like DEN@SAS 03/12/2026 09:00PM ET")
        if not ids[row] > 0 or "e" in id_cells[row].lower():
            raise table.fault(row, "ID", "is not a whole id; download the file again")
        try:
            tip = _tip(game[2]) if game and game[2] else None
        except ValueError:
            raise table.fault(row, "Game Info", "has a date that is not month/day/year") from None
        yield Listing(
            site_id=f"{ids[row]:.0f}",
            name=names[row],
            team=fold(teams[row]).upper(),
            # Games that have begun are not named, so they count as one.
            game=game[1].replace(" ", "") if game else "",
            slots=frozenset(slots[row].upper().replace(" ", "").split("/")),
            salary=salaries[row],
            average=averages[row],
            tip=tip,
            status=_STATUSES.get(statuses[row].upper()),
            postponed=postponed,
            started=started or "(LOCKED)" in labels[row].upper(),
        )


def _fanduel_listings(table: Columns) -> Iterator[Listing]:
    salaries, averages = _salaries(table), _averages(table, "FPPG")
    names, teams, games = (_filled(table, column) for column in ("Nickname", "Team", "Game"))
    positions, roster_positions, statuses = map(table.texts, ("Position", "Roster Position", "Injury Indicator"))
    for row, site_id in enumerate(table.texts("Id")):
        if not re.fullmatch(r"\d+-\d+", site_id):
            raise table.fault(row, "Id", "is not like 55014-9488; download the file again")
        if not (slots := _FD_SLOT.findall("".join((roster_positions[row] or positions[row]).upper().split()))):
            raise table.fault(row, "Position", "is empty")
        yield Listing(
            site_id=site_id,
            name=names[row],
            team=fold(teams[row]).upper(),
            game=games[row].upper().replace(" ", ""),
            slots=frozenset(slots),
            salary=salaries[row],
            average=averages[row],
            status=_STATUSES.get(statuses[row].upper()),
        )


@lru_cache(maxsize=64)
def _tip(text: str) -> datetime:
    tip = datetime.strptime(text.replace(" ", ""), "%m/%d/%Y%I:%M%p").replace(tzinfo=NEW_YORK)
    if not 2000 <= tip.year < 2200:
        raise ValueError(text)
    return tip


def _filled(table: Columns, column: str) -> list[str]:
    texts = [" ".join(text.split()) for text in table.texts(column)]
    if "" in texts:
        raise table.fault(texts.index(""), column, "is empty")
    return texts


def _salaries(table: Columns) -> list[int]:
    salaries = table.numbers("Salary", whole=True)
    if not (sound := (salaries > 0) & (salaries < 100_000) & (salaries % SALARY_STEP == 0)).all():
        raise table.fault(int(sound.argmin()), "Salary", f"is not a salary under $100,000 in steps of ${SALARY_STEP}")
    return salaries.astype(int).tolist()


def _averages(table: Columns, column: str) -> list[float]:
    averages = np.nan_to_num(table.numbers(column))
    if (absurd := abs(averages) > 150).any():
        raise table.fault(int(absurd.argmax()), column, "is more than anyone averages")
    return averages.tolist()


def _entries(
    sheet: Sheet, table_header: Row, rules: ContestRules, listings: dict[str, Listing]
) -> tuple[tuple[str, ...], tuple[Entry, ...]]:
    above = sheet.rows(table_header.line - 1)
    header = next((row for row in above if "entryid" in map(heading, row.cells)), None)
    if header is None:
        return (), ()
    headings = [heading(cell) for cell in header.cells]
    about = sorted(headings.index(column) for column in _ENTRY_COLUMNS if column in headings)
    places = [column for column, cell in enumerate(header.cells) if cell.upper() in rules.slots]
    if tuple(header.cells[column].upper() for column in places) != rules.slots:
        raise InputError(f"{sheet.name}, line {header.line}: the entries' slots are not {', '.join(rules.slots)}.")

    def listed(row: Row, cell: str) -> Listing | None:
        found = re.search(r"\d+-\d+|\d{4,}", cell[: 2 * LONGEST_CELL])
        if cell and not (found and found[0] in listings):
            raise InputError(f"{sheet.name}, line {row.line}: {excerpt(cell)} is not in the file's list of players.")
        if found and "(LOCKED)" in cell.upper():
            return replace(listings[found[0]], started=True)
        return listings[found[0]] if found else None

    id_column = headings.index("entryid")
    entries: list[Entry] = []
    for row in sheet.rows():
        if row.line > header.line and row.cells != header.cells and (entry_id := row.cell(id_column)):
            if len(entries) == MOST_ENTRIES:
                raise InputError(f"{sheet.name} has more than {MOST_ENTRIES:,} entries, which is the limit.")
            if not entry_id.isdigit() or len(entry_id) > LONGEST_CELL:
                where = f"{sheet.name}, line {row.line}"
                raise InputError(f"{where}: {excerpt(entry_id)} is not an entry id; export it again.")
            entries.append(Entry(tuple(map(row.cell, about)), tuple(listed(row, row.cell(at)) for at in places)))
    return tuple(map(header.cell, about)), tuple(entries)
