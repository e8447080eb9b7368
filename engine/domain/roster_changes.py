"""What is new in a league since the last look: the host's transactions, and what its rosters show besides."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from hashlib import sha256
from typing import Self

from engine.domain.draft import DraftStatus, FuturePick
from engine.domain.league import League, Rostered
from engine.domain.transactions import Move, Transaction

# A transaction older than this is no longer news, so it need not be remembered.
NEWS_FOR = timedelta(days=3)
_COMPARED = "rosters-"

Rosters = Mapping[str, tuple[Rostered, ...]]


@dataclass(frozen=True)
class LeagueSeen:
    """A league at the last look."""

    first_at: datetime
    at: datetime
    # By team's key.
    rosters: Rosters
    future_picks: tuple[FuturePick, ...]
    # The recent ones that have been accounted for, oldest first.
    transactions: tuple[Transaction, ...]

    @classmethod
    def of(cls, league: League) -> Self:
        rosters = {team.key: team.roster for team in league.teams}
        return cls(league.fetched_at, league.fetched_at, rosters, league.future_picks, league.transactions)


def identity(player: Move | Rostered) -> int | str:
    return player.athlete_id or player.name


def from_rosters(transaction: Transaction) -> bool:
    """Whether we inferred it by comparing rosters."""
    return transaction.key.startswith(_COMPARED)


def changes_since(seen: LeagueSeen, league: League) -> tuple[list[Transaction], LeagueSeen]:
    """The new transactions, and the look to compare with next.

    A host's list and its rosters can lag each other, so a move counts once, from whichever shows it first.
    """
    now, keys = league.fetched_at, {one.key for one in seen.transactions}
    listed = [one for one in league.transactions if one.key not in keys and one.at > max(seen.first_at, now - NEWS_FOR)]
    inferred = _arrivals(filter(from_rosters, seen.transactions))
    new = [one for one in listed if not _arrivals([one]) <= inferred]
    known = sorted([*seen.transactions, *listed], key=lambda one: one.at)
    last_went_to = {identity(move): move.to_team for one in known for move in one.moves}
    moves = [move for move in _roster_moves(seen, league) if last_went_to.get(identity(move), "") != move.to_team]
    earlier = [one for one in known if from_rosters(one) and not one.is_trade and now - one.at < NEWS_FOR]
    pasted = any(team.pasted_at for team in league.teams)
    compared = _grouped(moves, [move for one in earlier for move in one.moves] if pasted else [], seen.at, now)
    recent = tuple(one for one in (*known, *compared) if now - one.at <= NEWS_FOR)
    return new + compared, replace(LeagueSeen.of(league), first_at=seen.first_at, transactions=recent)


def _arrivals(transactions: Iterable[Transaction]) -> set[tuple[int | str, str | None]]:
    return {(identity(move), move.to_team) for one in transactions for move in one.moves}


def _roster_moves(seen: LeagueSeen, league: League) -> list[Move]:
    """A roster that is new, emptied or being drafted has made no moves."""
    if league.draft and league.draft.status == DraftStatus.UNDER_WAY:
        return []
    after = {team.key: team.roster for team in league.teams if team.roster and seen.rosters.get(team.key)}
    was, now = (
        {identity(spot): (key, spot) for key in after for spot in rosters[key]} for rosters in (seen.rosters, after)
    )
    # A name that has since been matched is the same player.
    stayed = {(key, spot.name) for key, spot in was.values()} & {(key, spot.name) for key, spot in now.values()}
    return [
        Move(spot.name, spot.athlete_id, was[who][0] if who in was else None, now[who][0] if who in now else None)
        for who, (key, spot) in (was | now).items()
        if (key, spot.name) not in stayed and not (who in was and who in now and was[who][0] == key)
    ]


def _grouped(moves: Sequence[Move], earlier: Sequence[Move], since: datetime, now: datetime) -> list[Transaction]:
    """Players going both ways between two teams are a trade. Any other move is a drop, an add or both.

    Two managers paste their rosters at different times, so the `earlier` moves may hold half of a trade.
    """
    left = {identity(move): move.from_team for move in earlier if move.from_team}
    finished = [
        replace(one, from_team=left[identity(one)]) for one in moves if not one.from_team and identity(one) in left
    ]
    begun = [replace(one, from_team=left[identity(one)]) for one in earlier if one.to_team and identity(one) in left]
    legs = [one for one in (*moves, *finished, *begun) if one.from_team and one.to_team not in (None, one.from_team)]
    routes, moving = {(one.from_team, one.to_team) for one in legs}, set(map(identity, moves))
    pairs: dict[frozenset[str | None], list[Move]] = {}
    for leg in legs:
        if (leg.to_team, leg.from_team) in routes:
            pairs.setdefault(frozenset((leg.from_team, leg.to_team)), []).append(leg)
    trades = [trade for trade in pairs.values() if moving & set(map(identity, trade))]
    traded = {identity(move) for trade in trades for move in trade}
    rest = [move for move in moves if identity(move) not in traded]
    drops = [replace(move, to_team=None) for move in rest if move.from_team]
    adds = [replace(move, from_team=None) for move in rest if move.to_team]
    return [
        Transaction(_COMPARED + sha256(f"{since}{group}".encode()).hexdigest()[:16], now, tuple(group))
        for group in (*trades, drops + adds)
        if group
    ]
