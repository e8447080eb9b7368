"""What a snapshot holds. Each part is read when it is first wanted."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from engine.features.counts import lines_of
from engine.features.form import Form
from engine.halftime.model import GameModel
from engine.names import Player
from engine.projection.attendance import Attendance
from engine.projection.distribution import Distribution
from engine.projection.fitness import Fitness
from engine.projection.model import PlayerModel
from engine.published.panel import Panel
from engine.scoring import COLUMN, Scoring
from engine.similarity.seasons import Seasons
from engine.store.snapshots import Published
from engine.store.tables import DAY

# The subfolder for what is carried over when a retrained player model is turned down.
PLAYER_MODEL = "player_model"
FEW_GAMES = 3
# All that answers need of a past halftime, kept small because there are two for every game ever played.
HALFTIME_COLUMNS = {"day": DAY, "team_id": "int32", "opponent_id": "int32", "home": "bool"} | dict.fromkeys(
    ("lead", "blk", "margin"), "float32"
)


@dataclass(frozen=True)
class Appearances:
    days: list[date]
    opponents: list[int]
    seasons: np.ndarray
    lines: np.ndarray


@dataclass(frozen=True, eq=False)
class Snapshot:
    published: Published
    simulated: bool = False
    _averages: dict[tuple[object, ...], pd.DataFrame] = field(default_factory=dict)

    def load_everything(self) -> None:
        """For a process that will outlive the files."""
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

    def appearances(self, athlete_id: int) -> Appearances:
        """The games in `logs` that he played in."""
        everyone = self._appearances
        rows = np.flatnonzero(everyone["athlete_id"] == athlete_id)
        days, opponents = everyone["day"][rows].tolist(), everyone["opponent_id"][rows].tolist()
        return Appearances(days, opponents, everyone["season"][rows], everyone["lines"][rows])

    def averages(self, scoring: Scoring) -> pd.DataFrame:
        """By athlete, `points` and `minutes` a game in the latest season in which he has played a few."""
        if (averages := self._averages.get(scoring.formula)) is None:
            played = self._appearances
            games = pd.DataFrame(
                {"points": scoring.points(played["lines"]), "minutes": played["lines"][:, COLUMN["minutes"]]}
            )
            seasons = games.groupby([played["athlete_id"], played["season"]])
            averages = seasons.mean()[seasons.size() >= FEW_GAMES].groupby(level=0).last()
            self._averages[scoring.formula] = averages
        return averages

    @cached_property
    def results(self) -> dict[int, Any]:
        """`games` by id, each with `has_box`."""
        games = self.games.assign(has_box=self.games.game_id.isin(self.logs.game_id))
        return {game.game_id: game for game in games.itertuples()}

    @cached_property
    def _appearances(self) -> dict[str, np.ndarray]:
        played = self.logs[self.logs.played]
        columns = {name: played[name].to_numpy() for name in ("athlete_id", "opponent_id", "season")}
        return columns | {"day": played.day.to_numpy("datetime64[D]"), "lines": lines_of(played)}

    @cached_property
    def excused_on(self) -> dict[date, list[int]]:
        """By day, who was in a box score but sat for a reason other than the coach's choice."""
        excused, by_day = self.logs.excused.to_numpy(), defaultdict(list)
        days = self.logs.day.to_numpy("datetime64[D]")[excused].tolist()
        for day, athlete_id in zip(days, self.logs.athlete_id[excused], strict=True):
            by_day[day].append(athlete_id)
        return dict(by_day)

    @cached_property
    def last_day(self) -> date:
        return self.logs.day.iloc[-1].date()

    @cached_property
    def people(self) -> list[Player]:
        """Everyone with a box score, the best known first."""
        columns = (column.tolist() for _, column in self._table("people").items())
        return [Player(*row) for row in zip(*columns, strict=True)]

    @cached_property
    def halftimes(self) -> dict[int, np.ndarray]:
        """Each team's past halftimes as records, the latest first."""
        halves = self._table("halftimes")[::-1]
        records = halves.to_records(index=False)
        return {team_id: records[rows] for team_id, rows in halves.groupby("team_id").indices.items()}

    @cached_property
    def usual_half_blocks(self) -> float:
        """Missing if no first-half stats are on file."""
        return pd.Series(
            [blocks for past in self.halftimes.values() for blocks in past["blk"][:100]], dtype=float
        ).mean()

    @cached_property
    def seasons(self) -> Seasons:
        return Seasons(self._table("seasons"))

    @cached_property
    def form(self) -> Form:
        return Form.load(self.published.folder)

    @cached_property
    def player_model(self) -> PlayerModel:
        return PlayerModel.load(self.published.folder / PLAYER_MODEL)

    @cached_property
    def distribution(self) -> Distribution:
        return Distribution.load(self.published.folder)

    @cached_property
    def attendance(self) -> Attendance:
        return Attendance.load(self.published.folder)

    @cached_property
    def fitness(self) -> Fitness:
        return Fitness.load(self.published.folder)

    @cached_property
    def game_model(self) -> GameModel:
        return GameModel.load(self.published.folder)

    @cached_property
    def panel(self) -> Panel:
        return Panel.load(self.published.folder)

    def _table(self, name: str) -> pd.DataFrame:
        return pd.read_parquet(self.published.folder / f"{name}.parquet")
