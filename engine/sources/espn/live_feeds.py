"""Keeps the news current with few calls, in one file that every process shares."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import TypeAdapter, ValidationError

from engine.core.clock import Clock, night_of, slate_day
from engine.core.errors import SourceError
from engine.domain.news import LiveGame, News, Phase, RosterSpot
from engine.domain.teams import TEAMS
from engine.sources.espn.feed_checks import INJURIES_TRUSTED, CollapsedFeedError, check_injuries, check_scoreboard
from engine.sources.espn.injuries import Word, with_official_word
from engine.store.files import replacing

if TYPE_CHECKING:
    from engine.sources.espn.client import Espn

ROSTERS_EVERY = timedelta(hours=12)
SCOREBOARD_LIVE_EVERY = timedelta(seconds=50)
# News is polled at the game-day rate from this long before a tip-off, and otherwise every QUIET_EVERY.
GAME_DAY_WINDOW = timedelta(hours=8)
QUIET_EVERY = timedelta(hours=2)
RETRY_AFTER = {"games": timedelta(minutes=2), "injuries": timedelta(minutes=5), "rosters": timedelta(minutes=30)}
ROSTERS_TRUSTED = timedelta(days=7)
SMALLEST_ROSTER = 8
ROSTER_FAILURES = 2


@dataclass
class _Saved:
    news: News = field(default_factory=News)
    fetched: dict[str, datetime] = field(default_factory=dict)
    # By part: when it last failed, and why.
    failures: dict[str, tuple[datetime, str]] = field(default_factory=dict)
    # By athlete id. They are kept apart from the news, because each lapses when its game is over.
    words: dict[int, Word] = field(default_factory=dict)


_FORMAT = TypeAdapter(_Saved)


class LiveFeeds:
    """`connect` is called only when something is due, because most answers need no call.

    None disables the feeds, and the news is then what `when_disabled` gives.
    """

    def __init__(
        self,
        data_dir: Path,
        connect: Callable[[], "Espn"] | None,
        game_day_every: timedelta,
        clock: Clock,
        when_disabled: Callable[[], News] = News,
    ) -> None:
        self._file = data_dir / "live" / "news.json"
        self._connect, self._game_day_every, self._clock = connect, game_day_every, clock
        self._when_disabled = when_disabled
        # What could not be written, as on a full disk.
        self._unsaved: _Saved | None = None
        # A game's summary, or why it could not be fetched.

    @property
    def enabled(self) -> bool:
        return self._connect is not None

    def saved(self) -> News:
        """The last news fetched by any process, with no call to ESPN."""
        return _without_stale(self._load(), self._clock()) if self.enabled else self._when_disabled()

    def refresh(self, *, follow_scores: bool = False) -> News:
        """Fetch whatever is due. On a failure the last good news is kept, with `trouble` set."""
        if self._connect is None:
            return self._when_disabled()
        saved, now = self._load(), self._clock()
        due = self._due(saved, now, follow_scores)
        if not due:
            return _without_stale(saved, now)
        espn = self._connect()
        fetchers: dict[str, Callable[[Espn, News, datetime], News]] = {
            "games": _fetch_games,
            "injuries": partial(_fetch_injuries, words=saved.words),
            "rosters": _fetch_rosters,
        }
        for part in due:
            try:
                saved.news = fetchers[part](espn, saved.news, now)
                saved.fetched[part] = now
                saved.failures.pop(part, None)
            except SourceError as error:
                saved.failures[part] = (now, str(error))
                # With no scoreboard ESPN is probably down, and the other calls would only add to the wait.
                if part == "games" and not isinstance(error, CollapsedFeedError):
                    saved.failures |= dict.fromkeys(due, (now, str(error)))
                    break
        try:
            with replacing(self._file) as draft:
                draft.write_bytes(_FORMAT.dump_json(saved))
            self._unsaved = None
        except OSError:
            self._unsaved = saved
        return _without_stale(saved, now)

    def _due(self, saved: _Saved, now: datetime, follow_scores: bool) -> list[str]:
        waiting = [game.tip - now for game in saved.news.games if game.phase not in (Phase.FINAL, Phase.POSTPONED)]
        every = self._game_day_every if any(wait < GAME_DAY_WINDOW for wait in waiting) else QUIET_EVERY
        intervals = {
            "games": SCOREBOARD_LIVE_EVERY if follow_scores else every,
            "injuries": every,
            "rosters": ROSTERS_EVERY,
        }
        return [
            part
            for part, interval in intervals.items()
            if part not in saved.fetched or now - saved.fetched[part] >= interval
            if part not in saved.failures or now - saved.failures[part][0] >= RETRY_AFTER[part]
        ]

    def _load(self) -> _Saved:
        try:
            saved = self._unsaved or _FORMAT.validate_json(self._file.read_bytes())
        except (OSError, ValidationError):
            return _Saved()
        if saved.news.rosters.keys() - saved.news.rosters_at.keys():
            # A roster of unknown age is not trusted, so it is due again.
            saved.fetched.pop("rosters", None)
        return saved


def _without_stale(saved: _Saved, now: datetime) -> News:
    injuries = {
        athlete_id: with_official_word(injury, saved.words.get(athlete_id), saved.news.games, now)
        for athlete_id, injury in saved.news.injuries.items()
    }
    news = replace(saved.news, injuries=injuries, trouble=max(saved.failures.values(), default=(now, None))[1])
    if news.injuries_at and now - news.injuries_at > INJURIES_TRUSTED:
        news = replace(news, injuries={}, injuries_at=None)
    trusted = {team_id for team_id, fetched in news.rosters_at.items() if now - fetched <= ROSTERS_TRUSTED}
    news = replace(news, rosters={team_id: spots for team_id, spots in news.rosters.items() if team_id in trusted})
    return replace(news, games=tuple(game for game in news.games if now - game.tip < timedelta(hours=18)))


def _fetch_games(espn: "Espn", news: News, now: datetime) -> News:
    spreads = {game.game_id: game.home_spread for game in news.games}
    tips = {game.game_id: game.tip for game in news.games}

    def with_real_tip(game: LiveGame) -> LiveGame:
        """A game that began before its listed time counts as begun from when we first saw that."""
        early = game.tip > now and game.phase not in (Phase.SCHEDULED, Phase.POSTPONED)
        return replace(game, tip=min(tips.get(game.game_id, now), now)) if early else game

    def with_pregame_spread(game: LiveGame) -> LiveGame:
        quoted = game.phase == Phase.SCHEDULED and game.home_spread is not None
        return game if quoted else replace(game, home_spread=spreads.get(game.game_id))

    days = sorted({night_of(now), slate_day(now)})
    games: list[LiveGame] = []
    for day in days:
        check_scoreboard(listed := espn.scoreboard(day), day, news)
        games += [with_real_tip(with_pregame_spread(game)) for game in listed]
    return replace(news, games=tuple(games), scoreboard_day=days[-1])


def _fetch_injuries(espn: "Espn", news: News, now: datetime, words: dict[int, Word]) -> News:
    """Also replaces the contents of `words`."""
    entries = espn.injuries()
    injuries = {athlete_id: entry.injury for athlete_id, entry in entries.items()}
    check_injuries(injuries, news, now)
    words.clear()
    words.update({athlete_id: entry.word for athlete_id, entry in entries.items() if entry.word})
    return replace(news, injuries=injuries, injuries_at=now)


def _fetch_rosters(espn: "Espn", news: News, now: datetime) -> News:
    """A team whose roster cannot be read keeps its last one, less any player who is now on another."""

    def fetch(team_id: int) -> tuple[RosterSpot, ...] | SourceError:
        try:
            return espn.roster(team_id)
        except SourceError as error:
            return error

    rosters, failures = {}, 0
    with ThreadPoolExecutor(3) as pool:
        for team_id, spots in zip(TEAMS, pool.map(fetch, TEAMS), strict=True):
            if isinstance(spots, SourceError):
                if (failures := failures + 1) > ROSTER_FAILURES:
                    pool.shutdown(cancel_futures=True)
                    raise spots
            elif len(spots) >= SMALLEST_ROSTER:
                rosters[team_id] = spots
    placed = {spot.athlete_id for spots in rosters.values() for spot in spots}
    kept = {
        team_id: tuple(spot for spot in spots if spot.athlete_id not in placed)
        for team_id, spots in news.rosters.items()
    }
    return replace(news, rosters=kept | rosters, rosters_at={**news.rosters_at, **dict.fromkeys(rosters, now)})
