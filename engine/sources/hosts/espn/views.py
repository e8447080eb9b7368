"""The requests for a league's views, joined into one payload."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import date
from typing import Any

from engine.core.clock import season_of
from engine.core.errors import InputError, SourceError
from engine.sources.hosts.host import Credentials
from engine.sources.http import HttpClient

FREE_AGENTS = 300
_SCORES = "view=mMatchupScore&view=mScoreboard"
_MOVES = {"transactions": {"filterType": {"value": ["FREEAGENT", "WAIVER", "ROSTER", "TRADE_ACCEPT"]}}}
_POOL = {
    "players": {
        "filterStatus": {"value": ["FREEAGENT", "WAIVERS"]},
        "limit": FREE_AGENTS,
        "sortPercOwned": {"sortPriority": 1, "sortAsc": False},
        # Otherwise each player comes with all his stats.
        "filterStatsForTopScoringPeriodIds": {"value": 1},
    }
}


def fetch_views(http: HttpClient, url: str, league_id: str, cookies: Credentials | None, today: date) -> dict[str, Any]:
    """Under ESPN's own keys, and `laterTeams` for the rosters once today's moves have taken effect."""
    season = season_of(today)
    headers = {"Cookie": "espn_s2={espn_s2}; SWID={swid}".format_map(cookies.values)} if cookies else {}
    # Leagues are renewed over the summer.
    for year in (season + 1, season) if 7 <= today.month <= 9 else (season,):
        address = f"{url}/seasons/{year}/segments/0/leagues/{int(league_id)}"
        if (league := http.json(f"{address}?view=mSettings&view=mTeam&view=mRoster", headers)) is not None:
            break
    else:
        raise InputError(
            f"ESPN has no basketball league {league_id} this season. "
            "Check the id, and that the league has been renewed."
        )

    def optional(query: str, wanted: Any = None) -> dict[str, Any]:
        filters = {"x-fantasy-filter": json.dumps(wanted)} if wanted else {}
        with suppress(SourceError):
            if isinstance(view := http.json(f"{address}?{query}", headers | filters), dict):
                return view
        return {}

    day = int(league["scoringPeriodId"])
    # A move made after the roster lock is filed under the day on which it takes effect.
    later = max(day + 1, league.get("status", {}).get("transactionScoringPeriod", 0))
    # Side by side, so that slow views cost one timeout between them.
    with ThreadPoolExecutor(6) as threads:
        draft = threads.submit(optional, "view=mDraftDetail")
        pool = threads.submit(optional, "view=kona_player_info", _POOL)
        rosters = threads.submit(optional, f"view=mRoster&scoringPeriodId={later}")
        moves = [
            threads.submit(optional, f"view=mTransactions2&scoringPeriodId={number}", _MOVES)
            for number in (day - 1, day, later)
            if number > 0
        ]
        scores = optional(f"{_SCORES}&view=mLiveScoring") or http.json(f"{address}?{_SCORES}", headers) or {}

    # ESPN leaves the key out on a day without moves.
    days = [view.get("transactions", []) for future in moves if (view := future.result())]
    days = [listed for listed in days if isinstance(listed, list)]
    parts = {
        "schedule": scores.get("schedule"),
        "draftDetail": draft.result().get("draftDetail"),
        "players": pool.result().get("players"),
        "laterTeams": rosters.result().get("teams"),
        "transactions": [one for listed in days for one in listed] if days else None,
    }
    return dict(league) | {key: part for key, part in parts.items() if part is not None}
