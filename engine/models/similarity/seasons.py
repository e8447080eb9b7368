"""Each player's regular seasons, per game, with z-scores within the season so that eras compare."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from engine.domain.scoring import DRAFTKINGS, STATS
from engine.models.similarity.search import nearest_rows
from engine.store.history import History
from engine.store.tables import REGULAR_SEASON

# The stats compared, and their labels.
COMPARED = {
    **{"minutes": "MIN", "pts": "PTS", "fga": "FGA", "fg3a": "3PA", "fta": "FTA", "oreb": "OREB", "dreb": "DREB"},
    **{"ast": "AST", "stl": "STL", "blk": "BLK", "tov": "TOV", "pf": "PF"},
    **{"fg2_share": "2P%", "fg3_share": "3P%", "ft_share": "FT%"},
}
ENOUGH_GAMES = 15
# Shrinkage: this many attempts at the league's accuracy are added to a player's own before his percentage is compared.
PRIOR_ATTEMPTS = 30
COMPARABLES = 40
# Age says more about next season than any one stat, so its z-score is multiplied by this.
AGE_WEIGHT = 3.0
USUAL_AGE, AGE_STD = 26, 4.25


def season_table(history: History) -> pd.DataFrame:
    """A row for each player-season: per-game stats, `age`, a `z_` score for each of COMPARED, and `next_points`."""
    box = history.box[history.box.played & (history.box.season_type == REGULAR_SEASON)]
    box = box.assign(points=DRAFTKINGS.points(box[list(STATS)].fillna(0).to_numpy()))
    seasons = box.groupby(["season", "athlete_id"])
    table = seasons[[*STATS, "points"]].mean().fillna(0).assign(games=seasons.size(), team_id=seasons.team_id.last())
    table = table.reset_index()
    table = described(table, history.players)
    following = table[table.regular].assign(season=lambda later: later.season - 1)[["season", "athlete_id", "points"]]
    return table.merge(following.rename(columns={"points": "next_points"}), how="left")


def described(averages: pd.DataFrame, bios: pd.DataFrame) -> pd.DataFrame:
    """`averages` (season, athlete_id, games and STATS a game) with `age`, `draft_pick`, `regular` and z-scores."""
    table, bios = averages.copy(), bios.set_index("athlete_id")
    born = table.athlete_id.map(bios.born)
    # Basketball counts a season's age on the first of February.
    table["age"] = np.floor((pd.to_datetime(table.season.astype(str) + "-02-01") - born).dt.days / 365.25)
    table["draft_pick"] = table.athlete_id.map(bios.draft_pick)
    table["regular"] = table.games >= np.minimum(ENOUGH_GAMES, table.groupby("season").games.transform("max") // 3)

    shrunk = table.copy()
    shots = {"fg2": (table.fgm - table.fg3m, table.fga - table.fg3a), "fg3": (table.fg3m, table.fg3a)}
    for kind, per_game in (shots | {"ft": (table.ftm, table.fta)}).items():
        made, tried = (count * table.games for count in per_game)
        league = made.groupby(table.season).transform("sum") / tried.groupby(table.season).transform("sum")
        table[f"{kind}_share"] = made / tried
        shrunk[f"{kind}_share"] = (made + PRIOR_ATTEMPTS * league) / (tried + PRIOR_ATTEMPTS)
    stats = shrunk[list(COMPARED)]
    regulars = stats.where(table.regular).groupby(table.season)
    scores = ((stats - regulars.transform("mean")) / regulars.transform("std")).fillna(0).add_prefix("z_")
    return pd.concat([table, scores], axis=1)


@dataclass(frozen=True)
class NextSeason:
    """Next season's DraftKings points a game, from `forerunners` comparable seasons, of which a share `improved`."""

    points: float
    forerunners: int
    improved: float


@dataclass(frozen=True)
class Seasons:
    """A `season_table`, with its columns as arrays for searching."""

    table: pd.DataFrame

    @cached_property
    def columns(self) -> dict[str, np.ndarray]:
        return {name: column.to_numpy() for name, column in self.table.items()}

    @cached_property
    def scores(self) -> np.ndarray:
        """Z-scores as [row, stat], in the order of COMPARED."""
        return np.ascontiguousarray(self.table[[f"z_{stat}" for stat in COMPARED]], dtype=np.float32)

    @cached_property
    def scores_with_age(self) -> np.ndarray:
        """`scores`, and age as one more column."""
        age = ((self.table.age - USUAL_AGE) / AGE_STD).fillna(0)
        return np.column_stack([self.scores, AGE_WEIGHT * age]).astype(np.float32)

    def next_season(self, row: int) -> NextSeason | None:
        """His average plus the mean change of the k nearest earlier seasons. None if there are too few of them."""
        column = self.columns
        earlier = (column["season"] < column["season"][row]) & column["regular"] & ~np.isnan(column["next_points"])
        rows, _ = nearest_rows(self.scores_with_age, self.scores_with_age[row], earlier, COMPARABLES)
        if len(rows) < COMPARABLES:
            return None
        changes = column["next_points"][rows] - column["points"][rows]
        return NextSeason(float(column["points"][row] + changes.mean()), len(rows), float((changes > 0).mean()))
