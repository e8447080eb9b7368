"""The players' rows on a page: a name, with a lineup slot before it and an NBA team and positions after it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from engine.domain.league import Rostered
from engine.domain.league_rules import BENCH, INJURED, TAXI
from engine.domain.matching import ExternalPlayer, match_players
from engine.domain.names import PlayerIndex
from engine.domain.spelling import MAX_NAME_LENGTH, SUFFIXES, Name, fold
from engine.domain.teams import team_spelt
from engine.sources.pages.cells import Cell, Details, details_in, is_game, slot_in, without_notes

# How many cells after a name may hold his team and positions.
DETAILS_WITHIN = 6
_LEAD = re.compile(r"(?:[^\w\s]+ ?|\(?\d[\d.]*\)?:? )*")
# Where a name may end: at a space or mark, or where a capital is glued to it.
_END = re.compile(r"(?<=[^\W_]|\.)(?=$|[\s,(|•·*]|-\s)|(?<=[^\WA-Z]|\.)(?=[A-Z])|(?<= II)(?!I)|(?<= III)|(?<= IV)")
# Fantrax's files give where he sits in a column after his positions.
_FILE_SLOTS = {"RES": BENCH, "MIN": TAXI, "IR": INJURED, "INJ RES": INJURED}


@dataclass(frozen=True)
class Row:
    # Its cells are [start, end).
    start: int
    end: int
    spot: Rostered
    # Whether both his team and positions are given.
    detailed: bool
    # Whether his slot comes from a heading above several rows.
    under_heading: bool = False
    # Whether it is a line of a file with a column of players.
    in_file: bool = False


class _Named(NamedTuple):
    slot: str | None
    name: str
    known: bool
    details: Details
    # Whether the cell has nothing else, as a headline or a team named after him has.
    alone: bool


def find_rows(index: PlayerIndex, cells: Sequence[Cell]) -> list[Row]:
    """Every known name that stands by itself, any other name that has a team and positions, and a file's players."""
    is_known = cache(lambda name: bool(index.named(name)))
    named, details_of = cache(lambda text: _name_in(is_known, text)), cache(_details_or_team)
    has_status_column = any(cell.text.lower() == "eligible" for cell in cells[:200])
    file_lines = {cell.line for cell in cells if cell.is_player}
    rows: list[Row] = []
    at = 0
    while at < len(cells):
        cell = cells[at]
        first, in_file = named(cell.text), cell.line in file_lines
        if cell.is_player and not first:
            first = _Named(None, cell.text[:40], False, Details(None, frozenset()), True)
        if not first or in_file != cell.is_player:
            at += 1
            continue
        floor = rows[-1].end if rows else 0
        before = next((n for n in range(at - 1, max(floor, at - 3) - 1, -1) if not _is_filler(cells[n].text)), None)
        before = None if before is not None and in_file and cells[before].line != cell.line else before
        slot = first.slot or (slot_in(cells[before].text) if before is not None else None)
        start = before if slot and not first.slot and before is not None else at
        (team_id, positions), end = first.details, at + 1
        for ahead in range(at + 1, min(len(cells), at + 1 + DETAILS_WITHIN)):
            if (team_id is not None and positions) or (in_file and cells[ahead].line != cell.line):
                break
            text = cells[ahead].text
            if (again := named(text)) and _same_name(first.name, again.name):
                first, more = again if again.known else first, again.details
            elif (found := details_of(text)) is None:
                if again or not (first.known or in_file) or ahead > end:
                    break
                continue
            elif slot and slot_in(text) and _starts_row(cells, ahead, named(_text_at(cells, ahead + 1))):
                break
            else:
                more = found
            learnt = (more.team_id if team_id is None else team_id, positions or more.positions)
            end = ahead + 1 if again or learnt != (team_id, positions) else end
            team_id, positions = learnt
        detailed = team_id is not None and bool(positions)
        if not (detailed or in_file) and not (first.alone and (first.known or (slot and team_id))):
            at += 1
            continue
        if has_status_column and end < len(cells) and cells[end].line == cells[at].line:
            slot = _FILE_SLOTS.get(cells[end].text.upper(), slot)
        spot = spot_for(index, first.name, Details(team_id, positions))
        rows.append(Row(start, end, replace(spot, slot=slot), detailed, in_file=in_file))
        at = end
    return rows


def spot_for(index: PlayerIndex, name: str, details: Details) -> Rostered:
    external = ExternalPlayer(name, details.team_id or None, position="/".join(details.positions))
    if not (player := match_players(index, [external])[0]):
        return Rostered(name, None, details.positions)
    spot = Rostered.of(player)
    return replace(spot, positions=details.positions or spot.positions)


def _text_at(cells: Sequence[Cell], at: int) -> str:
    return cells[at].text if at < len(cells) else ""


def _starts_row(cells: Sequence[Cell], at: int, next_name: _Named | None) -> bool:
    """Whether a lone position is the next player's slot."""
    return bool(next_name and not next_name.slot) and cells[at].line != cells[at - 1].line


def _is_filler(text: str) -> bool:
    return not re.search(r"\w", without_notes(text)) or text.lower().endswith(("headshot", "photo"))


def _details_or_team(text: str) -> Details | None:
    if " " in text and (team := team_spelt(text)):
        return Details(team.team_id, frozenset())
    return details_in(text)


def _same_name(text: str, other_text: str) -> bool:
    if text == other_text:
        return True
    one, other = Name.read(text), Name.read(other_text)
    if not (one.words and other.words):
        return False
    return one.letters == other.letters or one.is_initial_of(other) or other.is_initial_of(one)


def _name_in(is_known: Callable[[str], bool], cell: str) -> _Named | None:
    """The name that a cell starts with, after any number or slot."""
    if not re.search(r"[^\W\d]{2}", cell):
        return None
    text = without_notes(cell[: 2 * MAX_NAME_LENGTH]).strip()
    text = text[lead.end() :] if (lead := _LEAD.match(text)) else text
    if not re.search(r"[ .,]\w", text):
        return None
    word, _, rest = text.partition(" ")
    if slot := slot_in(word):
        text = rest.lstrip("-–: ")
    ends = [end.start() for end in _END.finditer(text[:MAX_NAME_LENGTH])][:8]
    names = [(text[:end], text[end:]) for end in ends if re.search(r"[ .,]\w", text[:end])]
    for name, rest in reversed(names):
        # A name cut off from its Jr. could be his father's.
        if is_known(name) and SUFFIXES.isdisjoint(fold(rest).split()[:1]):
            rest = rest.strip().removeprefix(name)
            details = details_in(rest, whole=False) or Details(None, frozenset())
            return _Named(slot, name, True, details, details_in(rest) is not None)
    if not text[:1].isupper() or details_in(text) is not None:
        return None
    for name, rest in names:
        rest = rest.strip().removeprefix(name)
        shown = details_in(rest)
        if not shown and (begun := details_in(rest, whole=False)) and begun.team_id and begun.positions:
            shown = begun
        if shown and len(Name.read(name).words) >= 2:
            return None if re.search(r"[\d:@]", name) or is_game(name) else _Named(slot, name, False, shown, True)
    return None
