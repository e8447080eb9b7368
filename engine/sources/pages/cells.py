"""A paste as a run of cells, and the words that sites put around a player's name."""

import csv
import re
import unicodedata
from contextlib import suppress
from typing import NamedTuple

from engine.core.errors import InputError
from engine.domain.league_rules import BENCH, INJURED, POSITIONS, TAXI, positions_in
from engine.domain.teams import TEAMS, team_spelt

# A 30-team league's rosters, with every stat on a line of its own, are about half of each.
MAX_BYTES, MOST_CELLS = 500_000, 30_000
LONGEST_CELL = 1000

_POSITION = "PG|SG|SF|PF|C|G|F"
_CODES = {
    spelling.upper(): team.team_id
    for team in TEAMS.values()
    for spelling in team.spellings
    if len(spelling) <= 4 and team_spelt(spelling)
}
_STATUS = r"GTD|DTD|INJ|OUT|SSPD|SUSP?|QUES|OFS|NA|IR|IL|[ODQPR]"
_NOTE = re.compile(r"(?i)(no )?(new )?player notes?|video forecast|day-to-day|questionable|probable|doubtful")
# Copying joins neighbours with no space, as in DTDUtahC.
_DETAIL = re.compile(
    rf"(?i)({_STATUS})??({'|'.join(_CODES)}|FA)??({_POSITION}|GF|FC|UTIL|UT|FLX|FLEX)?",
)
_SLOTS = {
    **dict.fromkeys(("UTIL", "UT", "UTL", "U", "FLX", "FLEX"), "UTIL"),
    **dict.fromkeys(("BN", "BE", "BENCH", "RES", "RESERVE", "RESERVES"), BENCH),
    **dict.fromkeys(("IR", "IL", "IL+", "IR+", "INJURED", "INJURED RESERVE", "INJURED LIST", "INJ RES"), INJURED),
    **dict.fromkeys(("TAXI", "TX", "TAXI SQUAD", "MINORS"), TAXI),
}
_STARTING = re.compile(rf"({_POSITION})(/({_POSITION}))*")
_INVISIBLE = re.compile("[\0\u200b\u200e\u200f\ufeff\ue000-\uf8ff\ufffc]")
# Of a roster file, the columns that matter, in the order that a page has them.
_FILE_COLUMNS = ("pos", "player", "team", "eligible", "status")
_NAME_COLUMNS = ("player", "name")
_NO_PLAYER = re.compile(r"(?i)player|name|totals?|[-( ]{0,3}(empty)?[-) ]{0,3}")
_FENCE = re.compile(r"```[a-z]*")
_GAME = re.compile(
    r"(?i)^(@|vs\b|at |final|[WL],? \d)|\d:\d\d|^(mon|tue|wed|thu|fri|sat|sun)\b|^\W*empty\W*$|^W?A? ?\("
)


class Cell(NamedTuple):
    text: str
    # Counted without the blank ones.
    line: int
    # Whether a file's heading says that it holds a player's name.
    is_player: bool = False


class Details(NamedTuple):
    """Team 0 is a player who has none."""

    team_id: int | None
    positions: frozenset[str]


def read_cells(text: str) -> list[Cell]:
    """Tabs and line breaks part cells, and so does a CSV file's separator."""
    if len(text) > MAX_BYTES:
        raise InputError(f"That is {len(text):,} characters, and a paste may have {MAX_BYTES:,}.")
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    lines = [line for line in text.splitlines() if line.strip() and not _FENCE.fullmatch(line)]
    separator, cells = _csv_separator(lines), []
    columns: list[int] = []
    player_column = None
    for number, line in enumerate(lines):
        parts = line.split("\t")
        if separator:
            with suppress(csv.Error):
                parts = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        headings = [part.strip('" ').lower() for part in parts] if len(parts) > 2 else []
        if fantrax := {"player", "eligible"} <= set(headings):
            columns = [headings.index(name) for name in _FILE_COLUMNS if name in headings]
        if separator or fantrax:
            player_column = next((headings.index(name) for name in _NAME_COLUMNS if name in headings), player_column)
        for column in [column for column in columns if column < len(parts)] if columns else range(len(parts)):
            if len(part := " ".join(parts[column].split())) > 1 and part[0] == part[-1] == '"' and part.count('"') == 2:
                part = part[1:-1].strip()
            is_player = column == player_column and len(parts) > 1 and not _NO_PLAYER.fullmatch(part)
            cells += [Cell(part, number, is_player)] if part else []
    if len(cells) > MOST_CELLS:
        raise InputError(f"That is {len(cells):,} lines or cells, and a paste may have {MOST_CELLS:,}.")
    return cells


def _csv_separator(lines: list[str]) -> str | None:
    """That of a heading row which has a column for the player."""
    for line in lines[:20]:
        found = re.search(r'(?i)(?:^|[,;|]) ?"?(?:player|name) *"? *([,;|])', line[:LONGEST_CELL])
        if found and line.count(found[1]) >= 2:
            return found[1]
    return None


def slot_in(text: str) -> str | None:
    label = text.upper().removesuffix(":")
    return _SLOTS.get(label) or (label if _STARTING.fullmatch(label) else None)


def without_notes(text: str) -> str:
    return _NOTE.sub(" ", text)


def details_in(text: str, *, whole: bool = True) -> Details | None:
    """The NBA team and positions in a text that has only those, a status and notes; or else that starts with them."""
    team_id, listed = None, set()
    # A team after @ is his opponent.
    for word in re.findall(r"@|[^\W\d_]+", without_notes(text)):
        # OG is a name, not a guard who is out.
        if not (found := _DETAIL.fullmatch(word)) or (found[1] and found[3] and not found[2]):
            if whole:
                return None
            break
        if found[2] and team_id is None:
            team_id = _CODES.get(found[2].upper(), 0)
        if found[3]:
            listed.add(found[3].upper())
    # Fantrax lists the slots that he fits after his positions: a PG is also a G, which does not make him an SG.
    positions = listed & set(POSITIONS)
    for group in listed & {"G", "F", "GF", "FC"}:
        if not (covered := positions_in(group)) & listed:
            positions |= covered
    return Details(team_id, frozenset(positions))


def is_game(text: str) -> bool:
    """Whether it tells of a game's opponent, time or score, or of an empty slot."""
    return bool(_GAME.search(text))


def is_label(text: str) -> bool:
    """Whether it could be a heading or a fantasy team's name, unlike a number, a game, a slot or a status."""
    if not re.search(r"[^\W\d_]|[\U0001F300-\U0001FAFF]", text) or len(text) > 60 or is_game(text):
        return False
    return not slot_in(text) and (details_in(text) is None or not text.isascii())
