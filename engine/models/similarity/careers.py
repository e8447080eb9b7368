"""A player's next seasons from this one: age curves, corrected by how the nearest players' careers differed from them.

Stat lines are learnt from those who played on, so they hold if he plays. Games and the chance of playing none are
learnt from everyone, with a season out of the league as zero games, which keeps survivor bias out of any total.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from engine.domain.counts import ATTEMPTS, COUNT, FANTASY_WEIGHTS, counts_of, stat_lines
from engine.domain.scoring import STATS
from engine.models.similarity.search import nearest_rows
from engine.models.similarity.seasons import COMPARABLES, USUAL_AGE, Seasons

SEASONS_AHEAD = 3
SEASON_GAMES = 82
# A season ahead is projected only if this many past players are known to have played it.
FEWEST_CAREERS = 200
UNDRAFTED = 70
MOST_MINUTES = 38
# The nearest players' mean residual is shrunk as if this many more players had followed the curves exactly.
PRIOR_PLAYERS = 30
RIDGE = 3.0
_MAKES, _TRIES = [COUNT[count] for count in ATTEMPTS], [COUNT[count] for count in ATTEMPTS.values()]


@dataclass(frozen=True)
class CareerPaths:
    """Arrays are [player, season ahead], starting with next season."""

    # [player, season ahead, stat]: a game, if he plays.
    stat_lines: np.ndarray
    # Expected games of 82, with none for a season that he is out of the league.
    games: np.ndarray
    # The chance that he plays no game that season.
    chance_out: np.ndarray


@dataclass(frozen=True)
class _Start:
    """Player-seasons to project from. `inputs` is [row, input], `rates` [row, count] a minute, the rest [row]."""

    inputs: np.ndarray
    minutes: np.ndarray
    rates: np.ndarray
    share_played: np.ndarray

    @classmethod
    def of(cls, seasons: pd.DataFrame, past: pd.DataFrame) -> Self:
        """`seasons` has `share_played`, and so has `past`, in which each player's season before is looked up."""
        before = shifted(seasons, past, -1)
        counts, minutes = counts_of(seasons), seasons.minutes.to_numpy(float)
        points = counts @ FANTASY_WEIGHTS
        level, share = (points - 20) / 10, seasons.share_played.to_numpy()
        share_before = before.share_played.fillna(0).to_numpy()
        # A season of few games says little, so the one before counts for more.
        fall = np.nan_to_num(counts_of(before) @ FANTASY_WEIGHTS - points) / 10 * np.sqrt(share_before)
        age = seasons.age.fillna(USUAL_AGE).to_numpy()
        young, old = (25 - age).clip(0, 6) / 3, (age - 29).clip(0, 11) / 3
        pick = np.log(UNDRAFTED / seasons.draft_pick.fillna(UNDRAFTED).to_numpy(float).clip(3, UNDRAFTED))
        curve = [(age - USUAL_AGE) / 3, young, old]
        inputs = [np.ones(len(age)), level, level.clip(min=0), (minutes - 20) / 10, (minutes - 28).clip(min=0) / 10]
        inputs += [*curve, level * curve[0].clip(min=0), level * old, pick * young]
        # Few games mean an injury for a good player, and for a fringe one that he is not wanted.
        fringe, missed = ((35 - points) / 20).clip(0, 1), 1 - share
        inputs += [share, missed * fringe, missed**2 * fringe, missed * curve[0]]
        inputs += [share_before, share_before * fringe, share_before > 0, fall, fall * share]
        return cls(np.column_stack(inputs), minutes, counts / minutes.clip(min=1)[:, None], share)


@dataclass(frozen=True)
class _Curves:
    """Regressions for one season ahead. Each is [input], but `rates`, which is [count, input and one more]."""

    minutes: np.ndarray
    rates: np.ndarray
    stays: np.ndarray
    share_played: np.ndarray

    @classmethod
    def fit(cls, start: _Start, later: pd.DataFrame, known: np.ndarray) -> Self:
        """`later` has a row for each of `start`, missing if he did not play; `known` says that its season is stored."""
        played = later.games.notna().to_numpy()
        inputs, later = start.inputs[played], later[played]
        weight = np.sqrt(later.share_played.to_numpy())
        minutes = later.minutes.to_numpy(float)
        rates = counts_of(later) / minutes.clip(min=1)[:, None]
        # A rate is as reliable as the shorter of the two seasons' minutes.
        exposure = np.minimum(minutes * later.share_played, (start.minutes * start.share_played)[played]).to_numpy()
        by_count = [
            _ridge(_rate_inputs(inputs, now), then - now, exposure / now.var().clip(min=1e-6) / 50)
            for now, then in zip(start.rates[played].T, rates.T, strict=True)
        ]
        return cls(
            _ridge(inputs, minutes - start.minutes[played], weight),
            np.array(by_count),
            _logistic(start.inputs[known], played[known]),
            _logistic(inputs, later.share_played.to_numpy()),
        )

    def predict(self, start: _Start) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        """Minutes, counts as [row, count], the chance that he plays that season, and his share of its games if so."""
        minutes = (start.minutes + start.inputs @ self.minutes).clip(2, MOST_MINUTES)
        changes = [_rate_inputs(start.inputs, now) @ each for now, each in zip(start.rates.T, self.rates, strict=True)]
        rates = (start.rates + np.column_stack(changes)).clip(min=0)
        # He shoots as accurately as he does now.
        rates[:, _MAKES] = rates[:, _TRIES] * start.rates[:, _MAKES] / start.rates[:, _TRIES].clip(min=1e-6)
        stays, share = (_expit(start.inputs @ weights) for weights in (self.stays, self.share_played))
        return minutes, rates * minutes[:, None], stays, share


@dataclass(frozen=True)
class Careers:
    """Fitted in a tenth of a second, so it is not saved."""

    past: Seasons
    curves: list[_Curves]
    # [past row, season ahead]: the later season's fantasy points a game less the curves'; missing if he had none.
    residuals: np.ndarray

    @classmethod
    def fit(cls, finished: pd.DataFrame) -> Self:
        """From the rows of a `season_table` whose seasons are over."""
        past = finished.assign(share_played=share_of_season(finished)).reset_index(drop=True)
        start, curves, residuals = _Start.of(past, past), [], np.full((len(past), SEASONS_AHEAD), np.nan)
        for ahead in range(SEASONS_AHEAD):
            later = shifted(past, past, ahead + 1)
            if later.games.count() < FEWEST_CAREERS:
                break
            curves.append(_Curves.fit(start, later, (past.season + ahead + 1).isin(past.season).to_numpy()))
            residuals[:, ahead] = (counts_of(later) - curves[-1].predict(start)[1]) @ FANTASY_WEIGHTS
        return cls(Seasons(past), curves, residuals[:, : len(curves)])

    def project(self, seasons: pd.DataFrame) -> CareerPaths:
        """From `described` seasons with `share_played`. With few seasons stored it gives fewer than SEASONS_AHEAD."""
        shape = (len(seasons), len(self.curves))
        paths = CareerPaths(np.zeros((*shape, len(STATS)), np.float32), np.zeros(shape), np.zeros(shape))
        if not self.curves:
            return paths
        start, corrections = _Start.of(seasons, self.past.table), self._nearest_residuals(seasons)
        for ahead, curves in enumerate(self.curves):
            minutes, counts, stays, share = curves.predict(start)
            scale = (1 + corrections[:, ahead] / (counts @ FANTASY_WEIGHTS).clip(min=10))[:, None]
            paths.stat_lines[:, ahead] = stat_lines(minutes, counts * scale)
            paths.games[:, ahead], paths.chance_out[:, ahead] = SEASON_GAMES * stays * share, 1 - stays
        return paths

    def _nearest_residuals(self, seasons: pd.DataFrame) -> np.ndarray:
        """[row, season ahead]: the shrunk mean residual of the nearest past seasons."""
        usable = self.past.columns["regular"] & ~np.isnan(self.residuals).all(axis=1)
        scores, everyone = self.past.scores_with_age[usable], np.ones(usable.sum(), dtype=bool)
        nearest = [nearest_rows(scores, query, everyone, COMPARABLES)[0] for query in Seasons(seasons).scores_with_age]
        residuals = self.residuals[usable][np.array(nearest)]
        return np.nansum(residuals, axis=1) / (np.isfinite(residuals).sum(axis=1) + PRIOR_PLAYERS)


def share_of_season(table: pd.DataFrame) -> pd.Series:
    """Each row's games as a share of its season's, which were fewer than 82 in some years."""
    return (table.games / table.groupby("season").games.transform("max").clip(upper=SEASON_GAMES)).clip(upper=1)


def shifted(seasons: pd.DataFrame, table: pd.DataFrame, by: int) -> pd.DataFrame:
    """For each row of `seasons`, the same player's row of `table` so many seasons later, or missing values."""
    return seasons[["athlete_id"]].assign(season=seasons.season + by).merge(table, how="left")


def _rate_inputs(inputs: np.ndarray, rate: np.ndarray) -> np.ndarray:
    """A rate changes in proportion to itself, and moves towards the league's."""
    return np.column_stack([inputs * rate[:, None], np.ones(len(rate))])


def _ridge(inputs: np.ndarray, target: np.ndarray, weight: np.ndarray) -> np.ndarray:
    weighted = inputs.T * weight
    return np.linalg.solve(weighted @ inputs + RIDGE * np.eye(inputs.shape[1]), weighted @ target)


def _logistic(inputs: np.ndarray, target: np.ndarray) -> np.ndarray:
    """By iteratively reweighted least squares, since `target` may be a share, and scikit-learn is slow to import."""
    weights = np.zeros(inputs.shape[1])
    for _ in range(8):
        chance = _expit(inputs @ weights).clip(1e-4, 1 - 1e-4)
        variance = chance * (1 - chance)
        weights = _ridge(inputs, inputs @ weights + (target - chance) / variance, variance)
    return weights


def _expit(logit: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-logit))
