"""A snapshot's models and tables, each loaded on first use."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from engine.core.caching import Cache
from engine.domain.counts import stat_lines_of
from engine.domain.players import Player
from engine.domain.scoring import COLUMN, Scoring
from engine.features.form import Form
from engine.models.availability.games_ahead import GamesAheadModel
from engine.models.availability.next_game import AvailabilityModel
from engine.models.final_lines.model import FinalLineModel
from engine.models.game.model import GameModel
from engine.models.game.wins import WinModel
from engine.models.player.distribution import Distribution
from engine.models.player.first_games import FirstGamesModel
from engine.models.player.model import PlayerModel
from engine.models.published.models import PublishedModels
from engine.models.season.model import SeasonModel
from engine.models.similarity.seasons import Seasons
from engine.store.snapshots import PublishedSnapshot
from engine.store.tables import DAY, REGULAR_SEASON

# The subfolder that is carried over when a retrained player model is rejected.
PLAYER_MODEL = "player_model"
FEW_GAMES = 3
SCORINGS_KEPT = 256
PARTS_KEPT = 32
# All that answers need of a past halftime, kept small because there are two for every game ever played.
HALFTIME_COLUMNS = {"day": DAY, "team_id": "int32", "opponent_id": "int32", "home": "bool"} | dict.fromkeys(
    ("lead", "blk", "margin"), "float32"
)


@dataclass(frozen=True)
class PlayerGames:
    """The games that one player played in, oldest first."""

    days: list[date]
    opponents: list[int]
    seasons: np.ndarray
    # [game, stat]
    stat_lines: np.ndarray


class GameResult(NamedTuple):
    """A stored game. The scores are missing until its `status` is FINAL."""

    game_id: int
    day: pd.Timestamp
    tip: pd.Timestamp
    status: str
    home_id: int
    away_id: int
    home_score: float
    away_score: float
    has_box: bool


@dataclass(frozen=True, eq=False)
class Snapshot:
    published: PublishedSnapshot
    simulated: bool = False
    # A digest of the tables that stand in for the saved ones, and how many forecasts to keep on disk.
    digest: str = ""
    forecasts_kept: int = 8
    # What stands in for the saved tables and parts: see `with_parts`.
    _tables: Callable[[str], pd.DataFrame] | None = None
    _given: tuple[object, ...] = ()
    _saved: Cache[type, Any] = field(default_factory=lambda: Cache(PARTS_KEPT))
    _averages: Cache[Hashable, pd.DataFrame] = field(default_factory=lambda: Cache(SCORINGS_KEPT), init=False)

    def with_parts(self, tables: Callable[[str], pd.DataFrame], *parts: object) -> "Snapshot":
        """A snapshot that gets each table from `tables`, and has `parts` in place of its own of the same types.

        The rest, such as the other models, are shared with this one.
        """
        return replace(self, _tables=tables, _given=parts)

    def load_everything(self) -> None:
        """Loads every part now, for a process that will outlive the files."""
        for name, member in vars(Snapshot).items():
            if isinstance(member, cached_property):
                getattr(self, name)

    @cached_property
    def games(self) -> pd.DataFrame:
        """GAMES from last season on."""
        return self._table("games")

    @cached_property
    def logs(self) -> pd.DataFrame:
        """Box scores from last season on, in order of play."""
        return self._table("logs")

    @cached_property
    def listings(self) -> pd.DataFrame:
        """`History.listings` from last season on."""
        return self._table("listings")

    @cached_property
    def adp(self) -> pd.DataFrame:
        """ADP, for every season that has one."""
        return self._table("adp")

    def appearances(self, athlete_id: int) -> PlayerGames:
        """The games in `logs` that he played in."""
        everyone = self._appearances
        rows = np.flatnonzero(everyone["athlete_id"] == athlete_id)
        days, opponents = everyone["day"][rows].tolist(), everyone["opponent_id"][rows].tolist()
        return PlayerGames(days, opponents, everyone["season"][rows], everyone["stat_lines"][rows])

    def averages(self, scoring: Scoring) -> pd.DataFrame:
        """Indexed by athlete: `points` and `minutes` a game in his latest season with at least FEW_GAMES games."""

        def compute() -> pd.DataFrame:
            played, stat_lines = self._appearances, self._appearances["stat_lines"]
            games = pd.DataFrame({"points": scoring.points(stat_lines), "minutes": stat_lines[:, COLUMN["minutes"]]})
            seasons = games.groupby([played["athlete_id"], played["season"]])
            return seasons.mean()[seasons.size() >= FEW_GAMES].groupby(level=0).last()

        return self._averages.get_or_make(scoring.formula, compute)

    @cached_property
    def results(self) -> dict[int, GameResult]:
        """`games` by id."""
        games = self.games.assign(has_box=self.games.game_id.isin(self.logs.game_id))
        return {
            game.game_id: game
            for game in map(GameResult._make, games[list(GameResult._fields)].itertuples(index=False))
        }

    @cached_property
    def results_by_day(self) -> dict[date, list[GameResult]]:
        days: dict[date, list[GameResult]] = {}
        for game in self.results.values():
            days.setdefault(game.day.date(), []).append(game)
        return days

    @cached_property
    def game_days(self) -> list[date]:
        return sorted(set(self.games.day[self.games.season_type == REGULAR_SEASON].dt.date))

    @cached_property
    def birthdays(self) -> dict[int, date]:
        bios = self.form.bios.dropna(subset="born")
        return dict(zip(bios.athlete_id, bios.born.dt.date, strict=True))

    @cached_property
    def _appearances(self) -> dict[str, np.ndarray]:
        played = self.logs[self.logs.played]
        columns = {name: played[name].to_numpy() for name in ("athlete_id", "opponent_id", "season")}
        return columns | {"day": played.day.to_numpy("datetime64[D]"), "stat_lines": stat_lines_of(played)}

    @cached_property
    def last_day(self) -> date:
        return self.logs.day.iloc[-1].date()

    @cached_property
    def people(self) -> list[Player]:
        """Everyone with a box score, the best known first."""
        seasons = self.seasons.table
        first = seasons.season.groupby(seasons.athlete_id).min()
        peak = seasons.points[seasons.regular].groupby(seasons.athlete_id).max()
        people = self._table("people").copy()
        people["first_season"] = people.athlete_id.map(first).fillna(people.season).astype(int)
        people["peak"] = people.athlete_id.map(peak).fillna(0)
        columns = (column.tolist() for _, column in people.items())
        return [Player(*row) for row in zip(*columns, strict=True)]

    @cached_property
    def halftimes(self) -> dict[int, np.ndarray]:
        """Each team's past halftimes as records, the latest first."""
        halves = self._table("halftimes")[::-1]
        records = halves.to_records(index=False)
        return {team_id: records[rows] for team_id, rows in halves.groupby("team_id").indices.items()}

    @cached_property
    def usual_half_blocks(self) -> float:
        """Mean first-half blocks over each team's last 100 games; missing if no first-half stats are on file."""
        return pd.Series(
            [blocks for past in self.halftimes.values() for blocks in past["blk"][:100]], dtype=float
        ).mean()

    @cached_property
    def seasons(self) -> Seasons:
        return Seasons(self._table("seasons"))

    @cached_property
    def form(self) -> Form:
        return self._part(Form)

    @cached_property
    def player_model(self) -> PlayerModel:
        return self._part(PlayerModel, PLAYER_MODEL)

    @cached_property
    def distribution(self) -> Distribution:
        return self._part(Distribution)

    @cached_property
    def availability_model(self) -> AvailabilityModel:
        return self._part(AvailabilityModel)

    @cached_property
    def final_line_model(self) -> FinalLineModel:
        return self._part(FinalLineModel)

    @cached_property
    def games_ahead_model(self) -> GamesAheadModel:
        return self._part(GamesAheadModel)

    @cached_property
    def season_model(self) -> SeasonModel:
        return self._part(SeasonModel)

    @cached_property
    def first_games_model(self) -> FirstGamesModel:
        return self._part(FirstGamesModel)

    @cached_property
    def game_model(self) -> GameModel:
        return self._part(GameModel)

    @cached_property
    def win_model(self) -> WinModel:
        return self._part(WinModel)

    @cached_property
    def published_models(self) -> PublishedModels:
        return self._part(PublishedModels)

    def _part(self, kind: Any, subfolder: str = "") -> Any:
        """The form or model of that class."""
        for part in self._given:
            if isinstance(part, kind):
                return part
        return self._saved.get_or_make(kind, lambda: kind.load(self.published.folder / subfolder))

    def _table(self, name: str) -> pd.DataFrame:
        if self._tables:
            return self._tables(name)
        return pd.read_parquet(self.published.folder / f"{name}.parquet")
