"""The next three seasons of every rostered player, for keeper and dynasty leagues."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from engine.domain.scoring import STATS
from engine.forecast.current import Forecast
from engine.forecast.rest_of_season import rest_of_season
from engine.forecast.rosters import with_newcomers
from engine.forecast.saved_arrays import Arrays, saved_arrays
from engine.models.similarity.careers import SEASON_GAMES, CareerPaths, Careers, share_of_season
from engine.models.similarity.seasons import described
from engine.store.tables import FINAL, REGULAR_SEASON

# Of a season's games, for a rotation player.
USUAL_SHARE = 0.8


@dataclass(frozen=True)
class LaterSeasons(CareerPaths):
    """Rows are the projection table's. With under five seasons stored there are fewer than three `seasons`."""

    seasons: range
    # [row]: his age this season; missing if his birthday is not known.
    age: np.ndarray


def later_seasons(forecast: Forecast) -> LaterSeasons:
    """From each player's forecast level this season, and his games in it, both played and expected."""

    def make() -> LaterSeasons:
        arrays = saved_arrays(forecast, "later_seasons", lambda: _project(forecast))
        first = regular_season_left(forecast)[0] + 1
        return LaterSeasons(**arrays, seasons=range(first, first + arrays["games"].shape[1]))

    return forecast.derived.get_or_make((LaterSeasons, forecast.today), make)


def regular_season_left(forecast: Forecast) -> tuple[int, range]:
    """The season under way or next to start, and its days of `rest_of_season`: none until it has a schedule."""
    coming = forecast.coming
    regular = np.flatnonzero(coming.season_type.to_numpy() == REGULAR_SEASON)
    if not len(regular):
        return int(forecast.snapshot.logs.season.iloc[-1]) + 1, range(0)
    seasons = coming.season.to_numpy()[regular]
    last_day = coming.day.iloc[regular[seasons == seasons[0]][-1]].date()
    return int(seasons[0]), rest_of_season(forecast).days(forecast.today, last_day)


def _project(forecast: Forecast) -> Arrays:
    snapshot, ahead, (season, days) = forecast.snapshot, rest_of_season(forecast), regular_season_left(forecast)
    table, players = snapshot.seasons.table, forecast.projections.frame[["athlete_id"]]
    if days:
        share = _share_of_games(forecast, season, days)
    else:
        # With no schedule there is no forecast of his games, so he is taken to be halfway back to the usual.
        last = table[table.season == season - 1].set_index("athlete_id")
        share = (players.athlete_id.map(share_of_season(last)).fillna(0) + USUAL_SHARE) / 2

    averages = players.join(pd.DataFrame(ahead.mean_lines, columns=list(STATS)))
    averages = averages.assign(season=season, games=SEASON_GAMES * share, share_played=share)
    start = described(averages, with_newcomers(snapshot.form, forecast.news).bios)
    paths = Careers.fit(table[table.season < season]).project(start)
    return vars(paths) | {"age": start.age.to_numpy(float)}


def _share_of_games(forecast: Forecast, season: int, days: range) -> pd.Series:
    """[row]: his games so far and expected, as a share of his team's."""
    frame, ahead = forecast.projections.frame, rest_of_season(forecast)
    table, games = forecast.snapshot.seasons.table, forecast.snapshot.games
    over = games[(games.season == season) & (games.season_type == REGULAR_SEASON) & (games.status == FINAL)]
    played = frame.athlete_id.map(table[table.season == season].set_index("athlete_id").games).fillna(0)
    possible = frame.team_id.map(pd.concat([over.home_id, over.away_id]).value_counts()).fillna(0)
    played += ahead.chance[:, : days.stop].sum(axis=1)
    possible += np.isfinite(ahead.tips[:, : days.stop]).sum(axis=1)
    return (played / possible.clip(lower=1)).clip(upper=1)
