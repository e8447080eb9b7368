"""Everything that an answer may know at one moment: a snapshot, the news, and the projections made from both."""

import hashlib
from collections.abc import Callable, Hashable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa

from engine.core.caching import Cache
from engine.core.clock import slate_day
from engine.core.errors import AmbiguousNameError
from engine.domain.game_state import GameState
from engine.domain.names import PlayerIndex
from engine.domain.nba import NbaData
from engine.domain.news import LiveGame, News
from engine.domain.players import Player
from engine.forecast.freshness import Freshness
from engine.forecast.next_game import project_games
from engine.forecast.projection_table import ProjectionTable
from engine.forecast.schedule import coming_games, next_games
from engine.models.snapshot import Snapshot
from engine.store.files import keep_newest, replacing
from engine.store.history import GAME_LENGTH
from engine.store.tables import POSTPONED

RESULTS_KEPT = 24


@dataclass(frozen=True, eq=False)
class Forecast:
    snapshot: Snapshot
    news: News
    now: datetime
    # GAME_COLUMNS for each team in every game that is not over, in order of play.
    coming: pd.DataFrame
    projections: ProjectionTable
    players: PlayerIndex
    freshness_when_built: Freshness
    # A hash of the projections' inputs: equal for any two forecasts with the same projections.
    fingerprint: str
    # When the first coming game ends, which changes its teams' next games.
    expires: datetime | None
    # Cached results computed from these projections. Copies made with `replace` share it.
    derived: Cache[Hashable, Any] = field(default_factory=lambda: Cache(RESULTS_KEPT))
    # What the user picked for names that were ambiguous.
    choices: Mapping[str, str] = field(default_factory=dict)
    # Tonight's games that have been polled, finals included, by game id. `fingerprint` and `derived` ignore it.
    live: Mapping[int, GameState] = field(default_factory=dict)

    @property
    def freshness(self) -> Freshness:
        return replace(self.freshness_when_built, now=self.now)

    @property
    def today(self) -> date:
        return slate_day(self.now)

    @cached_property
    def first_day(self) -> date:
        """Today; after midnight it is still last night while one of its games goes on."""
        return self.today if self.coming.empty else min(self.today, self.coming.day.iloc[0].date())

    @property
    def nba(self) -> NbaData:
        return NbaData(self.now, self.players, self.snapshot.birthdays, self.snapshot.game_days)

    @property
    def next_tip(self) -> datetime | None:
        later = self.coming.tip[self.coming.tip > self.now]
        return None if later.empty else later.iloc[0].to_pydatetime()

    @property
    def teams_under_way(self) -> set[int]:
        """Teams whose game today has begun, or is over."""
        games = [game for game in self.snapshot.results_by_day.get(self.today, ()) if game.status != POSTPONED]
        return {team_id for game in games if game.tip <= self.now for team_id in (game.home_id, game.away_id)}

    def games_of(self, team_ids: Iterable[int] | None) -> list[LiveGame]:
        """The scoreboard's games that any of these teams play in; with None, all of them."""
        teams = None if team_ids is None else set(team_ids)
        return [game for game in self.news.games if teams is None or teams & {game.home_id, game.away_id}]

    def teams_of(self, athlete_ids: Iterable[int]) -> set[int]:
        known = self.players.by_id
        return {known[athlete_id].team_id for athlete_id in athlete_ids if athlete_id in known}

    def find_player(
        self, typed: str, *, prefer_current: bool = True, among: Callable[[Player], bool] | None = None, repeat: int = 0
    ) -> Player:
        """`repeat` counts earlier uses of the same text in one command, each of which may mean another man."""
        key = f"{typed}\n{repeat}" if repeat else typed
        try:
            return self.players.find(self.choices.get(key, typed), prefer_current=prefer_current, among=among)
        except AmbiguousNameError as error:
            error.key = key
            raise

    def name_of(self, athlete_id: int) -> str:
        return self.players.by_id[athlete_id].name


def build_forecast(snapshot: Snapshot, news: News, now: datetime, previous: Forecast | None = None) -> Forecast:
    """Reuses the projections of `previous`, or those any process saved to disk, while the fingerprint is unchanged."""
    coming = coming_games(snapshot, news, now)
    games = next_games(snapshot, coming)
    fingerprint = _fingerprint(snapshot, news, games)
    freshness = Freshness.of(snapshot, news, now)
    expires = None if coming.empty else coming.tip.iloc[0].to_pydatetime() + GAME_LENGTH
    if previous and previous.fingerprint == fingerprint:
        return replace(previous, news=news, now=now, coming=coming, freshness_when_built=freshness, expires=expires)

    saved = snapshot.published.folder.parent.parent / "live" / "projections" / f"{fingerprint}.parquet"
    try:
        rows = pd.read_parquet(saved)
    except (OSError, pa.ArrowException):
        rows = project_games(snapshot, news, games)
        with suppress(OSError):
            _save_projections(rows, saved, snapshot.forecasts_kept)
    projections = ProjectionTable(rows, snapshot.distribution)
    return Forecast(snapshot, news, now, coming, projections, _players(snapshot, news), freshness, fingerprint, expires)


def _fingerprint(snapshot: Snapshot, news: News, games: pd.DataFrame) -> str:
    rosters = sorted((team_id, sorted(spot.athlete_id for spot in spots)) for team_id, spots in news.rosters.items())
    injuries = sorted((athlete_id, repr(injury)) for athlete_id, injury in news.injuries.items())
    report = (bool(news.injuries_at), news.official, sorted(news.not_filed))
    facts = (snapshot.published.folder.name, snapshot.digest, games.to_csv(index=False), rosters, injuries, report)
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:24]


def _save_projections(rows: pd.DataFrame, path: Path, kept: int) -> None:
    with replacing(path) as draft:
        rows.to_parquet(draft)
    keep_newest(path.parent, kept)


def _players(snapshot: Snapshot, news: News) -> PlayerIndex:
    """Live rosters add rookies and update traded players' teams."""
    people = {player.athlete_id: player for player in snapshot.people}
    season = int(snapshot.logs.season.iloc[-1])
    for team_id, roster in news.rosters.items():
        for spot in roster:
            known = people.get(spot.athlete_id) or Player(
                spot.athlete_id, spot.name, team_id, spot.position, season, True
            )
            people[spot.athlete_id] = replace(known, team_id=team_id, current=True)
    return PlayerIndex(people.values())
