"""What was understood of a pasted page or a recorded move."""

from collections.abc import Sequence

from bot.cards.card import Card, Tone
from bot.cards.words import counted, listed, plain
from bot.extensions.league.league_card import UNMATCHED
from engine.domain.league import FantasyTeam, Rostered
from engine.domain.league_rules import INJURED, POSITIONS
from engine.domain.pasted_page import Page, PageKind, PageTeam
from engine.domain.transactions import Move

MOST_LINES = 12


def roster_card(team: FantasyTeam, notices: Sequence[str] = (), unmatched: Sequence[str] = ()) -> Card:
    sections = {
        "On IR": [_player(spot) for spot in team.roster if spot.slot == INJURED],
        UNMATCHED: listed(unmatched),
        "Note": _notes(notices),
    }
    lines = [_player(spot) for spot in team.roster if spot.slot != INJURED]
    footer = "Saved. Correct it below, and record later moves with /league move."
    tone = Tone.WARNING if unmatched else Tone.GOOD
    return Card(f"{plain(team.name)}: {counted(len(team.roster), 'player')}", lines, sections, footer, tone)


def page_card(page: Page, teams: Sequence[FantasyTeam], notices: Sequence[str]) -> Card:
    """For any page but one roster. `teams` are the league's, afterwards."""
    footer = "Saved."
    if page.kind == PageKind.TRANSACTIONS:
        moves = [move for transaction in page.transactions for move in transaction.moves]
        title, lines = f"Transactions: {counted(len(moves), 'move')}", _first([*map(_move, moves)])
    elif page.kind == PageKind.FREE_AGENTS:
        names = [spot.name for spot in page.free_agents if spot.athlete_id]
        title, lines = counted(len(names), "free agent"), listed(names, 25)
    elif page.kind == PageKind.MATCHUP:
        title, lines = "This week's score", [*map(_score, page.teams)]
    else:
        title = f"{'Draft results' if page.kind == PageKind.DRAFT else 'Rosters'}: {counted(len(teams), 'team')}"
        lines = [f"**{plain(team.name)}** · {counted(len(team.roster), 'player')}" for team in teams]
        lines += ["\nEach member can now **/league claim** his team."]
        footer = "Saved. If teams are missing, paste them too."
    return Card(title, lines, {UNMATCHED: listed(page.unmatched), "Note": _notes(notices)}, footer, Tone.GOOD)


def _player(spot: Rostered) -> str:
    positions = "/".join(position for position in POSITIONS if position in spot.positions)
    return plain(spot.name) + (f" · {positions}" if positions else "")


def _move(move: Move) -> str:
    if move.to_team:
        return f"{plain(move.to_team)} {'gets' if move.from_team else 'adds'} **{plain(move.name)}**"
    return f"{plain(move.from_team or 'A team')} drops **{plain(move.name)}**"


def _score(team: PageTeam) -> str:
    totals = ", ".join(f"{name}\N{NO-BREAK SPACE}{total:g}" for name, total in team.totals.items())
    return f"**{plain(team.name)}** · {totals or f'{team.points:g}'}"


def _notes(notices: Sequence[str]) -> list[str]:
    return _first([*map(plain, notices)])


def _first(lines: list[str]) -> list[str]:
    return lines[:MOST_LINES] + ([f"and {len(lines) - MOST_LINES} more"] if len(lines) > MOST_LINES else [])
