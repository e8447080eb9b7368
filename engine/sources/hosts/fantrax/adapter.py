"""Fetches a Fantrax league."""

import re
from functools import cached_property, partial
from pathlib import Path
from typing import Any, ClassVar
from urllib.parse import urlencode

from engine.core.errors import InputError, SourceError
from engine.domain.draft import Draft
from engine.domain.league import League
from engine.domain.nba import NbaData
from engine.sources.hosts.fantrax.drafts import read_draft
from engine.sources.hosts.fantrax.league import FantraxPayloads, read_league
from engine.sources.hosts.fantrax.players import PLAYER_FIELDS, match_fantrax_players
from engine.sources.hosts.host import Connect, Credentials, LoginForm
from engine.sources.hosts.optional_parts import optional
from engine.sources.hosts.player_list import PlayerList
from engine.sources.http import HttpClient, reading


class FantraxHost:
    key: ClassVar[str] = "fantrax"
    name: ClassVar[str] = "Fantrax"
    api_name: ClassVar[str] = "Fantrax"
    url_setting: ClassVar[str] = "fantrax_url"
    login: ClassVar[LoginForm | None] = None

    def __init__(self, url: str, connect: Connect, data_dir: Path) -> None:
        self._url, self._connect = url.rstrip("/"), connect
        fetch = partial(self._get, "getPlayerIds", sport="NBA")
        self._list = PlayerList(self.name, data_dir, fetch, PLAYER_FIELDS, match_fantrax_players)

    def league_id(self, typed: str) -> str:
        if found := re.search(r"(?ai)(?:^(?=\w+$)|leagueId=|/league/)([a-z0-9]{1,32})(?!\w)", typed.strip()):
            return found[1].lower()
        raise InputError(
            "The league id is the letters and digits after /league/ in your league's web address. "
            "Paste that, or the whole address."
        )

    def ping(self) -> None:
        self._get("getAdp", sport="NBA", limit="1")

    def fetch(self, league_id: str, credentials: Credentials | None, nba: NbaData) -> League:
        with reading("Fantrax's league"):
            if not (info := self._get("getLeagueInfo", leagueId=league_id)):
                raise InputError(
                    f"Fantrax shows no league {league_id}. Check the id, which follows /league/ in its address. "
                    "If the league is private, its commissioner can make it public."
                )
            if not (rosters := self._get("getTeamRosters", leagueId=league_id)):
                raise SourceError("Fantrax did not give the league's rosters. Try again later.")
            rest = (
                optional(f"Fantrax's {method}", partial(self._get, method, leagueId=league_id))
                for method in ("getStandings", "getDraftResults", "getDraftPicks")
            )
            return read_league(FantraxPayloads(info, rosters, *rest), self._list.players(nba), nba)

    def draft(self, league_id: str, credentials: Credentials | None, nba: NbaData) -> Draft | None:
        with reading("Fantrax's draft"):
            results = self._get("getDraftResults", leagueId=league_id)
            return read_draft(results, self._list.players(nba)) if results else None

    def _get(self, method: str, **query: str) -> Any:
        """None for what it does not have or will not show, which it reports with HTTP 200."""
        payload = self._http.json(f"{self._url}/{method}?{urlencode(query)}")
        return None if isinstance(payload, dict) and "error" in payload else payload

    @cached_property
    def _http(self) -> HttpClient:
        return self._connect(self.name)
