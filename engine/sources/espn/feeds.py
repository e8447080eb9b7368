"""ESPN's scoreboard, injury and roster payloads, read into news."""

import logging
import re
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import Any, TypeVar

from engine.domain.news import LiveGame, Phase, RosterSpot
from engine.domain.teams import TEAMS
from engine.sources.espn.injuries import Entry, read_entry
from engine.store.tables import CALLED_OFF, COUNTED_SEASON_TYPES, EXHIBITION_TYPES

log = logging.getLogger(__name__)
T = TypeVar("T")


def read_scoreboard(payload: Any) -> list[LiveGame]:
    """The games that count. Exhibitions and teams from outside the league are left out."""

    def read(event: Any) -> tuple[LiveGame, bool]:
        competition = event["competitions"][0]
        return read_game(event, competition.get("odds")), int(
            competition.get("type", {}).get("id", 1)
        ) in EXHIBITION_TYPES

    return [
        game
        for game, exhibition in _read_each(payload["events"], read)
        if game.season_type in COUNTED_SEASON_TYPES and not exhibition and {game.home_id, game.away_id} <= set(TEAMS)
    ]


def read_game(event: Any, odds: Any) -> LiveGame:
    """A scoreboard event or a summary's header, which differ only in where the date and status sit."""
    competition = event["competitions"][0]
    status = event.get("status") or competition["status"]
    sides = {side["homeAway"]: side for side in competition["competitors"]}
    spread = next((line["spread"] for line in odds or () if line.get("spread") is not None), None)
    return LiveGame(
        game_id=int(event["id"]),
        season=int(event["season"]["year"]),
        season_type=int(event["season"]["type"]),
        tip=_moment(event.get("date") or competition["date"]),
        home_id=int(sides["home"]["team"]["id"]),
        away_id=int(sides["away"]["team"]["id"]),
        phase=_phase(status),
        period=int(status.get("period", 0)),
        home_score=int(sides["home"].get("score") or 0),
        away_score=int(sides["away"].get("score") or 0),
        home_spread=None if spread is None else float(spread),
    )


def _phase(status: Any) -> Phase:
    kind = status["type"]
    # A postponed game's state is "post", like a finished one's.
    if re.search(CALLED_OFF, kind["name"]):
        return Phase.POSTPONED
    if kind["completed"]:
        return Phase.FINAL
    if kind["name"] == "STATUS_HALFTIME" or (kind["name"] == "STATUS_END_PERIOD" and status.get("period") == 2):
        return Phase.HALFTIME
    late_start = "DELAY" in kind["name"] and not status.get("period")
    return Phase.IN_PROGRESS if kind["state"] == "in" and not late_start else Phase.SCHEDULED


def read_injuries(payload: Any) -> dict[int, Entry]:
    """By athlete id."""
    entries = [(team.get("id"), entry) for team in payload["injuries"] for entry in team.get("injuries") or ()]
    return dict(_read_each(entries, lambda pair: (_athlete_id(pair[1]["athlete"]), read_entry(*pair))))


def _athlete_id(athlete: Any) -> int:
    # He usually has no id field here, only one in the address of his page.
    links = " ".join(link["href"] for link in athlete.get("links", ()))
    if not (found := re.search(r"/id/(\d+)", f"/id/{athlete.get('id')} {links}")):
        raise KeyError("athlete id")
    return int(found[1])


def read_roster(payload: Any) -> tuple[RosterSpot, ...]:
    def read(athlete: Any) -> RosterSpot:
        return RosterSpot(
            int(athlete["id"]),
            athlete["displayName"],
            (athlete.get("position") or {}).get("abbreviation", ""),
            athlete.get("height"),
            athlete.get("weight"),
            _moment(athlete["dateOfBirth"]) if athlete.get("dateOfBirth") else None,
        )

    return tuple(_read_each(payload["athletes"], read))


def _read_each(items: Sequence[Any], read: Callable[[Any], T]) -> list[T]:
    """An odd item is left out. When most are odd the format has changed, and the last one's error is raised."""
    values: list[T] = []
    for number, item in enumerate(items, 1):
        try:
            values.append(read(item))
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            if number - len(values) > len(items) / 2:
                raise
            log.warning("An item of an ESPN feed is left out: %r", error)
    return values


def _moment(text: str) -> datetime:
    return datetime.fromisoformat(text).replace(tzinfo=UTC)
