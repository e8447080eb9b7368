"""A host's list of every player: fetched once a day, kept on disk, and matched to ours."""

import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import Any

from engine.core.caching import Cache
from engine.core.errors import SourceError
from engine.domain.league import Rostered
from engine.domain.league_rules import positions_in
from engine.domain.matching import ExternalPlayer
from engine.domain.names import PlayerIndex
from engine.domain.nba import NbaData
from engine.domain.players import Player
from engine.store.files import replacing

# Sleeper asks that its list be fetched at most this often.
FETCH_EVERY = timedelta(days=1)


@dataclass(frozen=True)
class HostPlayers:
    host_name: str
    # By the host's id.
    listed: Mapping[str, Rostered]

    @classmethod
    def of(
        cls, host_name: str, externals: Mapping[str, ExternalPlayer], matches: Sequence[Player | None]
    ) -> "HostPlayers":
        listed = {
            key: Rostered(
                match.name if match else external.name,
                match.athlete_id if match else None,
                positions_in(external.position) - {""},
            )
            for (key, external), match in zip(externals.items(), matches, strict=True)
        }
        return cls(host_name, listed)

    def __getitem__(self, key: str) -> Rostered:
        """A player signed since the list was fetched is known only by his id."""
        return self.listed.get(key) or Rostered(f"{self.host_name} player {key}", None, frozenset())

    @property
    def positions(self) -> dict[int, frozenset[str]]:
        return {spot.athlete_id: spot.positions for spot in self.listed.values() if spot.athlete_id and spot.positions}


class PlayerList:
    """`fetch` gives a map by the host's id, and `match` reads it with only `fields` left in each entry."""

    def __init__(
        self,
        host_name: str,
        data_dir: Path,
        fetch: Callable[[], Any],
        fields: Sequence[str],
        match: Callable[[Any, NbaData], HostPlayers],
    ) -> None:
        self._host_name, self._file = host_name, data_dir / "live" / f"{host_name.lower()}-players.json"
        self._fetch, self._fields, self._match = fetch, fields, match
        self._matched: Cache[tuple[PlayerIndex, date], HostPlayers] = Cache(1, FETCH_EVERY)

    def players(self, nba: NbaData) -> HostPlayers:
        return self._matched.get_or_make((nba.players, nba.today), lambda: self._match(self._entries(nba.now), nba))

    def _entries(self, now: datetime) -> Any:
        saved = None
        # A missing or damaged copy is fetched again.
        with suppress(OSError, ValueError, LookupError, TypeError):
            copy = json.loads(self._file.read_bytes())
            age, saved = now - datetime.fromisoformat(copy["fetched_at"]), copy["players"]
            if saved and age < FETCH_EVERY:
                return saved
        try:
            fetched = self._fetch()
            if not fetched or not isinstance(fetched, dict):
                raise SourceError(f"{self._host_name} sent no list of players. Try again later.")
        except SourceError:
            if saved:
                return saved
            raise
        entries = {key: {name: player.get(name) for name in self._fields} for key, player in fetched.items()}
        with replacing(self._file) as draft:
            draft.write_text(json.dumps({"fetched_at": now.isoformat(), "players": entries}))
        return entries
