"""ESPN's players, matched to ours: on rosters and among the free agents."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import date
from typing import Any

from engine.core.clock import slate_day
from engine.domain.league import Rostered
from engine.domain.league_rules import BENCH, INJURED, POSITIONS, positions_in
from engine.domain.matching import ExternalPlayer, match_players
from engine.domain.nba import NbaData
from engine.domain.players import Player
from engine.sources.hosts.espn.codes import MAIN_POSITIONS, moment, slot_name

# By ESPN's id.
People = Mapping[int, Rostered]

# Players gone by 2018, and many recent rookies, have no ESPN id in our seasons, but this plus their NBA id.
_NBA_IDS, _GONE_BY = 900_000_000, 2018
# Both number players as they arrive, which tells namesakes apart. ESPN's ids were below the first of these until the
# class of 2012, which the NBA's reach at the third, and below the second for all who were in college by 2014.
_ESPN_ID_2012, _ESPN_ID_2014, _NBA_ID_2012 = 10_000, 3_100_000, 203_000


def match_espn_players(listed: Iterable[Any], nba: NbaData) -> dict[int, Rostered]:
    """Our ids are ESPN's, so a name is tried only for an id that we lack."""
    people = {person["id"]: person for person in listed}
    unknown = {
        # ESPN lists a retired player under his last team, which would pass for a sign that he plays today.
        key: ExternalPlayer(person["fullName"], person.get("proTeamId") if key >= _ESPN_ID_2014 else None)
        for key, person in people.items()
        if key not in nba.players.by_id
    }
    by_name = {
        key: player
        for key, player in zip(unknown, match_players(nba.players, list(unknown.values())), strict=True)
        if player and player.athlete_id not in people and not _older_namesake(key, player)
    }
    matched = {}
    for key, person in people.items():
        player = nba.players.by_id.get(key) or by_name.get(key)
        positions = frozenset(map(slot_name, person.get("eligibleSlots", ()))).intersection(POSITIONS)
        matched[key] = Rostered(
            str(person["fullName"]),
            player.athlete_id if player else None,
            positions or (positions_in(player.position) if player else positions),
            main_position=MAIN_POSITIONS.get(person.get("defaultPositionId")),
        )
    return matched


def read_rosters(entries: Mapping[int, list[Any]], nba: NbaData) -> dict[int, dict[int, Rostered]]:
    """By team, then by ESPN's id for the player."""
    people = match_espn_players((_person(entry) for listed in entries.values() for entry in listed), nba)
    return {
        team: {
            (key := _person(entry)["id"]): replace(people[key], slot=slot_name(entry["lineupSlotId"]))
            for entry in listed
        }
        for team, listed in entries.items()
    }


def after_moves(today: People, later: People) -> dict[int, Rostered]:
    """Who is on the team once today's moves take effect, in today's lineup. A newcomer cannot start yet."""

    def slot(key: int) -> str | None:
        if key in today and today[key].starting:
            return today[key].slot
        return INJURED if later[key].slot == INJURED else BENCH

    return {key: replace(spot, slot=slot(key)) for key, spot in later.items()}


def read_pool(entries: list[Any], nba: NbaData) -> tuple[dict[int, Rostered], dict[int, date]]:
    """The free agents by ESPN's id, and by athlete id the day on which each of those on waivers clears."""
    free = [entry for entry in entries if not entry.get("onTeamId")]
    people = match_espn_players((entry["player"] for entry in free), nba)
    return people, {
        athlete_id: slate_day(moment(entry["waiverProcessDate"]))
        for entry in free
        if entry.get("status") == "WAIVERS" and entry.get("waiverProcessDate")
        if (athlete_id := people[entry["player"]["id"]].athlete_id)
    }


def identify(key: int, people: People, nba: NbaData) -> tuple[str, int | None]:
    """The name and athlete id of a player whom ESPN gives by id alone."""
    known = people.get(key) or nba.players.by_id.get(key)
    return (known.name, known.athlete_id) if known else (f"ESPN player {key}", None)


def _older_namesake(key: int, player: Player) -> bool:
    nba_id = player.athlete_id - _NBA_IDS
    return (
        nba_id > 0
        and player.last_season <= _GONE_BY
        and key >= (_ESPN_ID_2012 if nba_id < _NBA_ID_2012 else _ESPN_ID_2014)
    )


def _person(entry: Any) -> Any:
    return entry["playerPoolEntry"]["player"]
