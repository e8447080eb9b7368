"""Forecasts for everyone on a roster, made day by day through the live path."""

from collections.abc import Iterator, Sequence
from datetime import date

import pandas as pd

from engine.core.errors import InputError
from engine.core.progress import Progress, portion
from engine.domain.news import News
from engine.domain.scoring import DRAFTKINGS
from engine.evaluation.backtests.monthly import MonthlyModels, month_of
from engine.evaluation.backtests.players import require_earlier_season
from engine.evaluation.backtests.replay import Replay, morning_of
from engine.features.slate import Knowing
from engine.forecast.next_game import project_slate
from engine.forecast.projection_table import ProjectionTable
from engine.forecast.rosters import coming_slate, with_newcomers
from engine.forecast.schedule import coming_games
from engine.models.player.examples import Examples
from engine.models.snapshot import Snapshot
from engine.sources.past_news import as_espn_shows, past_news
from engine.store.history import History


def backtest_rosters(
    history: History, seasons: Sequence[int], rosters: pd.DataFrame, espn: bool, progress: Progress
) -> pd.DataFrame:
    """Rows of `day_forecast` for each day of `seasons` that `rosters`, which is ROSTERS, has a game on.

    `espn` cuts each day's report to what ESPN's list would show.
    """
    require_earlier_season(history, seasons)
    history = history.with_rosters(rosters)
    days, forecasts = [game_days(history, season, rosters) for season in seasons], []
    for number, season in enumerate(seasons):
        its_progress = portion(progress, number / len(seasons), (number + 1) / len(seasons))
        with Replay.of(history, season, portion(its_progress, 0, 0.4)) as replay:
            examples = Examples.of(history, replay.form, Knowing.MORNING)
            monthly = MonthlyModels(replay.form, examples, replay.models.player_model, season)
            for day, snapshot in mornings(replay, days[number], monthly, portion(its_progress, 0.4, 1)):
                news = past_news(history, morning_of(day))
                forecasts.append(day_forecast(snapshot, as_espn_shows(news, day.toordinal()) if espn else news, day))
    return with_second_teams(pd.concat(forecasts, ignore_index=True), rosters, history.games)


def with_second_teams(forecasts: pd.DataFrame, rosters: pd.DataFrame, games: pd.DataFrame) -> pd.DataFrame:
    """During a trade a player is on two rosters on one day, and the news has him on one. For the other he sits."""
    keys, days = ["game_id", "athlete_id"], games[["game_id", "day"]]
    second = rosters[keys].merge(days).merge(forecasts.merge(days).drop(columns="game_id"), on=["athlete_id", "day"])
    rows = pd.concat([forecasts, second.drop(columns="day").assign(play_probability=0.0)])
    return rows.drop_duplicates(keys, ignore_index=True)


def game_days(history: History, season: int, rosters: pd.DataFrame) -> pd.Series:
    """In order, the days of that season's box scores whose games are in `rosters`."""
    box = history.box
    days = box.day[(box.season == season) & box.game_id.isin(rosters.game_id)].drop_duplicates()
    if days.empty:
        raise InputError(f"The file has no games of {season}.")
    return days


def mornings(
    replay: Replay, days: pd.Series, monthly: MonthlyModels, progress: Progress
) -> Iterator[tuple[date, Snapshot]]:
    """Each of `days` with that morning's snapshot, whose models are brought up to date each month."""
    done = 0
    for month, its_days in days.groupby(month_of(days)):
        models = monthly.live_models(month, replay.history.listings)
        for day in its_days.dt.date:
            progress(f"Replaying {day}", done, len(days))
            yield day, replay.snapshot(morning_of(day), *models)
            done += 1


def day_forecast(snapshot: Snapshot, news: News, day: date) -> pd.DataFrame:
    """A row for each rostered player in that day's games, with his chance to play and DraftKings points if he does.

    These are the live forecast's steps, less its explanations and the games of other days.
    """
    games = coming_games(snapshot, news, morning_of(day))
    slate = coming_slate(snapshot, with_newcomers(snapshot.form, news), games[games.day == pd.Timestamp(day)], news)
    table = ProjectionTable(project_slate(snapshot, news, slate), snapshot.distribution)
    rows = table.frame[["game_id", "athlete_id", "play_probability", "minutes"]]
    return rows.assign(**table.points(DRAFTKINGS)._asdict())
