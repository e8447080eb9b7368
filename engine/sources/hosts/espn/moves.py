"""How players came to their ESPN teams: the draft and transactions."""

from dataclasses import replace
from typing import Any

from engine.domain.draft import Draft, DraftKind, DraftStatus, Pick
from engine.domain.nba import NbaData
from engine.domain.transactions import Move, Transaction
from engine.sources.hosts.espn.codes import moment
from engine.sources.hosts.espn.players import People, identify


def read_draft(settings: Any, detail: Any, people: People, nba: NbaData) -> Draft:
    auction = settings.get("type") == "AUCTION"
    status = DraftStatus.OVER if detail.get("drafted") else DraftStatus.TO_COME
    listed = sorted(detail.get("picks", ()), key=lambda pick: pick["overallPickNumber"])
    # An order that is drawn as the draft starts is only a placeholder until then.
    drawn = settings.get("orderType") != "DRAFT_START" or detail.get("drafted") or detail.get("inProgress")
    draft = Draft(
        kind=DraftKind.AUCTION if auction else DraftKind.SNAKE,
        status=DraftStatus.UNDER_WAY if detail.get("inProgress") else status,
        order=tuple(map(str, settings.get("pickOrder", ()))) if drawn else (),
        rounds=max((pick.get("roundId", 0) for pick in listed), default=0) or None,
        budget=int(settings.get("auctionBudget", Draft.budget)),
        starts_at=moment(settings["date"]) if settings.get("date") else None,
        picks=tuple(
            Pick(
                pick["overallPickNumber"],
                str(pick["teamId"]),
                *identify(pick["playerId"], people, nba),
                price=pick.get("bidAmount") if auction else None,
                keeper=bool(pick.get("keeper")),
            )
            for pick in listed
            # Picks still to be made are listed without a player.
            if pick["playerId"] > 0
        ),
    )
    if auction or not draft.order:
        return draft
    holders = {pick["overallPickNumber"]: str(pick["teamId"]) for pick in listed if pick["teamId"] > 0}
    return replace(draft, traded={number: team for number, team in holders.items() if team != draft.team_at(number)})


def read_transactions(listed: list[Any], bidding: bool, people: People, nba: NbaData) -> tuple[Transaction, ...]:
    def team(item: Any, end: str) -> str | None:
        return str(item[end]) if item.get(end, 0) > 0 else None

    found = {}
    for one in listed:
        moves = tuple(
            Move(*identify(item["playerId"], people, nba), team(item, "fromTeamId"), team(item, "toTeamId"))
            for item in one.get("items") or ()
            if item["type"] in ("ADD", "DROP", "TRADE")
        )
        if moves and one.get("status") == "EXECUTED" and one["type"] != "TRADE_PROPOSAL":
            at = moment(one.get("processDate") or one.get("acceptedDate") or one["proposedDate"])
            bid = one.get("bidAmount") if bidding and one["type"] == "WAIVER" else None
            found[one["id"]] = Transaction(str(one["id"]), at, moves, bid)
    return tuple(sorted(found.values(), key=lambda transaction: transaction.at))
