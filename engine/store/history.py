"""All stored seasons in memory, and how much of them was known at a given moment."""

from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import cached_property

import numpy as np
import pandas as pd

from engine.core.clock import slate_day
from engine.store.listings import listings_of, without_sides
from engine.store.tables import (
    ADP,
    FINAL,
    MATCHED_REPORTS,
    PLAYER_STATES,
    REGULAR_SEASON,
    ROSTERS,
    SCHEDULED,
    SCORE_STATES,
)

GAME_LENGTH = timedelta(hours=3)
# A scheduled playoff game leaks earlier results, so a replay sees it only this far ahead.
PLAYOFF_NOTICE = timedelta(days=2)


@dataclass(frozen=True)
class History:
    """The tables of `tables.py`, with `games` and `box` in order of play.

    `box` also has its game's season, season_type and day, and `home` and `opponent_id`.
    """

    games: pd.DataFrame
    box: pd.DataFrame
    players: pd.DataFrame
    halves: pd.DataFrame
    betting_lines: pd.DataFrame
    salaries: pd.DataFrame
    reports: pd.DataFrame = field(default_factory=MATCHED_REPORTS.empty)
    # The imported ones only.
    rosters: pd.DataFrame = field(default_factory=ROSTERS.empty)
    adp: pd.DataFrame = field(default_factory=ADP.empty)
    score_states: pd.DataFrame = field(default_factory=SCORE_STATES.empty)
    player_states: pd.DataFrame = field(default_factory=PLAYER_STATES.empty)

    @cached_property
    def listings(self) -> pd.DataFrame:
        """A row for each rostered player in each finished game that has a report or an imported roster.

        Its columns are those of ROSTERS, with day, season, cause, kind and region. `status` and the last three hold
        the values of the types in `engine.domain.injuries`, and are missing if he was not listed.
        """
        return listings_of(self.games[self.games.status == FINAL], self.box, self.reports, self.rosters)

    @classmethod
    def assemble(cls, games: pd.DataFrame, box: pd.DataFrame, **others: pd.DataFrame) -> "History":
        games = games.sort_values(["day", "tip", "game_id"], ignore_index=True)
        finals = games.loc[games.status == FINAL, ["game_id", "season", "season_type", "day", "home_id", "away_id"]]
        box = box.merge(finals, on="game_id")
        box["home"] = box.team_id == box.home_id
        box["opponent_id"] = box.pop("away_id").where(box.home, box.pop("home_id"))
        box = box.sort_values(["day", "game_id", "team_id", "athlete_id"], ignore_index=True)
        return cls(games, box, **others)

    def with_rosters(self, rosters: pd.DataFrame) -> "History":
        """As if `rosters`, which is ROSTERS, had been imported too."""
        return replace(self, rosters=ROSTERS.conform(pd.concat([without_sides(self.rosters, rosters), rosters])))

    def since(self, season: int) -> "History":
        games, box = (table[table.season >= season].reset_index(drop=True) for table in (self.games, self.box))
        return replace(self, games=games, box=box)

    def as_of(self, now: datetime) -> "History":
        """The point-in-time view at `now`: games not yet over are back on the schedule, with no results.

        A season's ADP counts from its opening day, since we do not know when it was saved.
        """
        today, openings = pd.Timestamp(slate_day(now)), self.games.groupby("season").day.min()
        return replace(
            self._with_results_until(now),
            reports=self.reports[self.reports["at"] <= now].reset_index(drop=True),
            rosters=_of_games(self.rosters, self.games.game_id[self.games.day <= today]),
            adp=self.adp[self.adp.season.isin(openings.index[openings <= today])].reset_index(drop=True),
        )

    def _with_results_until(self, now: datetime) -> "History":
        games = self.games.copy()
        unseen = (games.status == FINAL) & (games.tip > now - GAME_LENGTH)
        if not unseen.any():
            return self
        games.loc[unseen, "status"] = SCHEDULED
        games.loc[unseen, ["home_score", "away_score", "home_half", "away_half"]] = np.nan
        games = games[~(unseen & (games.season_type != REGULAR_SEASON) & (games.tip > now + PLAYOFF_NOTICE))]
        over, begun = games.game_id[games.status == FINAL], games.game_id[games.tip <= now]
        box = _of_games(self.box, over)
        return replace(
            self,
            games=games.reset_index(drop=True),
            box=box,
            players=self.players[self.players.athlete_id.isin(box.athlete_id)].reset_index(drop=True),
            halves=_of_games(self.halves, over),
            score_states=_of_games(self.score_states, over),
            player_states=_of_games(self.player_states, over),
            betting_lines=_of_games(self.betting_lines, begun),
            salaries=_of_games(self.salaries, games.game_id[games.tip <= now + timedelta(days=1)]),
        )


def _of_games(table: pd.DataFrame, game_ids: pd.Series) -> pd.DataFrame:
    return table[table.game_id.isin(game_ids)].reset_index(drop=True)
