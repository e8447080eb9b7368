"""The four ESPN calls that we make."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from engine.core.clock import NEW_YORK, Clock
from engine.core.errors import RefusedError, SourceError
from engine.domain.game_state import GameState
from engine.domain.news import LiveGame, RosterSpot
from engine.sources.espn.feeds import read_injuries, read_roster, read_scoreboard
from engine.sources.espn.game_states import read_game_state
from engine.sources.espn.injuries import Entry
from engine.sources.espn.summary import Summary, read_summary
from engine.sources.http import HttpClient, reading
from engine.store.files import replacing

T = TypeVar("T")

BACK_OFF = timedelta(minutes=30)


class Espn:
    """Backs off for BACK_OFF after a refusal. The pause is kept in a file, so that all processes observe it."""

    def __init__(self, url: str, http: HttpClient, clock: Clock, data_dir: Path) -> None:
        self._url, self._http, self._clock = url.rstrip("/"), http, clock
        self._pause = data_dir / "live" / "espn-paused-until"
        self._paused_until = datetime.fromtimestamp(0, UTC)

    def scoreboard(self, day: date) -> list[LiveGame]:
        # ESPN refuses ranges of dates, and without a date it may answer for other days.
        return self._read(f"scoreboard?dates={day:%Y%m%d}", "scoreboard", read_scoreboard)

    def summary(self, game_id: int) -> Summary:
        return self._read(f"summary?event={game_id}", "game summary", read_summary)

    def game_state(self, game_id: int) -> GameState:
        return self._read(f"summary?event={game_id}", "game summary", partial(read_game_state, now=self._clock()))

    def injuries(self) -> dict[int, Entry]:
        return self._read("injuries", "injury list", read_injuries)

    def roster(self, team_id: int) -> tuple[RosterSpot, ...]:
        return self._read(f"teams/{team_id}/roster", "roster", read_roster)

    def _read(self, path: str, what: str, read: Callable[[Any], T]) -> T:
        # A damaged file means no pause, and the next refusal writes over it.
        with suppress(OSError, ValueError, TypeError):
            if (until := datetime.fromisoformat(self._pause.read_text())) <= self._clock() + BACK_OFF:
                self._paused_until = max(self._paused_until, until)
        if self._clock() < self._paused_until:
            raise RefusedError(
                f"ESPN refused us, so we ask again after {self._paused_until.astimezone(NEW_YORK):%H:%M} ET."
            )
        try:
            payload = self._http.json(f"{self._url}/{path}")
        except RefusedError:
            self._paused_until = self._clock() + BACK_OFF
            with suppress(OSError), replacing(self._pause) as draft:
                draft.write_text(self._paused_until.isoformat())
            raise
        if payload is None:
            raise SourceError(f"ESPN has no such {what}.")
        with reading(f"ESPN's {what}"):
            return read(payload)
