"""How often real totals fall in /predict's 80% ranges for a week and for the rest of the season."""

from datetime import date

import numpy as np
import pandas as pd

from engine.core.progress import Progress
from engine.domain.league_calendar import calendar_week
from engine.domain.scoring import DRAFTKINGS
from engine.evaluation.backtests.replay import Replay
from engine.forecast.current import Forecast
from engine.forecast.later_seasons import regular_season_left
from engine.forecast.points import range_80
from engine.forecast.rest_of_season import rest_of_season
from engine.simulation.season import draw_totals

# A league of twelve teams of thirteen, and the best of its free agents.
PLAYERS = 180
# The rest of the season is forecast in one week of so many.
SEASON_EVERY = 4


def backtest_ranges(replay: Replay, rosters: pd.DataFrame | None, progress: Progress) -> dict[str, float]:
    """From opening day and every Monday after it. Without `rosters` there is no injury news."""
    box, rows = replay.box, []
    days = sorted({box.day.min().date(), *pd.date_range(box.day.min(), box.day.max(), freq="W-MON").date})
    # Before opening night, only the rosters can say who is on a team.
    days = days[rosters is None :]
    for number, day in enumerate(days):
        progress(f"The week of {day}", number, len(days))
        forecast = replay.forecast(day, rosters)
        rows.append(range_outcomes(forecast, box, calendar_week(day)[1]).assign(period="week"))
        if number % SEASON_EVERY == 0:
            rows.append(range_outcomes(forecast, box, box.day.max().date()).assign(period="season"))
    outcomes = pd.concat(rows)
    return {
        f"{period}_{name}": figure
        for period in ("week", "season")
        for name, figure in coverage(outcomes[outcomes.period == period]).items()
    }


def range_outcomes(forecast: Forecast, box: pd.DataFrame, last_day: date) -> pd.DataFrame:
    """A row for each of the PLAYERS best by forecast points a game, hurt or not, who has a game by `last_day`.

    `below` and `upto` are the shares of his draws under his real total, and under or equal to it.
    """
    projections, ahead = forecast.projections, rest_of_season(forecast)
    days = ahead.days(forecast.today, last_day)[: len(regular_season_left(forecast)[1])]
    best = np.argsort(-DRAFTKINGS.weighted(ahead.mean_lines) * projections.column("is_next"))[:PLAYERS]
    rows = best[np.isfinite(ahead.tips[best][:, days]).any(axis=1)]
    ids = projections.column("athlete_id")[rows]
    scored = box[box.day.between(pd.Timestamp(forecast.today), pd.Timestamp(last_day))].groupby("athlete_id").points
    real = scored.sum().reindex(ids, fill_value=0).to_numpy()
    draws = draw_totals(forecast, rows.tolist(), days, [DRAFTKINGS])[..., 0].T
    low, high = range_80(draws).round(1)
    shares = {"below": (draws < real[:, None]).mean(axis=1), "upto": (draws <= real[:, None]).mean(axis=1)}
    return pd.DataFrame({"athlete_id": ids, "real": real, "mean": draws.mean(axis=1), "p10": low, "p90": high} | shares)


def coverage(outcomes: pd.DataFrame) -> dict[str, float]:
    """`held` splits a tie between the range and its tails, as the randomised probability integral transform does.

    A range that starts at zero holds every total of zero, and so more than 80% even when the forecast is right.
    `held_with_ends` counts those in full.
    """
    tied = (outcomes.upto - outcomes.below).clip(lower=1e-9)
    under = ((0.1 - outcomes.below) / tied).clip(0, 1)
    over = 1 - ((0.9 - outcomes.below) / tied).clip(0, 1)
    return {
        "totals": len(outcomes),
        "held": float(1 - under.mean() - over.mean()),
        "under": float(under.mean()),
        "over": float(over.mean()),
        "held_with_ends": float(outcomes.real.between(outcomes.p10, outcomes.p90).mean()),
    }
