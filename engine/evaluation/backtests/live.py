"""The live path against the morning backtest, given only lists of inactive players."""

from pathlib import Path

import pandas as pd

from engine.core.errors import InputError
from engine.core.progress import Progress
from engine.domain.injuries import Status
from engine.evaluation.backtests.monthly import MonthlyModels
from engine.evaluation.backtests.players import forecast_table
from engine.evaluation.backtests.replay import Replay, morning_of
from engine.evaluation.backtests.rosters import day_forecast, game_days, mornings
from engine.features.slate import Knowing
from engine.models.player.examples import Examples
from engine.sources.past_news import as_espn_shows, past_news
from engine.store.history import History

INJURED = "INACTIVE_INJURY"


def read_inactives(path: Path, history: History, season: int) -> pd.DataFrame:
    try:
        inactives = pd.read_parquet(path, columns=["game_id", "team_id", "athlete_id", "reason"])
    except ValueError:
        raise InputError(f"{path.name} must be Parquet with game_id, team_id, athlete_id and reason.") from None
    if not inactives.game_id.isin(history.games.game_id[history.games.season == season]).any():
        raise InputError(f"{path.name} has no games of {season}.")
    return inactives


def replay_live(replay: Replay, inactives: pd.DataFrame, every: int, progress: Progress) -> dict[str, float]:
    """Error and calibration of the live path on one game day in `every`.

    It is compared with the morning backtest of the same models on the same rows.
    """
    box, models, live = replay.box, replay.models, []
    examples = Examples.of(replay.history, replay.form, Knowing.MORNING)
    monthly = MonthlyModels(replay.form, examples, models.player_model, replay.season)
    days, rosters = game_days(replay.history, replay.season, inactives).iloc[1::every], _rosters(box, inactives)
    for day, snapshot in mornings(replay, days, monthly, progress):
        news = as_espn_shows(past_news(replay.history, morning_of(day), rosters), seed=0)
        live.append(day_forecast(snapshot, news, day))
    roster = pd.concat(live).merge(box[["game_id", "athlete_id", "played", "points"]], how="left")
    played = roster.played.fillna(False).astype(bool)

    months = monthly.forecasts(examples.slate.game_id.isin(roster.game_id))
    tested = pd.concat(forecast_table(slate, expected, models.distribution) for slate, expected in months)
    rows = roster[played].merge(tested[["game_id", "athlete_id", "mean"]].rename(columns={"mean": "tested"}))
    live_rmse, tested_rmse = (float(((rows[name] - rows.points) ** 2).mean() ** 0.5) for name in ("mean", "tested"))
    return {
        "days": len(days),
        "rows": len(rows),
        "rows_missed": int((box.played & box.game_id.isin(roster.game_id)).sum()) - len(rows),
        "live_rmse": live_rmse,
        "backtest_rmse": tested_rmse,
        "gap_percent": 100 * (live_rmse / tested_rmse - 1),
        "live_bias": float((rows["mean"] - rows.points).mean()),
        "live_coverage_80": float(rows.points.between(rows.p10, rows.p90).mean()),
        "names_per_roster": len(roster) / (2 * roster.game_id.nunique()),
        "said_would_play": float(roster.play_probability.mean()),
        "played": float(played.mean()),
        "play_brier": float(((roster.play_probability - played) ** 2).mean()),
    }


def _rosters(box: pd.DataFrame, inactives: pd.DataFrame) -> pd.DataFrame:
    """ROSTERS of all who dressed or were inactive. Only the injured are listed."""
    absent = inactives.assign(status=inactives.reason.map({INJURED: Status.OUT.value}), reason="Injury/Illness")
    return pd.concat([absent, box[["game_id", "team_id", "athlete_id"]]]).assign(reported=True)
