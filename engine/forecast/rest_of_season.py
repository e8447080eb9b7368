"""Each player's games from today to the end of the schedule, with his chance of playing and his stat line in each."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

import numpy as np
import pandas as pd

from engine.domain.scoring import DRAFTKINGS
from engine.forecast.current import Forecast
from engine.forecast.saved_arrays import Arrays, saved_arrays
from engine.forecast.season_outlook import season_outlook

PLAYING_TIME = timedelta(hours=2, minutes=20)
LIKELY = 0.5


@dataclass(frozen=True)
class RestOfSeason:
    """Arrays are [projection table row, day], the first day being `today`. `chance` is the chance that he plays."""

    today: date
    # Tip-off in seconds since 1970; missing on a day without a game.
    tips: np.ndarray
    chance: np.ndarray
    # His expected stat line that day, as a multiple of his next game's.
    level: np.ndarray
    # [row, day, stat]: his expected stat line that day, if he plays; zero on a day without a game.
    stat_lines: np.ndarray
    # [row]: the standard deviation of his true level, as a share of it.
    level_std: np.ndarray
    # [row, stat]: his stat line a game over the rest of the season, defined even with no games to play.
    mean_lines: np.ndarray

    def days(self, first: date, last: date) -> range:
        return range(max(0, (first - self.today).days), min(self.tips.shape[1], (last - self.today).days + 1))

    def day(self, column: int) -> date:
        return self.today + timedelta(days=column)

    def likely_from(self, row: int) -> date | None:
        """The first game in which he is more likely to play than not."""
        likely = np.flatnonzero(self.chance[row] >= LIKELY)
        return self.day(int(likely[0])) if len(likely) else None


def rest_of_season(forecast: Forecast) -> RestOfSeason:
    """Finished games are left out. A game in progress counts in full: see `still_to_start`."""
    today = forecast.first_day
    return forecast.derived.get_or_make(
        (RestOfSeason, today),
        lambda: RestOfSeason(today, **saved_arrays(forecast, "rest_of_season", lambda: _look_ahead(forecast, today))),
    )


def still_to_start(forecast: Forecast) -> RestOfSeason:
    """As `rest_of_season`, without the games that have tipped off."""
    ahead = rest_of_season(forecast)
    begun = ahead.tips <= forecast.now.timestamp()
    return replace(ahead, tips=np.where(begun, np.nan, ahead.tips), chance=np.where(begun, 0, ahead.chance))


def _look_ahead(forecast: Forecast, today: date) -> Arrays:
    projections, outlook = forecast.projections, season_outlook(forecast.snapshot, forecast.news, forecast.coming)
    player = outlook.athlete_ids.get_indexer(projections.frame.athlete_id)
    coming = forecast.coming.assign(ahead=forecast.coming.groupby("team_id").cumcount())
    players = projections.frame.loc[projections.frame.is_next, ["team_id"]].reset_index(names="row")
    slate = coming[coming.day >= pd.Timestamp(today)].merge(players)
    rows, ahead = slate.row.to_numpy(), slate.ahead.to_numpy()
    columns = (slate.day - pd.Timestamp(today)).dt.days.to_numpy()

    shape, tonight = (len(player), columns.max(initial=0) + 1), projections.stat_lines
    tips, chance = np.full(shape, np.nan), np.zeros(shape)
    lines = np.zeros((*shape, tonight.shape[1]), dtype=np.float32)
    tips[rows, columns] = slate.tip.dt.as_unit("s").astype("int64")
    # The next game has models of its own, which also know the opponent.
    is_next, games = ahead == 0, (player[rows], ahead)
    chance[rows, columns] = np.where(is_next, projections.column("play_probability")[rows], outlook.chance[games])
    lines[rows, columns] = np.where(is_next[:, None], tonight[rows], outlook.stat_lines[games])
    level = DRAFTKINGS.weighted(lines) / DRAFTKINGS.weighted(tonight).clip(min=0.1)[:, None]
    by_day = {"tips": tips, "chance": chance, "level": level, "stat_lines": lines}
    return by_day | {"level_std": outlook.level_std[player], "mean_lines": outlook.mean_lines[player]}
