"""What-if projections: the same models with other injuries than the news reports."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date

from engine.domain.injuries import Injury
from engine.features.slate import GAME_COLUMNS
from engine.forecast.current import Forecast
from engine.forecast.next_game import project_slate
from engine.forecast.projection_table import ProjectionTable
from engine.forecast.rosters import coming_slate, with_newcomers

_SLATE_COLUMNS = [*GAME_COLUMNS, "is_next", "athlete_id", "availability"]


def project_without(forecast: Forecast, game_id: int, athlete_id: int) -> ProjectionTable:
    """Both teams in one game, with this player out."""
    frame = forecast.projections.frame
    slate = frame.loc[frame.game_id == game_id, _SLATE_COLUMNS].reset_index(drop=True)
    slate = slate.assign(availability=slate.availability.mask(slate.athlete_id == athlete_id, 0))
    return ProjectionTable(project_slate(forecast.snapshot, forecast.news, slate), forecast.projections.distribution)


def project_day(forecast: Forecast, day: date | None, injuries: Mapping[int, Injury]) -> ProjectionTable:
    """That day's games, or each team's next if it has none, with `injuries` in place of the injury list."""
    table, snapshot = forecast.projections, forecast.snapshot
    games = forecast.coming[forecast.coming.day.dt.date == day].assign(is_next=True)
    if all(table.next_side[side.team_id].game_id == side.game_id for side in games.itertuples()):
        if injuries == forecast.news.injuries:
            return table
        games = table.frame[[*GAME_COLUMNS, "is_next"]].drop_duplicates(["game_id", "team_id"])
    news = replace(forecast.news, injuries=injuries)
    slate = coming_slate(snapshot, with_newcomers(snapshot.form, news), games, news)
    return ProjectionTable(project_slate(snapshot, news, slate), table.distribution)
