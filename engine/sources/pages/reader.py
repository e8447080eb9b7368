"""Tells what kind of page was pasted, and reads it."""

import re
from collections.abc import Iterable, Sequence

from engine.core.errors import InputError
from engine.domain.league import Rostered
from engine.domain.names import PlayerIndex
from engine.domain.pasted_league import MOST_PLAYERS, MOST_TEAMS
from engine.domain.pasted_page import Page, PageKind, PageTeam
from engine.domain.spelling import fold
from engine.sources.pages.cells import Cell, is_label, read_cells
from engine.sources.pages.drafts import read_picks
from engine.sources.pages.matchups import read_matchup
from engine.sources.pages.rosters import distinct, read_rosters
from engine.sources.pages.rows import Row, find_rows
from engine.sources.pages.transactions import read_transactions
from engine.sources.pages.typed_list import read_list

_UNOWNED = re.compile(r"FA|Free Agent|WA?( ?\(.+\))|WA|Waivers?( \(.+\))?")
_POOL = re.compile(r"(?i)(all )?(free agents|available( players)?)( only)?")


def read_page(index: PlayerIndex, text: str, known_teams: Iterable[str] = ()) -> Page:
    """`known_teams` are the names of the league's teams so far."""
    cells, known = read_cells(text), {fold(name): name for name in known_teams if fold(name)}
    found = find_rows(index, cells)
    # Where players are shown with their teams, a bare name is a headline or a fantasy team's.
    detailed = [row for row in found if row.detailed or row.spot.slot or row.in_file]
    rows = detailed if len(detailed) >= 2 and 2 * len(detailed) >= len(found) - 5 else found
    if transactions := read_transactions(index, cells, rows):
        return Page(PageKind.TRANSACTIONS, transactions=tuple(transactions))
    if picks := read_picks(cells, rows):
        return Page(PageKind.DRAFT, picks=tuple(picks))
    if free := _free_agents(cells, rows):
        return Page(PageKind.FREE_AGENTS, free_agents=distinct(free))
    teams = read_rosters(cells, rows, known) if rows else []
    # A roster's page may show the week's score too, but only a matchup has a second lineup or none.
    two_or_none = len(teams) == 2 or len(rows) < 3 or (len(teams) == 1 and _side_by_side(rows))
    if two_or_none and (sides := read_matchup(cells[: detailed[0].start] if detailed else cells, known)):
        return Page(PageKind.MATCHUP, tuple(sides))
    several = len(teams) > 1 and all(len(team.roster) >= 3 for team in teams)
    if not (several and (rows is detailed or len(found) > 20)) and _is_typed(index, cells, found):
        teams = [PageTeam("", distinct(read_list(index, cells, found)))]
    _check(teams)
    return Page(PageKind.ROSTERS if len(teams) > 1 else PageKind.ROSTER, tuple(teams))


def read_roster(index: PlayerIndex, text: str) -> list[Rostered]:
    """One team's players, from its page or a typed list. Unmatched names come last."""
    page = read_page(index, text)
    if page.kind != PageKind.ROSTER:
        raise InputError(f"That looks like a page of {page.kind}, and I need one team's roster.")
    return list(page.teams[0].roster)


def _check(teams: Sequence[PageTeam]) -> None:
    spots = [spot for team in teams for spot in team.roster]
    if all(spot.athlete_id is None for spot in spots):
        missed = f" Not found: {spots[0].name}" if spots else ""
        raise InputError(f"I found no player's name in that. Put one name on each line.{missed}")
    if (most := max(len(team.roster) for team in teams)) > MOST_PLAYERS:
        raise InputError(f"That is {most} players, and a roster may have {MOST_PLAYERS}.")
    if len(teams) > MOST_TEAMS:
        raise InputError(f"That is {len(teams)} teams, and a league may have {MOST_TEAMS}.")


def _is_typed(index: PlayerIndex, cells: Sequence[Cell], rows: Sequence[Row]) -> bool:
    """A list has little but names; a page has its players in columns, or among numbers and menus."""
    if any(row.in_file for row in rows):
        return False
    inside = {at for row in rows for at in range(row.start, row.end)}
    others = [cell.text for at, cell in enumerate(cells) if at not in inside]
    if 0 < len(others) <= MOST_PLAYERS and all(_is_a_name(index, text) for text in others):
        return True
    detailed = [row for row in rows if row.detailed]
    laid_out = [row for row in detailed if row.end - row.start > 1 or row.spot.slot]
    # One row makes a page only if its slot, name and details each have a cell, and few names are around it.
    enough = len(laid_out) >= 2 or (
        any(row.spot.slot and row.end - row.start > 2 for row in laid_out)
        and 3 * sum(_is_a_name(index, text) for text in others[:MOST_PLAYERS]) < len(others)
    )
    if enough and 2 * len(laid_out) > len(rows):
        return False
    if len(detailed) >= 3 and len(others) > len(rows):
        return False
    return len(rows) < 3 or sum(not is_label(text) for text in others) < len(rows)


def _is_a_name(index: PlayerIndex, text: str) -> bool:
    try:
        return is_label(text) and index.find_in_paste(text).current
    except InputError:
        return False


def _side_by_side(rows: Sequence[Row]) -> bool:
    """Whether two lineups share one column of slots."""
    return len(rows) >= 16 and 2 * sum(bool(row.spot.slot) for row in rows) <= len(rows)


def _free_agents(cells: Sequence[Cell], rows: Sequence[Row]) -> list[Rostered]:
    """Those marked as on no team, or else a list without slots under a heading that says so."""
    if not rows or sum(bool(row.spot.slot) and not row.spot.starting for row in rows):
        return []
    ends = [*(row.start for row in rows[1:]), len(cells)]
    marked = [
        row.spot
        for row, end in zip(rows, ends, strict=True)
        if any(_UNOWNED.fullmatch(cell.text) for cell in cells[row.end : end][:4])
    ]
    acquired = any(re.match(r"(?i)acq", cell.text) for cell in cells[: rows[0].start])
    if len(marked) >= min(3, len(rows)) and not acquired and not any(spot.slot for spot in marked):
        return marked
    headed = any(_POOL.fullmatch(cell.text) for cell in cells[: rows[0].start])
    listed = len(rows) > 20 or (rows[0].start == 1 and not rows[0].spot.slot)
    return [row.spot for row in rows] if headed and listed and not any(row.spot.slot for row in rows) else []
