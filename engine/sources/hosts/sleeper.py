"""A Sleeper league."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

from engine.core.caching import Cache
from engine.core.clock import night_of, season_of
from engine.core.errors import InputError, SourceError
from engine.domain.league import FantasyTeam, League, Rostered
from engine.domain.league_calendar import Matchup, Period, Side, calendar_week
from engine.domain.league_rules import BENCH, INJURED, Format, LeagueRules, item_name, points_scoring, positions_in
from engine.domain.matching import ExternalPlayer, match_players
from engine.domain.names import PlayerIndex
from engine.domain.nba import NbaData
from engine.domain.teams import team_spelt
from engine.sources.hosts.host import Connect, Credentials, LoginForm, numeric_league_id
from engine.sources.http import HttpClient, reading
from engine.store.files import replacing

# Sleeper asks that its list of players be fetched at most this often.
PLAYERS_EVERY = timedelta(days=1)
_KEPT_FIELDS = ("full_name", "team", "birth_date", "fantasy_positions")
_NOT_STARTING = {"BN": BENCH, "IR": INJURED, "TAXI": INJURED}


@dataclass(frozen=True)
class SleeperPayloads:
    league: Any
    rosters: Any
    users: Any
    week: int
    matchups: Any
    last_matchups: Any


class SleeperHost:
    key: ClassVar[str] = "sleeper"
    name: ClassVar[str] = "Sleeper"
    api_name: ClassVar[str] = "Sleeper"
    url_setting: ClassVar[str] = "sleeper_url"
    login: ClassVar[LoginForm | None] = None

    def __init__(self, url: str, connect: Connect, data_dir: Path) -> None:
        self._url, self._connect = url.rstrip("/"), connect
        self._file = data_dir / "live" / "sleeper-players.json"
        self._matched: Cache[tuple[PlayerIndex, date], dict[str, Rostered]] = Cache(1, PLAYERS_EVERY)

    def league_id(self, typed: str) -> str:
        return numeric_league_id(typed)

    def ping(self) -> None:
        self._http.json(f"{self._url}/state/nba")

    def fetch(self, league_id: str, credentials: Credentials | None, nba: NbaData) -> League:
        address = f"{self._url}/league/{int(league_id)}"
        league = self._http.json(address)
        with reading("Sleeper's league"):
            if not league or league["sport"] != "nba":
                raise InputError(
                    f"Sleeper has no NBA league {league_id}. The id is the long number in the league's address."
                )
            # Sleeper names a season by the year it starts.
            if int(league["season"]) + 1 < season_of(nba.today):
                raise InputError(
                    "That is an earlier season's league: Sleeper gives each season a new id. "
                    "An admin can /league link the new one."
                )
            week = int(league["settings"].get("leg") or self._http.json(f"{self._url}/state/nba")["week"])
            rosters, users, matchups = (
                self._http.json(f"{address}/{part}") or [] for part in ("rosters", "users", f"matchups/{week}")
            )
            last = self._http.json(f"{address}/matchups/{week - 1}") if week > 1 else None
            payloads = SleeperPayloads(league, rosters, users, week, matchups, last or [])
            return read_sleeper_league(payloads, self._players(nba), nba.now)

    @cached_property
    def _http(self) -> HttpClient:
        return self._connect(self.name)

    def _players(self, nba: NbaData) -> dict[str, Rostered]:
        return self._matched.get_or_make(
            (nba.players, nba.today), lambda: match_sleeper_players(self._player_map(nba.now), nba)
        )

    def _player_map(self, now: datetime) -> Any:
        saved = None
        # A missing or damaged copy is fetched again.
        with suppress(OSError, ValueError, LookupError, TypeError):
            copy = json.loads(self._file.read_bytes())
            age, saved = now - datetime.fromisoformat(copy["fetched_at"]), copy["players"]
            if saved and age < PLAYERS_EVERY:
                return saved
        try:
            fetched = self._http.json(f"{self._url}/players/nba")
        except SourceError:
            if saved:
                return saved
            raise
        players = {key: {name: player.get(name) for name in _KEPT_FIELDS} for key, player in fetched.items()}
        with replacing(self._file) as draft:
            draft.write_text(json.dumps({"fetched_at": now.isoformat(), "players": players}))
        return players


def match_sleeper_players(player_map: Any, nba: NbaData) -> dict[str, Rostered]:
    """By Sleeper's id. Its ESPN ids are empty, so this goes by name, team and birthday."""
    people = {key: player for key, player in player_map.items() if player.get("full_name")}
    teams = {code: team_spelt(code or "") for code in {player.get("team") for player in people.values()}}
    externals = [
        ExternalPlayer(
            player["full_name"],
            team.team_id if (team := teams[player.get("team")]) else None,
            date.fromisoformat(player["birth_date"]) if player.get("birth_date") else None,
            "/".join(player.get("fantasy_positions") or ()),
        )
        for player in people.values()
    ]
    matches = match_players(nba.players, externals, nba.birthdays)
    return {
        key: Rostered(
            player["full_name"],
            match.athlete_id if match else None,
            positions_in("/".join(player.get("fantasy_positions") or ())),
        )
        for (key, player), match in zip(people.items(), matches, strict=True)
    }


def read_sleeper_league(payloads: SleeperPayloads, players: Mapping[str, Rostered], now: datetime) -> League:
    league = payloads.league
    items = {
        re.sub(r"^bonus_([a-z]+)_(\d+)p$", r"\1\2", key): points for key, points in league["scoring_settings"].items()
    }
    scoring = points_scoring("league", {item_name(item): points for item, points in items.items()})
    slots = tuple(slot for slot in league["roster_positions"] if slot not in _NOT_STARTING)
    # Both of Sleeper's modes count one game a week for each starter.
    rules = LeagueRules(
        scoring, (), Format.LOCK_IN, slots, league["roster_positions"].count("BN"), unprojected=scoring.unprojected
    )

    names = {
        user["user_id"]: (user.get("metadata") or {}).get("team_name") or user["display_name"]
        for user in payloads.users
    }
    banked = {side["roster_id"]: side.get("players_points") or {} for side in payloads.matchups}
    teams = []
    for roster in payloads.rosters:
        places = dict.fromkeys([*(roster.get("reserve") or ()), *(roster.get("taxi") or ())], INJURED)
        places = dict(zip(roster.get("starters") or (), slots, strict=False)) | places
        spots = tuple(
            replace(
                players.get(key) or Rostered(f"Sleeper player {key}", None, frozenset()),
                slot=places.get(key, BENCH),
                banked=banked.get(roster["roster_id"], {}).get(key),
            )
            for key in roster.get("players") or ()
        )
        record, name = roster.get("settings") or {}, names.get(roster.get("owner_id"), f"Team {roster['roster_id']}")
        teams.append(FantasyTeam(str(roster["roster_id"]), name, spots, record.get("wins", 0), record.get("losses", 0)))

    night = night_of(now)
    return League(
        name=league["name"],
        rules=rules,
        teams=tuple(teams),
        periods=(
            Period(*calendar_week(night - timedelta(weeks=1)), 0, _matchups(payloads.last_matchups)),
            Period(*calendar_week(night), 0, _matchups(payloads.matchups)),
        ),
        fetched_at=now,
        scored_at=now,
        positions={spot.athlete_id: spot.positions for spot in players.values() if spot.athlete_id},
    )


def _matchups(sides: Any) -> tuple[Matchup, ...]:
    paired: dict[Any, list[Side]] = {}
    for side in sides:
        points = side.get("custom_points") or side.get("points") or 0
        paired.setdefault(side["matchup_id"] or f"bye {side['roster_id']}", []).append(
            Side(str(side["roster_id"]), points)
        )
    return tuple(Matchup(tuple(pair)) for pair in paired.values())
