"""Each player's games from today to the end of the schedule, and his chance of playing in each."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

import numpy as np
import pandas as pd

from engine.domain.injuries import Status
from engine.features.availability import availability_inputs
from engine.forecast.current import Forecast
from engine.forecast.rosters import with_newcomers
from engine.models.availability.dressing import MAX_GAMES_AHEAD

# Decay per game: the share that remains of the effect of today's injury news, and of the boost from absent teammates.
NEWS_DECAY, ABSENCES_DECAY = 0.7, 0.85
# A regular's chance to play once his expected return date has come.
BACK_AS_EXPECTED = 0.7
PLAYING_TIME = timedelta(hours=2, minutes=20)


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


def rest_of_season(forecast: Forecast) -> RestOfSeason:
    """Finished games are left out. A game in progress counts in full: see `still_to_start` and `share_left`."""
    return forecast.derived.get_or_make((RestOfSeason, forecast.today), lambda: _look_ahead(forecast, forecast.today))


def still_to_start(forecast: Forecast) -> RestOfSeason:
    """As `rest_of_season`, without the games that have tipped off."""
    ahead = rest_of_season(forecast)
    begun = ahead.tips <= forecast.now.timestamp()
    return replace(ahead, tips=np.where(begun, np.nan, ahead.tips), chance=np.where(begun, 0, ahead.chance))


def share_left(forecast: Forecast) -> RestOfSeason:
    """As `rest_of_season`, with a game in progress scaled by the share of it that is still to be played."""
    ahead = rest_of_season(forecast)
    played = np.nan_to_num((forecast.now.timestamp() - ahead.tips) / PLAYING_TIME.total_seconds()).clip(0, 1)
    return replace(ahead, level=ahead.level * (1 - played))


def _look_ahead(forecast: Forecast, today: date) -> RestOfSeason:
    projections, snapshot, news = forecast.projections, forecast.snapshot, forecast.news
    coming = forecast.coming.assign(ahead=forecast.coming.groupby("team_id").cumcount())
    players = projections.frame.loc[projections.frame.is_next, ["athlete_id", "team_id"]].reset_index(names="row")
    slate = coming[coming.day >= pd.Timestamp(today)].merge(players)
    rows, ahead = slate.row.to_numpy(), slate.ahead.to_numpy()
    columns = (slate.day - pd.Timestamp(today)).dt.days.to_numpy()
    shape = (len(projections.frame), columns.max(initial=0) + 1)
    tips, chance, level = np.full(shape, np.nan), np.zeros(shape), np.zeros(shape)
    lines, level_std = projections.stat_lines, np.full(shape[0], 0.15)
    if slate.empty:
        return RestOfSeason(today, tips, chance, level, level[..., None] * lines[:, None], level_std, lines)

    def of_next_game(column: str) -> np.ndarray:
        return projections.frame[column].to_numpy()[rows]

    known_on = pd.Series(of_next_game("day"), slate.index)
    inputs = availability_inputs(with_newcomers(snapshot.form, news), slate, known_on, ahead.clip(max=MAX_GAMES_AHEAD))
    likely, tonight = snapshot.later_games_model.predict(slate, inputs), of_next_game("play_probability")
    # Before his team's first game, box scores cannot tell who has left; the roster can.
    opening = (inputs.team_season_games == 0).to_numpy()
    likely = np.where(opening, np.maximum(likely, 0.85 * tonight), likely)
    if news.injuries_at:
        without_news = pd.Series(likely).groupby(rows).transform("first").to_numpy()
        likely = (likely + (tonight - without_news) * NEWS_DECAY**ahead).clip(0, 1)
        returns = {
            who: hurt.back_on.date()
            for who, hurt in news.injuries.items()
            if hurt.back_on and hurt.status == Status.OUT
        }
        back_on = pd.to_datetime(slate.athlete_id.map(returns))
        likely = np.where(slate.day >= back_on, np.maximum(likely, BACK_AS_EXPECTED * of_next_game("plays")), likely)
        likely = np.where(slate.day < back_on, 0, likely)
        likely = np.where(ahead == 0, tonight, likely)

    next_game_only = of_next_game("due_to_opponent") + of_next_game("due_to_rest") + of_next_game("due_to_venue")
    ordinary = (1 - next_game_only) * (1 - of_next_game("due_to_absences") * (1 - ABSENCES_DECAY**ahead))
    tips[rows, columns] = slate.tip.dt.as_unit("s").astype("int64")
    chance[rows, columns], level[rows, columns] = likely, np.where(ahead == 0, 1, ordinary)
    return RestOfSeason(today, tips, chance, level, level[..., None] * lines[:, None], level_std, lines)
