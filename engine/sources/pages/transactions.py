"""A league's list of adds, drops and trades, as sentences (ESPN) or as a table (Yahoo, Fantrax)."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from engine.domain.names import PlayerIndex
from engine.domain.pasted_page import PageTransaction, WrittenTime
from engine.domain.transactions import Move
from engine.sources.pages.cells import Cell, is_label
from engine.sources.pages.rows import Row, find_rows

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DATE = re.compile(rf"(?i)(?:[a-z]{{3,9}},? )?({'|'.join(_MONTHS)})[a-z]*\.? (\d\d?)\b(?:,? (20\d\d))?")
_TIME = re.compile(r"(?i)\b(1[0-2]|0?\d):([0-5]\d) ?([ap])m")
_SENTENCE = re.compile(r"(?i)(.{1,60}?) (added|dropped|traded) (.{4,80}?)(?: (?:from|to) (.{1,80}))?")
_ADD = re.compile(r"(?i)(\$\d+ )?(from )?(free agen(t|ts|cy)|waivers?|add(ed)?|claim(ed)?)( \(?\$\d+\)?)?")
_DROP = re.compile(r"(?i)to (waivers|free agen(ts?|cy))|drop(ped)?")
_TRADE = re.compile(r"(?i)traded? to")
_BID = re.compile(r"\$(\d{1,4})")

_Dated = tuple[WrittenTime, Move, int | None]


def read_transactions(index: PlayerIndex, cells: Sequence[Cell], rows: Sequence[Row]) -> list[PageTransaction]:
    """Empty unless dated moves outnumber the page's other players, as they do not in a roster's sidebar."""
    dates = {at: when for at in range(len(cells)) if (when := _time_at(cells, at))}
    moves = [*_sentences(index, cells, dates)] or [*_table(cells, rows, dates)]
    if 2 * len(moves) <= len(rows) or sum(bool(row.spot.slot) for row in rows) >= 3:
        return []
    grouped = groupby(moves, key=lambda one: (one[0], {one[1].from_team, one[1].to_team} - {None}))
    return [
        PageTransaction(when, tuple(move for _, move, _ in own), next((bid for *_, bid in own if bid), None))
        for when, own in ((key[0], list(group)) for key, group in grouped)
    ]


def _time_at(cells: Sequence[Cell], at: int) -> WrittenTime | None:
    if not (day := _DATE.match(cells[at].text)):
        return None
    time = _TIME.search(" ".join(cell.text[:40] for cell in cells[at : at + 2]))
    hour, minute = (int(time[1]) % 12 + 12 * (time[3].lower() == "p"), int(time[2])) if time else (0, 0)
    return WrittenTime(_MONTHS.index(day[1].lower()) + 1, int(day[2]), hour, minute, int(day[3]) if day[3] else None)


def _bid(text: str) -> int | None:
    return int(found[1]) if (found := _BID.search(text)) else None


def _sentences(index: PlayerIndex, cells: Sequence[Cell], dates: dict[int, WrittenTime]) -> Iterator[_Dated]:
    """Each comes under its date."""
    when = None
    for at, cell in enumerate(cells):
        when = dates.get(at, when)
        if when and (said := _SENTENCE.fullmatch(cell.text)):
            team, verb, other = said[1], said[2].lower(), said[4]
            sides = {"added": (None, team), "dropped": (team, None), "traded": (team, other)}[verb]
            for row in find_rows(index, [Cell(said[3], 0)]) if other or verb != "traded" else ():
                yield when, Move(row.spot.name, row.spot.athlete_id, *sides), _bid(cell.text)


def _table(cells: Sequence[Cell], rows: Sequence[Row], dates: dict[int, WrittenTime]) -> Iterator[_Dated]:
    """Each entry is its players, with what became of them, then the team and the date."""
    traded: dict[WrittenTime, list[tuple[Row, str]]] = defaultdict(list)
    days = iter(dates)
    date_at = -1
    for row in rows:
        while date_at < row.end:
            date_at = next(days, len(cells))
        if date_at == len(cells):
            break
        texts = [cell.text for cell in cells[row.end : date_at][:40]]
        verb = next((text for text in texts if any(kind.fullmatch(text) for kind in (_ADD, _DROP, _TRADE))), None)
        team = next((cell.text for cell in cells[max(row.end, date_at - 3) : date_at][::-1] if is_label(cell.text)), "")
        if not verb or not team or team == verb:
            continue
        if _TRADE.fullmatch(verb):
            traded[dates[date_at]].append((row, team))
        else:
            sides = (team, None) if _DROP.fullmatch(verb) else (None, team)
            yield dates[date_at], Move(row.spot.name, row.spot.athlete_id, *sides), _bid(verb)
    for when, players in traded.items():
        for row, team in players:
            # Only who gets him is shown. Where the other side is cut off, it is still a trade and not an add.
            giver = next((other for _, other in players if other != team), "another team")
            yield when, Move(row.spot.name, row.spot.athlete_id, giver, team), None
