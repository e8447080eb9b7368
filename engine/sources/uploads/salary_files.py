"""DraftKings and FanDuel exports: plain lists, upload templates and entries files."""

import re
from collections.abc import Collection
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from pathlib import Path

from engine.core.clock import NEW_YORK
from engine.core.errors import InputError
from engine.domain.contest import Contest, Entry, Listing
from engine.domain.contest_rules import DK_CLASSIC, DK_SHOWDOWN, FD_CLASSIC, ContestRules
from engine.domain.names import fold
from engine.domain.news import Status
from engine.sources.uploads.sheets import Row, Sheet, check_size, heading, read_sheet, read_upload

MAX_BYTES = 2_000_000
MOST_LISTINGS, MOST_ENTRIES = 1200, 2000
SALARY_STEP = 50

_DK_COLUMNS = ("Name", "ID", "Roster Position", "Salary", "Game Info", "TeamAbbrev", "AvgPointsPerGame")
_FD_COLUMNS = ("Id", "Position", "Nickname", "FPPG", "Salary", "Game", "Team")
_ENTRY_COLUMNS = {"entryid", "contestname", "contestid", "entryfee"}
_STATUSES = {
    **dict.fromkeys(("O", "OUT", "IR", "NA", "SUSP"), Status.OUT),
    **dict.fromkeys(("D", "DOUBTFUL"), Status.DOUBTFUL),
    **dict.fromkeys(("Q", "QUESTIONABLE", "GTD", "DTD"), Status.DAY_TO_DAY),
    **dict.fromkeys(("P", "PROBABLE"), Status.PROBABLE),
}
_GAME = re.compile(r"(\w+ ?@ ?\w+)(?: +(\d\d?/\d\d?/\d{4} \d\d?:\d\d ?[AP]M) ET)?")


def open_contest(path: Path) -> Contest:
    return read_contest(read_upload(path, MAX_BYTES), path.name)


def read_contest(content: bytes, name: str) -> Contest:
    check_size(name, len(content), MAX_BYTES)
    sheet = read_sheet(
        content, name, _is_header, "a DraftKings or FanDuel NBA salary file. Export one from the contest's page"
    )
    # The table may share its rows with instructions and entries.
    headings = [heading(cell) for cell in sheet.header.cells]
    first = min(headings.index(column) for column in map(heading, _DK_COLUMNS + _FD_COLUMNS) if column in headings)
    sheet = replace(sheet, first_column=first)
    draftkings = "nickname" not in sheet.columns
    sheet.require(_DK_COLUMNS if draftkings else _FD_COLUMNS)
    if any(column.startswith("mvp") for column in sheet.columns):
        raise InputError(f"{name} is for FanDuel's single-game contest. I build FanDuel Classic lineups only.")
    if not 0 < len(sheet.rows) <= MOST_LISTINGS:
        raise InputError(f"{name} lists {len(sheet.rows)} players; I need from 1 to {MOST_LISTINGS}.")

    listings: dict[str, Listing] = {}
    for row in sheet.rows:
        listing = _draftkings_listing(sheet, row) if draftkings else _fanduel_listing(sheet, row)
        if listings.setdefault(listing.site_id, listing) != listing:
            raise sheet.fault(row, "ID", "is used by two different rows")
    slots = {slot for listing in listings.values() for slot in listing.slots}
    rules = (DK_SHOWDOWN if "CPT" in slots else DK_CLASSIC) if draftkings else FD_CLASSIC
    if unknown := sorted(slots - set(rules.slots)):
        raise InputError(f"{name} has the position {unknown[0]}, which is not one of NBA {rules.name}.")
    return Contest(rules, list(listings.values()), *_entries(sheet, rules, listings))


def _is_header(headings: Collection[str]) -> bool:
    return "salary" in headings and any(name in headings for name in ("name+id", "teamabbrev", "nickname"))


def _draftkings_listing(sheet: Sheet, row: Row) -> Listing:
    info = sheet.text(row, "Game Info").upper()
    game = _GAME.fullmatch(info)
    postponed, started = info.startswith(("POSTPONED", "CANCEL")), info.startswith(("IN PROGRESS", "FINAL"))
    if not (game or postponed or started):
        raise sheet.fault(row, "Game Info", "is not like DEN@SAS 03/12/2026 09:00PM ET")
    site_id = sheet.number(row, "ID", whole=True)
    if not site_id or site_id < 0 or "e" in sheet.text(row, "ID").lower():
        raise sheet.fault(row, "ID", "is not a whole id; download the file again")
    try:
        tip = _tip(game[2]) if game and game[2] else None
    except ValueError:
        raise sheet.fault(row, "Game Info", "has a date that is not month/day/year") from None
    return Listing(
        site_id=f"{site_id:.0f}",
        name=_filled(sheet, row, "Name"),
        team=fold(_filled(sheet, row, "TeamAbbrev")).upper(),
        # Games that have begun are not named, so they count as one, which can never make a lineup illegal.
        game=game[1] if game else "",
        slots=_slots(_filled(sheet, row, "Roster Position")),
        salary=_salary(sheet, row),
        average=_average(sheet, row, "AvgPointsPerGame"),
        tip=tip,
        status=_STATUSES.get(sheet.text(row, "Status").upper()),
        postponed=postponed,
        started=started or "(LOCKED)" in sheet.text(row, "Name + ID").upper(),
    )


def _fanduel_listing(sheet: Sheet, row: Row) -> Listing:
    if not re.fullmatch(r"\d+-\d+", site_id := sheet.text(row, "Id")):
        raise sheet.fault(row, "Id", "is not like 55014-9488; download the file again")
    return Listing(
        site_id=site_id,
        name=_filled(sheet, row, "Nickname"),
        team=fold(_filled(sheet, row, "Team")).upper(),
        game=_filled(sheet, row, "Game").upper(),
        slots=_slots(sheet.text(row, "Roster Position") or _filled(sheet, row, "Position")),
        salary=_salary(sheet, row),
        average=_average(sheet, row, "FPPG"),
        status=_STATUSES.get(sheet.text(row, "Injury Indicator").upper()),
    )


@lru_cache(maxsize=64)
def _tip(text: str) -> datetime:
    return datetime.strptime(text.replace(" ", ""), "%m/%d/%Y%I:%M%p").replace(tzinfo=NEW_YORK)


def _filled(sheet: Sheet, row: Row, column: str) -> str:
    if text := sheet.text(row, column):
        return " ".join(text.split())
    raise sheet.fault(row, column, "is empty")


def _slots(text: str) -> frozenset[str]:
    return frozenset(slot.strip() for slot in text.upper().split("/"))


def _salary(sheet: Sheet, row: Row) -> int:
    salary = sheet.number(row, "Salary", whole=True)
    if not salary or not 0 < salary < 100_000 or salary % SALARY_STEP:
        raise sheet.fault(row, "Salary", f"is not a salary in steps of ${SALARY_STEP}")
    return int(salary)


def _average(sheet: Sheet, row: Row, column: str) -> float:
    average = sheet.number(row, column) or 0
    if abs(average) > 150:
        raise sheet.fault(row, column, "is more than anyone averages")
    return average


def _entries(
    sheet: Sheet, rules: ContestRules, listings: dict[str, Listing]
) -> tuple[tuple[str, ...], tuple[Entry, ...]]:
    above = (row for row in sheet.all_rows if row.line < sheet.header.line)
    header = next((row for row in above if "entryid" in map(heading, row.cells)), None)
    if header is None:
        return (), ()
    about = [column for column, cell in enumerate(header.cells) if heading(cell) in _ENTRY_COLUMNS]
    places = [column for column, cell in enumerate(header.cells) if cell.upper() in rules.slots]
    if tuple(header[column].upper() for column in places) != rules.slots:
        raise InputError(f"{sheet.name}, line {header.line}: the entries' slots are not {', '.join(rules.slots)}.")

    def listed(row: Row, cell: str) -> Listing | None:
        found = re.search(r"\d+-\d+|\d{4,}", cell)
        if cell and not (found and found[0] in listings):
            raise InputError(f"{sheet.name}, line {row.line}: “{cell[:40]}” is not in the file's list of players.")
        if found and "(LOCKED)" in cell.upper():
            return replace(listings[found[0]], started=True)
        return listings[found[0]] if found else None

    rows = [row for row in sheet.all_rows if row.line > header.line and row[about[0]]]
    if len(rows) > MOST_ENTRIES:
        raise InputError(f"{sheet.name} has {len(rows)} entries, and the limit is {MOST_ENTRIES}.")
    if damaged := next((row for row in rows if not row[about[0]].isdigit()), None):
        raise InputError(
            f"{sheet.name}, line {damaged.line}: “{damaged[about[0]][:40]}” is not an entry id; export it again."
        )
    entries = (Entry(tuple(row[at] for at in about), tuple(listed(row, row[at]) for at in places)) for row in rows)
    return tuple(header[column] for column in about), tuple(entries)
