"""A Sleeper league's draft, and who holds the picks of later ones."""

from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from engine.domain.draft import Draft, DraftKind, DraftStatus, FuturePick, Pick
from engine.sources.hosts.player_list import HostPlayers
from engine.sources.hosts.sleeper.weeks import season_of_league

# How far ahead Sleeper lets picks be traded.
SEASONS_AHEAD = 3
_STATUS = {"pre_draft": DraftStatus.TO_COME, "complete": DraftStatus.OVER}


def read_draft(details: Any, picks: Any, trades: Any, players: HostPlayers) -> Draft:
    settings = details.get("settings") or {}
    at_slot = {int(slot): str(team) for slot, team in (details.get("slot_to_roster_id") or {}).items()}
    draft = Draft(
        kind=DraftKind(details["type"]),
        status=_STATUS.get(details["status"], DraftStatus.UNDER_WAY),
        # The slots have teams even before the order is drawn.
        order=tuple(at_slot[slot] for slot in sorted(at_slot)) if details.get("draft_order") else (),
        rounds=settings.get("rounds"),
        budget=settings.get("budget") or Draft.budget,
        reversal_round=settings.get("reversal_round") or None,
        starts_at=datetime.fromtimestamp(details["start_time"] / 1000, UTC) if details.get("start_time") else None,
        picks=tuple(
            Pick(
                pick["pick_no"],
                str(pick.get("roster_id") or at_slot[pick["draft_slot"]]),
                players[pick["player_id"]].name,
                players[pick["player_id"]].athlete_id,
                int(amount) if (amount := (pick.get("metadata") or {}).get("amount")) else None,
                bool(pick.get("is_keeper")),
            )
            for pick in sorted(picks, key=lambda pick: pick["pick_no"])
        ),
        live=True,
    )
    size = len(draft.order)
    traded = {
        number: str(trade["owner_id"])
        for trade in trades
        if trade["owner_id"] != trade["roster_id"] and trade.get("season") == details.get("season", trade.get("season"))
        for number in range((trade["round"] - 1) * size + 1, trade["round"] * size + 1)
        if draft.team_at(number) == str(trade["roster_id"])
    }
    return replace(draft, traded=traded)


def read_future_picks(league: Any, team_keys: list[str], trades: Any, *, dynasty: bool) -> tuple[FuturePick, ...]:
    """Sleeper lists only those that were traded. In a dynasty league, each team is given the rest of its own."""
    if trades is None:
        return ()
    season = season_of_league(league)
    rounds = range(1, league["settings"].get("draft_rounds", 0) + 1) if dynasty else ()
    owners = {
        (later, number, key): key
        for later in range(season + 1, season + SEASONS_AHEAD + 1)
        for number in rounds
        for key in team_keys
    }
    owners |= {
        (season_of_league(trade), trade["round"], str(trade["roster_id"])): str(trade["owner_id"])
        for trade in trades
        if season_of_league(trade) > season
    }
    return tuple(FuturePick(*pick, owner) for pick, owner in owners.items())
