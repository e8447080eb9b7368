"""Fetches a Sleeper league."""

from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from engine.core.clock import season_of
from engine.core.errors import InputError
from engine.domain.draft import Draft
from engine.domain.league import League
from engine.domain.nba import NbaData
from engine.sources.hosts.host import Connect, Credentials, LoginForm, numeric_league_id
from engine.sources.hosts.optional_parts import optional
from engine.sources.hosts.player_list import PlayerList
from engine.sources.hosts.sleeper.client import SleeperClient
from engine.sources.hosts.sleeper.drafts import read_draft
from engine.sources.hosts.sleeper.league import SleeperPayloads, read_league
from engine.sources.hosts.sleeper.players import PLAYER_FIELDS, match_sleeper_players
from engine.sources.hosts.sleeper.results import read_results, save_totals, saved_totals
from engine.sources.hosts.sleeper.weeks import Weeks, read_weeks, season_of_league
from engine.sources.http import reading


class SleeperHost:
    key: ClassVar[str] = "sleeper"
    name: ClassVar[str] = "Sleeper"
    api_name: ClassVar[str] = "Sleeper"
    url_setting: ClassVar[str] = "sleeper_url"
    login: ClassVar[LoginForm | None] = None

    def __init__(self, url: str, connect: Connect, data_dir: Path) -> None:
        self._api, self._folder = SleeperClient(url, connect), data_dir / "live"
        fetch = partial(self._api.fresh, "players/nba")
        self._list = PlayerList(self.name, data_dir, fetch, PLAYER_FIELDS, match_sleeper_players)

    def league_id(self, typed: str) -> str:
        return numeric_league_id(typed)

    def ping(self) -> None:
        self._api.fresh("state/nba")

    def fetch(self, league_id: str, credentials: Credentials | None, nba: NbaData) -> League:
        with reading("Sleeper's league"):
            path = f"league/{int(league_id)}"
            league = _checked(self._api.fresh(path), league_id, nba)
            state = optional("Sleeper's dates", lambda: dict(self._api.kept("state/nba", nba.now) or {}))
            weeks = read_weeks(league, state or {}, nba)
            payloads = self._payloads(path, league, weeks, nba.now)
            players = self._list.players(nba)

            file = self._folder / f"sleeper-totals-{int(league_id)}.json"
            earlier = saved_totals(file)
            results = read_results(league, payloads.rosters, payloads.matchups, weeks, earlier)
            if results.totals != earlier:
                save_totals(file, results.totals)
            draft = optional("Sleeper's draft", lambda: self._draft(league, nba, over=_has_drafted(league)))
            return read_league(payloads, weeks, results, draft, players, nba.now)

    def draft(self, league_id: str, credentials: Credentials | None, nba: NbaData) -> Draft | None:
        with reading("Sleeper's draft"):
            league = _checked(self._api.kept(f"league/{int(league_id)}", nba.now), league_id, nba)
            return self._draft(league, nba, over=False)

    def _draft(self, league: Any, nba: NbaData, *, over: bool) -> Draft | None:
        if not league.get("draft_id"):
            return None
        path = f"draft/{int(league['draft_id'])}"
        get = partial(self._api.kept, now=nba.now) if over else self._api.fresh
        if not (details := get(path)):
            return None
        trades = optional("Sleeper's traded picks", lambda: get(f"{path}/traded_picks"))
        return read_draft(details, get(f"{path}/picks") or (), trades or (), self._list.players(nba))

    def _payloads(self, path: str, league: Any, weeks: Weeks, now: datetime) -> SleeperPayloads:
        api, current = self._api, min(max(weeks.current, 1), weeks.numbers[-1])
        rosters, users = (api.fresh(f"{path}/{part}") or [] for part in ("rosters", "users"))
        # Pairings are not settled until the draft is over.
        others = [week for week in weeks.numbers if week != current and (week in weeks.regular or week < current)]
        others = sorted(others, key=lambda week: abs(week - current)) if _has_drafted(league) else []
        matchups = {current: api.fresh(f"{path}/matchups/{current}") or []}
        matchups |= api.kept_weeks(f"{path}/matchups", others, "roster_id", now)

        # Moves are filed under Sleeper's week, which turns later than ours.
        latest = min(current, league["settings"].get("leg") or current)
        transactions = api.kept_weeks(f"{path}/transactions", range(latest - 1, 0, -1), "transaction_id", now)
        moves = optional("Sleeper's transactions", lambda: api.fresh(f"{path}/transactions/{latest}"))
        transactions |= {} if moves is None else {latest: moves}
        # Until the playoffs, the bracket is only the standings of the day.
        seeded = weeks.current >= weeks.regular.stop and league["settings"].get("leg", current) >= weeks.regular.stop
        bracket = optional("Sleeper's bracket", lambda: api.fresh(f"{path}/winners_bracket")) if seeded else None
        traded_picks = optional("Sleeper's traded picks", lambda: api.fresh(f"{path}/traded_picks"))
        return SleeperPayloads(league, rosters, users, matchups, transactions, bracket, traded_picks)


def _has_drafted(league: Any) -> bool:
    return league.get("status") not in ("pre_draft", "drafting")


def _checked(league: Any, league_id: str, nba: NbaData) -> Any:
    if not league or league["sport"] != "nba":
        raise InputError(f"Sleeper has no NBA league {league_id}. The id is the long number in the league's address.")
    if season_of_league(league) < season_of(nba.today):
        raise InputError(
            "That is an earlier season's league: Sleeper gives each season a new id. "
            "An admin can /league link the new one."
        )
    return league
