"""Every team's totals in every period left, drawn from their moments.

A player's true level is drawn once a season, so a team that is better than we think is better every week. What is left
of a period's variance is drawn afresh, with the categories moving together through the minutes played.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from engine.advice.valuation.league_forecast import LeagueForecast
from engine.advice.valuation.measures import Measures

SEASONS = 2000
# A long injury also lasts: the standard deviation of the share of his later games that a player misses.
_LASTING_ABSENCE = 0.15


@dataclass(frozen=True)
class PeriodDraws:
    measures: Measures
    # [period, team, item]
    mean: np.ndarray
    # [period, season, team, category]: what luck adds to the team's margin.
    luck: np.ndarray

    @classmethod
    def of(cls, league: LeagueForecast, random: np.random.Generator) -> Self:
        table, rows, totals = league.table, league.rosters, league.totals
        teams, periods = len(rows), len(league.periods)
        games = (league.shares * table.use[rows] * table.played[rows]) @ table.in_period
        doubt = np.hypot(table.level_std[rows, None], _LASTING_ABSENCE * (np.arange(periods) > 0))
        # [team, period, player, category + 1]: what one standard deviation of his level adds.
        lasting = ((games * doubt).mT[..., None] * table.games.margins[rows][:, None]).astype(np.float32)
        variance = (totals.variance - (lasting**2).sum(axis=2)).clip(min=0)
        with_minutes = totals.with_minutes - (lasting * lasting[..., -1:]).sum(axis=2)
        luck = draw_luck(variance.swapaxes(0, 1), with_minutes.swapaxes(0, 1), SEASONS, random)
        levels = random.standard_normal((teams, 1, SEASONS, rows.shape[1]), np.float32)
        luck += (levels @ lasting[..., :-1]).transpose(1, 2, 0, 3)
        return cls(league.measures, totals.mean.swapaxes(0, 1), luck)

    def leads(self, period: int, ours: np.ndarray, theirs: np.ndarray) -> np.ndarray:
        """[season, pair, category]: 1, 0 or -1, for the teams in two arrays [season, pair]."""
        mean, luck, seasons = self.mean[period], self.luck[period], np.arange(SEASONS)[:, None]
        expected = self.measures.margins(mean[:, None], mean).astype(np.float32)
        return signs(self.measures, expected[ours, theirs] + (luck[seasons, ours] - luck[seasons, theirs]))


def draw_luck(variance: np.ndarray, with_minutes: np.ndarray, draws: int, random: np.random.Generator) -> np.ndarray:
    """[..., draw, team, category] with a mean of zero, from the two spreads of a `Totals` [..., team]."""
    variance, with_minutes = (one[..., None, :, :].astype(np.float32) for one in (variance, with_minutes))
    std = np.sqrt(variance[..., :-1])
    shared = (with_minutes[..., :-1] / np.sqrt(variance[..., -1:] + 1e-6)).clip(-std, std)
    normal = random.standard_normal((*variance.shape[:-3], draws, *variance.shape[-2:]), np.float32)
    return np.sqrt(std**2 - shared**2) * normal[..., :-1] + shared * normal[..., -1:]


def signs(measures: Measures, margins: np.ndarray) -> np.ndarray:
    """[..., category]. Counts are whole, so less than half of one is a tie; points and ratios need not be."""
    whole = ~measures.is_ratio & (len(measures.categories) > 1)
    return np.sign(margins) * (np.abs(margins) > np.where(whole, 0.5, 1e-4).astype(np.float32))
