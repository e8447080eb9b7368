"""The rest of a regular season, as the bot forecasts it on opening day and on the first of four later months.

The next game is left to the season's models too, so that no player model need be fitted.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from engine.core.clock import NEW_YORK
from engine.core.progress import Progress
from engine.domain.scoring import SYSTEMS
from engine.evaluation.backtests.players import require_earlier_season
from engine.evaluation.backtests.replay import MORNING
from engine.features.form import Form
from engine.forecast.schedule import coming_games
from engine.forecast.season_outlook import season_outlook
from engine.models.records import RECORDS
from engine.models.season.fitting import save_season_models
from engine.models.snapshot import Snapshot
from engine.sources.past_news import past_news
from engine.store.history import History
from engine.store.snapshots import SnapshotStore
from engine.store.tables import REGULAR_SEASON


def backtest_ahead(history: History, seasons: Sequence[int], rosters: pd.DataFrame, progress: Progress) -> pd.DataFrame:
    """`forecast_ahead` for each season's days, by models fitted that morning as the bot's are. `rosters` is ROSTERS."""
    require_earlier_season(history, seasons)
    progress("Building inputs", 0, len(seasons))
    history = history.with_rosters(rosters)
    form, forecasts = Form.of(history), []
    for number, season in enumerate(seasons):
        days = forecast_days(history, season)
        for done, day in enumerate(days):
            progress(f"Forecasting {day}", number * len(days) + done, len(seasons) * len(days))
            with _fitted_before(day, history, form) as models:
                forecasts.append(forecast_ahead(models, history, form, day))
    return pd.concat(forecasts, ignore_index=True)


def forecast_days(history: History, season: int) -> list[date]:
    """Opening day, and the first of December to March where they fall within the regular season."""
    days = history.games.day[(history.games.season == season) & (history.games.season_type == REGULAR_SEASON)].dt.date
    firsts = (date(season - 1, 12, 1), *(date(season, month, 1) for month in (1, 2, 3)))
    return [days.min(), *(day for day in firsts if days.min() < day <= days.max())]


def forecast_ahead(models: Snapshot, history: History, form: Form, day: date) -> pd.DataFrame:
    """A row for each signed player: `games` that he is expected to play, and `mean` ESPN points in one.

    `history` and its `form` may run past `day`.
    """
    now = datetime.combine(day, MORNING, NEW_YORK)
    known, news = history.as_of(now), past_news(history, now)
    snapshot = models.with_parts(lambda name: RECORDS[name](known), form.latest(pd.Timestamp(day)))
    outlook = season_outlook(snapshot, news, coming_games(snapshot, news, now))
    games, mean = (outlook.chance * outlook.scheduled).sum(axis=1), SYSTEMS["espn"].weighted(outlook.mean_lines)
    return pd.DataFrame({"day": day, "athlete_id": outlook.athlete_ids, "games": games, "mean": mean})


@contextmanager
def _fitted_before(day: date, history: History, form: Form) -> Iterator[Snapshot]:
    now = datetime.combine(day, MORNING, NEW_YORK)
    with TemporaryDirectory() as folder:
        store = SnapshotStore(Path(folder))
        with store.draft() as draft:
            save_season_models(history.as_of(now), form, draft)
            published = store.publish(draft, now, now, "", now)
        yield Snapshot(published)
