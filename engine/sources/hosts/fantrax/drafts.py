"""A Fantrax league's draft, and who holds the picks of later ones."""

from dataclasses import replace
from datetime import datetime
from typing import Any

from engine.domain.draft import Draft, DraftKind, DraftStatus, FuturePick, Pick
from engine.sources.hosts.player_list import HostPlayers


def read_draft(results: Any, players: HostPlayers) -> Draft:
    """A pick that is still to come, or was passed, has no player."""
    listed = sorted(results["draftPicks"], key=lambda pick: pick["pick"])
    picks = tuple(
        Pick(pick["pick"], pick["teamId"], players[key].name, players[key].athlete_id)
        for pick in listed
        if (key := pick.get("playerId"))
    )
    over, kind = results.get("draftState") == "completed", (results.get("draftType") or "snake").lower()
    begun = picks or results.get("startDate")
    draft = Draft(
        kind=next((known for known in DraftKind if known in kind), DraftKind.LINEAR),
        status=DraftStatus.OVER if over else DraftStatus.UNDER_WAY if begun else DraftStatus.TO_COME,
        order=tuple(results.get("draftOrder") or ()),
        rounds=listed[-1].get("round") if listed and (over or not listed[-1].get("playerId")) else None,
        starts_at=datetime.fromisoformat(results["draftDate"]) if results.get("draftDate") else None,
        picks=picks,
        live=True,
    )
    if not draft.order or draft.kind == DraftKind.AUCTION:
        return draft
    holders = {pick["pick"]: pick["teamId"] for pick in listed if pick.get("teamId")}
    return replace(draft, traded={number: key for number, key in holders.items() if key != draft.team_at(number)})


def read_future_picks(payload: Any) -> tuple[FuturePick, ...]:
    """Its year is the draft's, in which the season starts."""
    return tuple(
        FuturePick(int(pick["year"]) + 1, pick["round"], pick["originalOwnerTeamId"], pick["currentOwnerTeamId"])
        for pick in payload["futureDraftPicks"]
    )
