"""A Sleeper league's adds, drops and trades."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, date, datetime, timedelta
from typing import Any

from engine.core.clock import slate_day
from engine.domain.transactions import Move, Transaction
from engine.sources.hosts.player_list import HostPlayers


def read_transactions(by_week: Mapping[int, Any], players: HostPlayers) -> tuple[Transaction, ...]:
    """Those that went through, oldest first."""
    read = {}
    for entry in (entry for entries in by_week.values() for entry in entries if entry["status"] == "complete"):
        adds, drops = ({key: str(team) for key, team in (entry.get(side) or {}).items()} for side in ("adds", "drops"))
        moves = tuple(
            Move(players[key].name, players[key].athlete_id, drops.get(key), adds.get(key)) for key in adds | drops
        )
        at = datetime.fromtimestamp(entry["status_updated"] / 1000, UTC)
        if moves:
            key = str(entry["transaction_id"])
            read[key] = Transaction(key, at, moves, (entry.get("settings") or {}).get("waiver_bid"))
    return tuple(sorted(read.values(), key=lambda transaction: transaction.at))


def count_adds(transactions: Iterable[Transaction]) -> Counter[str]:
    """By team. Trades do not count."""
    return Counter(move.to_team for one in transactions for move in one.moves if move.to_team and not move.from_team)


def still_on_waivers(transactions: Sequence[Transaction], days: int, now: datetime) -> dict[int, date]:
    last_moves = {move.athlete_id: (move, one.at) for one in transactions for move in one.moves}
    return {
        athlete_id: slate_day(clears)
        for athlete_id, (move, at) in last_moves.items()
        if athlete_id and not move.to_team and (clears := at + timedelta(days=days)) > now
    }
