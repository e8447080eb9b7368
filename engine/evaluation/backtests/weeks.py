"""Monday's forecasts of the week, with no injury news: players' totals, and matchups between drafted rosters."""

from collections.abc import Iterator
from datetime import date
from itertools import combinations

import numpy as np
import pandas as pd

from engine.advice.league.started_games import draw_started_games
from engine.advice.valuation.league_forecast import LeagueForecast
from engine.core.progress import Progress
from engine.domain.league import League
from engine.domain.league_calendar import Period, calendar_week
from engine.domain.league_rules import LeagueRules
from engine.domain.scoring import DRAFTKINGS
from engine.evaluation.backtests.replay import Replay

RELEVANT_AVERAGE = 20
LEAGUES, TEAMS, ROSTER = 6, 12, 13
# Drafters disagree about a player's value by about this share.
DRAFT_NOISE = 0.2


def backtest_weeks(replay: Replay, progress: Progress) -> tuple[dict[str, float], pd.DataFrame]:
    """Summary figures, and a row for each matchup: the favourite's `chance` and whether it `won`."""
    box = replay.box
    mondays = pd.date_range(box.day.min() + pd.Timedelta(days=1), box.day.max(), freq="W-MON")
    players = []
    matchups: list[tuple[float, bool]] = []
    for number, monday in enumerate(mondays):
        progress(f"The week of {monday.date()}", number, len(mondays))
        forecast = replay.forecast(monday.date())
        periods = (Period(*calendar_week(monday.date())),)
        league = LeagueForecast(forecast, League("", LeagueRules(DRAFTKINGS), (), periods, forecast.now))
        so_far = box[box.played & (box.day < monday)].groupby("athlete_id").points.mean()
        week = box[box.day.between(monday, monday + pd.Timedelta(days=6))]
        scored = week.pivot_table("points", "athlete_id", "day", "sum").reindex(
            columns=pd.date_range(monday, periods=7)
        )
        relevant = so_far[so_far >= RELEVANT_AVERAGE]
        rows = [forecast.projections.row_of[athlete_id] for athlete_id in relevant.index]
        forecasts = {
            "ours": league.table.season_lines[rows, 0],
            "plain": relevant * league.table.scheduled[rows].sum(axis=1),
            "actual": scored.sum(axis=1).reindex(relevant.index, fill_value=0),
        }
        players.append(pd.DataFrame(forecasts))
        matchups += _matchups(league, so_far, scored.fillna(0), monday.date())
    totals, games = pd.concat(players), pd.DataFrame(matchups, columns=["chance", "won"])
    ours, plain = (float(((totals[name] - totals.actual) ** 2).mean() ** 0.5) for name in ("ours", "plain"))
    bands = games.groupby(pd.cut(games.chance, np.linspace(0.5, 1, 6), include_lowest=True), observed=True).mean()
    figures = {
        "player_weeks": len(totals),
        "rmse": ours,
        "average_times_games_rmse": plain,
        "improvement_percent": 100 * (1 - ours / plain),
        "matchups": len(games),
        "matchup_brier": float(((games.chance - games.won) ** 2).mean()),
        "worst_calibration_points": float(100 * (bands.chance - bands.won).abs().max()),
    }
    return figures, games


def _matchups(
    league: LeagueForecast, averages: pd.Series, scored: pd.DataFrame, monday: date
) -> Iterator[tuple[float, bool]]:
    """The favourite's chance and result for every pair of snake-drafted teams, with lineups as planned on Monday."""
    random = np.random.default_rng(monday.toordinal())
    for _ in range(LEAGUES):
        order = (averages * random.lognormal(0, DRAFT_NOISE, len(averages))).nlargest(TEAMS * ROSTER).index.to_numpy()
        rounds = order.reshape(ROSTER, TEAMS).copy()
        rounds[1::2] = rounds[1::2, ::-1]
        rows = np.vectorize(league.row_of.__getitem__)(rounds.T)
        shares = league.best_shares(rows)
        simulated = draw_started_games(league, rows, shares, stand_ins=False).sum(axis=(1, 3))
        points = scored.reindex(rounds.T.ravel(), fill_value=0).to_numpy().reshape(TEAMS, ROSTER, -1)
        actual = (points[..., : shares.shape[-1]] * shares).sum(axis=(1, 2))
        for one, other in combinations(range(TEAMS), 2):
            chance, won = float((simulated[one] > simulated[other]).mean()), bool(actual[one] > actual[other])
            yield (chance, won) if chance >= 0.5 else (1 - chance, not won)
