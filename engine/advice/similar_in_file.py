"""Similar players within a user's table of season totals, searched as the published tutorial does."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np

from engine.domain.names import PlayerIndex
from engine.domain.players import Player
from engine.models.similarity.search import nearest_rows, z_scores
from engine.sources.uploads.season_totals import SeasonTotals


@dataclass(frozen=True)
class FileMatch:
    player: str
    season: int | None
    distance: float


@dataclass(frozen=True)
class SeasonTotalsSearch:
    totals: SeasonTotals

    @classmethod
    def open(cls, path: Path) -> Self:
        return cls(SeasonTotals.open(path))

    @cached_property
    def scores(self) -> np.ndarray:
        """[row, stat]: z-scores."""
        return np.ascontiguousarray(z_scores(self.totals.stats))

    @cached_property
    def _index(self) -> PlayerIndex:
        rows = enumerate(zip(self.totals.names, self.totals.seasons, strict=True))
        return PlayerIndex(Player(row, name, 0, "in the file", season or 0, True) for row, (name, season) in rows)

    def nearest(self, name: str, count: int = 5) -> tuple[str, list[FileMatch]]:
        """The player that the name matched, and his nearest neighbours in z-scores."""
        row = self._index.find(name).athlete_id
        rows, distances = nearest_rows(self.scores, self.scores[row], np.arange(len(self.totals.names)) != row, count)
        matches = zip(rows.tolist(), distances.tolist(), strict=True)
        return self.totals.names[row], [
            FileMatch(self.totals.names[other], self.totals.seasons[other], distance) for other, distance in matches
        ]
