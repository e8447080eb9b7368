"""One team's chance of the playoffs and the title, in closed form, from its chance in each period left."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from engine.advice.valuation.win_chance import NODE_WEIGHTS, NODES, normal_cdf
from engine.domain.league import League
from engine.domain.league_calendar import playoff_rounds
from engine.domain.league_rules import Format

# The variance of one period's result, where it is one win and where it is a share of the categories.
_RESULT_VARIANCE, _SHARE_VARIANCE = 0.22, 0.035
# How far a team's true chance in a week may be from what we think.
_CHANCE_STD = 0.07


@dataclass(frozen=True)
class Race:
    """The standings, with results counted in periods won."""

    league: League
    # [team]: so far.
    wins: np.ndarray
    # [period left]
    regular: np.ndarray
    # [team]: who can still win the title, once the playoffs have begun.
    alive: np.ndarray
    # Of a team's final wins.
    std: float

    @classmethod
    def of(cls, league: League) -> Self:
        periods, unseen = league.periods[league.period_number :], league.unseen_teams
        by_category = league.rules.format == Format.EACH_CATEGORY
        wins = np.array([team.wins + team.ties / 2 for team in league.teams]) / (
            len(league.rules.categories) if by_category else 1
        )
        regular = np.array([not period.playoff_round for period in periods])
        variance = regular.sum() * (_SHARE_VARIANCE if by_category else _RESULT_VARIANCE)
        playing = {side.team_key for matchup in periods[0].matchups for side in matchup.sides}
        alive = [regular[0] or not playing or team.key in playing for team in league.teams]
        return cls(
            league,
            np.append(wins, np.full(unseen, wins.mean() if len(wins) else 0)),
            regular,
            np.array([*alive, *[True] * unseen], dtype=bool),
            float(np.sqrt(variance + (_CHANCE_STD * regular.sum()) ** 2 + 0.01)),
        )

    def final_wins(self, results: np.ndarray, team: int | slice = slice(None)) -> np.ndarray:
        """[...] from expected `results` [..., period]."""
        return self.wins[team] + results @ self.regular

    def chance_of_place(self, own: np.ndarray, rivals: np.ndarray, place: int) -> np.ndarray:
        """[...]: of finishing this high, from expected final wins: ours [...] and the others' [..., rival]."""
        if place > rivals.shape[-1] or place < 1:
            return np.full(own.shape, float(place >= 1))
        ahead = normal_cdf((rivals - own[..., None])[..., None, :] / self.std - NODES[:, None])
        spread = np.sqrt((ahead * (1 - ahead)).sum(axis=-1) + 0.02)
        return normal_cdf((place - 0.5 - ahead.sum(axis=-1)) / spread) @ NODE_WEIGHTS

    def chances(self, team: int, results: np.ndarray, rivals: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Of the playoffs and of the title, each [...]. `rivals` [rival] are the others' expected final wins."""
        rounds, own = results[..., ~self.regular], self.final_wins(results, team)
        if not self.regular[0]:
            return np.full(own.shape, float(self.alive[team])), self.alive[team] * rounds.prod(axis=-1)
        if not rounds.shape[-1]:
            return (first := self.chance_of_place(own, rivals, 1)), first
        teams = min(self.league.rules.playoff_teams, len(self.wins))
        playoffs, bye = (
            self.chance_of_place(own, rivals, place) for place in (teams, 2 ** playoff_rounds(teams) - teams)
        )
        return playoffs, (bye + (playoffs - bye) * rounds[..., 0]) * rounds[..., 1:].prod(axis=-1)
