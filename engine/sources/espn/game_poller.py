"""Polls the games that someone needs, once for every server, and keeps each in a file that every process shares."""

import logging
import threading
import time
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import TypeAdapter, ValidationError

from engine.core.clock import Clock, night_of
from engine.core.errors import SourceError
from engine.domain.game_state import GameState
from engine.domain.news import LiveGame, Phase
from engine.store.files import replacing

if TYPE_CHECKING:
    from engine.sources.espn.client import Espn

log = logging.getLogger(__name__)

POLL_EVERY, RETRY_AFTER = timedelta(seconds=30), timedelta(minutes=1)
# A final is read this often, for this long, for the scorer's corrections.
FINAL_EVERY, CORRECTIONS_FOR = timedelta(minutes=5), timedelta(minutes=30)
NEEDED_FOR = timedelta(minutes=10)
# Nobody waits for a call while the state is younger than this, or for longer than this many seconds into it.
FRESH_FOR, WAIT_SECONDS = timedelta(seconds=45), 4.0
# A game is kept for its night, and at least this long after tip-off.
LONGEST_GAME = timedelta(hours=6)
# A thread for each game of the fullest night, so that a call that hangs holds up no other.
MOST_GAMES = 15


@dataclass(frozen=True)
class _Polled:
    game: LiveGame
    needed_at: datetime
    state: GameState | None = None
    tried_at: datetime | None = None
    # Why the last call failed.
    trouble: str | None = None
    # When we first saw it final.
    final_at: datetime | None = None

    def due(self, now: datetime) -> bool:
        if self.tried_at is None:
            return True
        if self.final_at and self.state:
            correcting = self.state.fetched_at - self.final_at < CORRECTIONS_FOR
            return correcting and now - self.tried_at >= FINAL_EVERY
        if self.state and self.state.phase == Phase.POSTPONED == self.game.phase:
            return False
        # A game that nobody needs any more is read once more at its end, or it would stay in progress all night.
        wanted = now - self.needed_at < NEEDED_FOR or self.game.phase in (Phase.FINAL, Phase.POSTPONED)
        return wanted and now - self.tried_at >= (RETRY_AFTER if self.trouble else POLL_EVERY)

    def current(self, now: datetime) -> bool:
        return night_of(self.game.tip) == night_of(now) or timedelta(0) <= now - self.game.tip < LONGEST_GAME


_FORMAT = TypeAdapter(_Polled)
# A call under way, and when on the monotonic clock people stop waiting for it.
_Call = tuple[Future[None], float]


class GamePoller:
    """Thread-safe, and its calls run on threads of its own. With no `connect` it polls nothing."""

    def __init__(self, data_dir: Path, connect: Callable[[], "Espn"] | None, clock: Clock) -> None:
        self._folder, self._connect, self._clock = data_dir / "live" / "games", connect, clock
        self._lock = threading.Lock()
        self._games: dict[int, _Polled] = {}
        self._loaded = connect is None
        self._calls: dict[int, _Call] = {}
        self._threads = ThreadPoolExecutor(MOST_GAMES, "game-poller")

    def states(self) -> Mapping[int, GameState]:
        """Tonight's games as last read, with no call to ESPN."""
        return {game_id: one.state for game_id, one in self._tonight().items() if one.state}

    def trouble(self, game_ids: Iterable[int]) -> str | None:
        """Why the last call for any of these games failed."""
        games = self._tonight()
        return next(filter(None, (games[game_id].trouble for game_id in game_ids if game_id in games)), None)

    @property
    def following(self) -> bool:
        """Whether a game that is needed is not yet over on the scoreboard."""
        now = self._clock()
        return any(
            one.game.phase not in (Phase.FINAL, Phase.POSTPONED) and now - one.needed_at < NEEDED_FOR
            for one in self._tonight().values()
        )

    def need(self, games: Iterable[LiveGame], *, wait_for_them: bool = True) -> Mapping[int, GameState]:
        """Has those that have begun polled for NEEDED_FOR, and returns `states` once they are fresh or time is up."""
        if self._connect is None:
            return {}
        now, awaited = self._clock(), []
        self._tonight()
        with self._lock:
            for game in games:
                known = self._games.get(game.game_id)
                one = replace(known, game=game, needed_at=now) if known else _Polled(game, now)
                if game.tip <= now and game.phase != Phase.POSTPONED and one.current(now):
                    self._games[game.game_id] = one
                    call = self._call_if_due(one, now)
                    if call and not (one.state and now - one.state.fetched_at < FRESH_FOR):
                        awaited.append(call)
        if wait_for_them:
            _wait_for(awaited)
        return self.states()

    def poll(self, scoreboard: Iterable[LiveGame]) -> None:
        """Makes the calls that are due, and returns once they are done or time is up."""
        now = self._clock()
        self._tonight()
        with self._lock:
            for game in scoreboard:
                if game.game_id in self._games:
                    self._games[game.game_id] = replace(self._games[game.game_id], game=game)
            calls = [self._call_if_due(one, now) for one in self._games.values()]
        _wait_for(filter(None, calls))

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)

    def _tonight(self) -> dict[int, _Polled]:
        now = self._clock()
        with self._lock:
            if not self._loaded:
                self._loaded = True
                self._games = {one.game.game_id: one for one in map(_read, self._folder.glob("[0-9]*.json")) if one}
            for game_id in [game_id for game_id, one in self._games.items() if not one.current(now)]:
                del self._games[game_id]
                with suppress(OSError):
                    self._file(game_id).unlink()
            return dict(self._games)

    def _call_if_due(self, one: _Polled, now: datetime) -> _Call | None:
        """The caller holds the lock."""
        game_id = one.game.game_id
        if game_id not in self._calls and one.due(now):
            self._calls[game_id] = (self._threads.submit(self._update, one), time.monotonic() + WAIT_SECONDS)
        return self._calls.get(game_id)

    def _update(self, one: _Polled) -> None:
        game_id, now = one.game.game_id, self._clock()
        try:
            # Another process may have made this call already.
            saved = _read(self._file(game_id))
            if saved and saved.tried_at and (one.tried_at or saved.tried_at) <= saved.tried_at <= now:
                one = replace(saved, game=one.game, needed_at=one.needed_at)
            if one.due(now):
                one = self._fetched(one, now)
                with suppress(OSError), replacing(self._file(game_id)) as draft:
                    draft.write_bytes(_FORMAT.dump_json(one))
        except Exception:
            log.exception("Game %s could not be polled.", game_id)
            one = replace(one, tried_at=now, trouble="A fault on my side, which is in my log.")
        with self._lock:
            if latest := self._games.get(game_id):
                self._games[game_id] = replace(one, game=latest.game, needed_at=latest.needed_at)
            del self._calls[game_id]

    def _fetched(self, one: _Polled, now: datetime) -> _Polled:
        assert self._connect
        try:
            state = self._connect().game_state(one.game.game_id)
            _check(state, one.state)
        except SourceError as error:
            return replace(one, tried_at=now, trouble=str(error))
        # The summary's line can move during the game, and the models learnt from the closing one.
        if one.game.home_spread is not None:
            state = replace(state, home_spread=one.game.home_spread)
        final_at = one.final_at or (now if state.phase == Phase.FINAL else None)
        return replace(one, state=state, tried_at=now, trouble=None, final_at=final_at)

    def _file(self, game_id: int) -> Path:
        return self._folder / f"{game_id}.json"


def _wait_for(calls: Iterable[_Call]) -> None:
    for done, deadline in calls:
        wait([done], max(0, deadline - time.monotonic()))


def _read(file: Path) -> _Polled | None:
    try:
        return _FORMAT.validate_json(file.read_bytes())
    except (OSError, ValidationError):
        return None


def _check(state: GameState, held: GameState | None) -> None:
    """ESPN's caches can serve an earlier copy of a game, or one without its box score."""
    if held is None or state.phase == Phase.POSTPONED:
        return
    reopened = held.phase == Phase.FINAL != state.phase
    if reopened or (state.phase != Phase.FINAL and state.period < held.period) or (held.players and not state.players):
        raise SourceError("ESPN sent an older copy of the game, so I am using the last one.")
