"""Similar players within a user's table of season totals, searched as the published tutorial does."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
from rapidfuzz import fuzz, process

from engine.domain.names import PlayerIndex
from engine.domain.players import Player
from engine.domain.spelling import MAX_NAME_LENGTH, fold
from engine.models.similarity.search import nearest_rows, z_scores
from engine.sources.uploads.season_totals import SeasonTotals

# More than the league has had player-seasons. An index of names takes about 2 KB a row.
MOST_INDEXED = 40_000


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
        return self._index_of(range(len(self.totals.names)))

    def _rows_like(self, typed: str) -> list[int]:
        text, names = fold(typed[:MAX_NAME_LENGTH]), [fold(name) for name in self.totals.names]
        return sorted(row for *_, row in process.extract(text, names, scorer=fuzz.token_set_ratio, limit=MOST_INDEXED))

    def _index_of(self, numbers: Iterable[int]) -> PlayerIndex:
        rows = ((row, self.totals.names[row], self.totals.seasons[row]) for row in numbers)
        return PlayerIndex(Player(row, name, 0, "in the file", season or 0, True) for row, name, season in rows)

    def nearest(self, name: str, count: int = 5) -> tuple[str, list[FileMatch]]:
        """The player that the name matched, and his nearest neighbours in z-scores."""
        index = self._index if len(self.totals.names) <= MOST_INDEXED else self._index_of(self._rows_like(name))
        row = index.find(name).athlete_id
        rows, distances = nearest_rows(self.scores, self.scores[row], np.arange(len(self.totals.names)) != row, count)
        matches = zip(rows.tolist(), distances.tolist(), strict=True)
        return self.totals.names[row], [
            FileMatch(self.totals.names[other], self.totals.seasons[other], distance) for other, distance in matches
        ]
