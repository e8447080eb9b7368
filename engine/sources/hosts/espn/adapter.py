"""ESPN as a league host. espn-api's client is not used, because it sets no timeout and so can hang for ever."""

import re
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import ClassVar

from engine.core.errors import InputError, RefusedError
from engine.domain.draft import Draft
from engine.domain.league import League
from engine.domain.nba import NbaData
from engine.sources.hosts.espn.league import read_espn_league
from engine.sources.hosts.espn.views import fetch_views
from engine.sources.hosts.host import Connect, Credentials, LoginField, LoginForm, PrivateLeagueError, numeric_league_id
from engine.sources.http import reading


def read_cookies(typed: Mapping[str, str]) -> Credentials:
    espn_s2, swid = (
        re.sub(r"(?i)^(espn_s2|swid)\s*[=:]\s*", "", typed[key].strip()).strip("\"'; ") for key in ("espn_s2", "swid")
    )
    if not (re.fullmatch(r"[\w%+/=.-]+", espn_s2, re.ASCII) and re.fullmatch(r"\{?[\w-]+\}?", swid, re.ASCII)):
        raise InputError("Those are not ESPN's cookies. Copy the values of espn_s2 and SWID, each on its own.")
    return Credentials({"espn_s2": espn_s2, "swid": f"{{{swid.strip('{}')}}}"})


class EspnHost:
    key: ClassVar[str] = "espn"
    name: ClassVar[str] = "ESPN"
    api_name: ClassVar[str] = "ESPN fantasy"
    url_setting: ClassVar[str] = "espn_fantasy_url"
    login: ClassVar[LoginForm | None] = LoginForm(
        "ESPN cookies",
        (
            "I need two cookies from a browser that is signed in to ESPN.",
            "On a computer, open your league, press F12, and look under Application (or Storage), then Cookies.",
            "They give access to your ESPN account. I keep them encrypted, and /league unlink deletes them.",
        ),
        (LoginField("espn_s2", "espn_s2", 2000), LoginField("swid", "SWID", 100)),
        read_cookies,
    )

    def __init__(self, url: str, connect: Connect, data_dir: Path) -> None:
        self._url, self._connect = url.rstrip("/"), connect

    def league_id(self, typed: str) -> str:
        return numeric_league_id(typed)

    def fetch(self, league_id: str, credentials: Credentials | None, nba: NbaData) -> League:
        # A client keeps any cookie that ESPN sets, so each league gets its own.
        with closing(self._connect(self.name)) as http:
            try:
                with reading("ESPN's league"):
                    return read_espn_league(fetch_views(http, self._url, league_id, credentials, nba.today), nba)
            except RefusedError as error:
                if error.status != 401:
                    raise
                if credentials:
                    raise PrivateLeagueError(
                        "ESPN turned down the cookies, which may have expired. "
                        "An admin can enter new ones with /league link."
                    ) from None
                raise PrivateLeagueError(
                    "That ESPN league is private. An admin can enter its cookies with /league link."
                ) from None

    def draft(self, league_id: str, credentials: Credentials | None, nba: NbaData) -> Draft | None:
        """ESPN shows no pick until the draft is over, so there is nothing to poll."""
        return self.fetch(league_id, credentials, nba).draft

    def ping(self) -> None:
        with closing(self._connect(self.name)) as http:
            http.json(self._url)
