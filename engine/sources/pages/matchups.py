"""The score at the top of a matchup page: two teams, with their points or their totals in each category."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from engine.domain.league_rules import FEWER_IS_BETTER, ITEMS, Category, item_name
from engine.domain.pasted_page import PageTeam
from engine.domain.spelling import fold
from engine.sources.pages.cells import Cell, is_label
from engine.sources.pages.rosters import team_and_record

_VALUE = re.compile(r"-+|[\d,]*\.?\d+(/\d+)?\*?")
_POINTS = re.compile(r"\d{1,2},\d{3}(\.\d+)?|\d{1,5}(\.\d\d?)?")
_PAIRS = {"FGM/A": "FGM/FGA", "FTM/A": "FTM/FTA", "3PTM/A": "3PM/3PA"}
# For a page that shows a percentage without its attempts: about this many for each point scored.
_ATTEMPTS_PER_POINT = {"FG%": 0.78, "FT%": 0.19, "3PT%": 0.33}


def read_matchup(cells: Sequence[Cell], known: Mapping[str, str]) -> list[PageTeam]:
    """Two teams, or none. `cells` end where the players begin."""
    texts = [cell.text for cell in cells[:1000]]
    return _categories(texts) or _points(texts, known)


def _column(text: str) -> str | None:
    name = item_name(text.rstrip("*"))
    name = _PAIRS.get(name, name)
    parts = name.split("/") if name != "A/TO" else [name]
    return name if all(part in ITEMS or len(Category(part).parts) == 2 for part in parts) else None


def _categories(texts: Sequence[str]) -> list[PageTeam]:
    columns: list[str] = []
    sides: list[tuple[str, dict[str, str]]] = []
    name, at = "", 0
    while at < len(texts) and len(sides) < 2:
        values = texts[at : at + len(columns)]
        if column := _column(texts[at]):
            columns = [*columns, column] if at and _column(texts[at - 1]) else [column]
        elif name and len(columns) >= 4 and len(values) == len(columns) and all(map(_VALUE.fullmatch, values)):
            sides.append((name, dict(zip(columns, values, strict=True))))
            name, at = "", at + len(columns) - 1
        elif is_label(texts[at]):
            name = texts[at]
        at += 1
    if len(sides) < 2:
        return []
    one, other = (_numbers(shown) for _, shown in sides)
    # Lower is better in a few; the parts of a ratio are shown beside it but not scored.
    edges = [
        (one[name] - other[name]) * (-1 if name in FEWER_IS_BETTER else 1)
        for name in columns
        if name in one.keys() & other
    ]
    led = (sum(edge > 0 for edge in edges), sum(edge < 0 for edge in edges))
    return [
        replace(_team(name), points=points, totals=_totals(numbers))
        for (name, _), numbers, points in zip(sides, (one, other), led, strict=True)
    ]


def _numbers(shown: Mapping[str, str]) -> dict[str, float]:
    numbers: dict[str, float] = {}
    for column, text in shown.items():
        values = [float(value) for value in re.findall(r"\d*\.?\d+", text.replace(",", ""))] or [0.0]
        numbers |= dict(zip(column.split("/") if len(values) > 1 else [column], values, strict=False))
    return numbers


def _totals(numbers: Mapping[str, float]) -> dict[str, float]:
    totals = {item: value for item, value in numbers.items() if item in ITEMS}
    for ratio, per_point in _ATTEMPTS_PER_POINT.items():
        made, tried = Category(ratio).parts
        if ratio in numbers and tried not in totals:
            share = numbers[ratio] / (100 if numbers[ratio] > 1 else 1)
            totals[tried] = totals[made] / share if made in totals and share else per_point * totals.get("PTS", 0)
            totals[made] = share * totals[tried]
    return totals


def _team(text: str) -> PageTeam:
    name, record = team_and_record(text)
    return PageTeam(name, record=record)


def _points(texts: Sequence[str], known: Mapping[str, str]) -> list[PageTeam]:
    """Each score follows its team, or the two stand between the teams."""
    scores = [at for at, text in enumerate(texts) if _POINTS.fullmatch(text)]
    names = [fold(_team(text).name) for text in texts]
    teams = sorted(names.index(name) for name in known if name in names)
    if len(teams) != 2:
        if len(scores) < 2 or not any(re.match(r"(?i)vs\.?$|matchup|box score", text) for text in texts):
            return []
        labels = [at for at, text in enumerate(texts) if is_label(text)]
        first = [at for at in labels if at < scores[0]][-1:]
        teams = first + [at for at in labels if at > scores[0]][:1]
    if len(teams) != 2 or len(scores := [at for at in scores if at > teams[0]]) < 2:
        return []
    return [
        replace(_team(texts[team]), points=float(texts[score].replace(",", "")))
        for team, score in zip(teams, scores[:2], strict=True)
    ]
