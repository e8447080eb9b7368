"""What the usual rankings make of each player, which is what a rival will judge an offer by."""

import numpy as np

from engine.advice.valuation.league_forecast import LeagueForecast
from engine.advice.valuation.over_replacement import value_over_replacement
from engine.domain.scoring import STATS
from engine.forecast.current import Forecast
from engine.forecast.later_seasons import regular_season_left

# After this many games, his averages count as much as where he was drafted.
GAMES_TO_FORGET_ADP = 12
# Managers want more than the sum of two lesser players for a star.
STAR_PREMIUM = 1.3
# Nobody marks a player down who is to play this share of the usual games.
HEALTHY_SHARE = 0.8


def reputations(league: LeagueForecast, kept: np.ndarray) -> np.ndarray:
    """[row]: over replacement by ADP and season averages, less for a long absence. A package's is the sum.

    `kept` is `keeper_values`, which stands for the dynasty rankings that we do not have.
    """
    forecast, games = league.forecast, league.table.games
    lines, played, adp = forecast.derived.get_or_make((reputations, forecast.today), lambda: _records(forecast))
    average = (lines @ games.stat_weights + games.bonuses) @ games.value_weights
    ranked = np.sort(average * (forecast.projections.column("is_next") > 0))[::-1]
    by_adp = np.where(np.isnan(adp), average, np.interp(np.nan_to_num(adp), 1 + np.arange(len(ranked)), ranked))
    per_game = by_adp + (average - by_adp) * played / (played + GAMES_TO_FORGET_ADP)
    level = ranked[min(len(league.rosters) * league.rules.roster_size, len(ranked) - 1)]
    to_play = value_over_replacement(league).games
    fit = (to_play / max(HEALTHY_SHARE * float(np.median(to_play[:-1][games.drafted])), 1e-9)).clip(max=1)
    worth = np.append((per_game - level).clip(min=0), 0) * fit
    return (worth / max(worth.max(), 1e-9) + kept / max(kept.max(), 1e-9)) ** STAR_PREMIUM


def _records(forecast: Forecast) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """By row: his latest season's averages [stat], his games in this one, and his ADP, missing if he has none."""
    snapshot, season = forecast.snapshot, regular_season_left(forecast)[0]
    ids = forecast.projections.column("athlete_id")
    table = snapshot.seasons.table[["athlete_id", "season", "games", *STATS]].sort_values("season")
    latest = table.drop_duplicates("athlete_id", keep="last").set_index("athlete_id").reindex(ids).fillna(0)
    adp = snapshot.adp[snapshot.adp.season == season].groupby("athlete_id").adp.mean().reindex(ids)
    return (
        latest[list(STATS)].to_numpy(float),
        (latest.games * (latest.season == season)).to_numpy(),
        adp.to_numpy(float),
    )
