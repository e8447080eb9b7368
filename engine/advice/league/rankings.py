"""/rankings, and the league's week in review."""

from dataclasses import dataclass

import numpy as np

from engine.advice.league.matchup import MatchupForecast, forecast_matchup
from engine.advice.league.moves import strengths
from engine.advice.league.valuation import Valuation
from engine.domain.injuries import Injury
from engine.domain.league import League, Rostered
from engine.domain.league_calendar import Matchup
from engine.domain.league_rules import positions_in


@dataclass(frozen=True)
class Ranked:
    player: str
    # In a category league, against the average drafted player.
    per_game: float
    games: float
    owner: str | None
    injury: Injury | None
    strengths: tuple[str, ...]


@dataclass(frozen=True)
class Power:
    team: str
    wins: int
    losses: int
    per_week: float


@dataclass(frozen=True)
class Result:
    winner: str
    loser: str
    # None where the host gives none that we can trust.
    score: tuple[float, float] | None
    tied: bool
    official: bool


@dataclass(frozen=True)
class Weekly:
    results: list[Result]
    previews: list[MatchupForecast]
    byes: list[str]
    power: list[Power]


def rank_players(
    values: Valuation, count: int, position: str | None = None, *, free_only: bool = False
) -> list[Ranked]:
    """By worth over the rest of the season, or by one game when no schedule is out."""
    ahead, days, owners = values.ahead, values.season, values.league.owners
    lasting, games = values.by_period(days).sum(axis=1), ahead.chance[:, days].sum(axis=1)
    levels = (ahead.level * ahead.chance)[:, days].sum(axis=1)
    per_game = values.per_game * np.where(games > 0, levels / games.clip(min=1e-9), 1)
    merit = lasting if lasting.any() else per_game * values.projections.column("plays")
    offset = values.drafted_average.sum() if values.categories else 0
    held = {spot.athlete_id: spot.positions for team in values.league.teams for spot in team.roster}
    ranked: list[Ranked] = []
    for athlete_id, row in sorted(values.projections.row_of.items(), key=lambda pair: -merit[pair[1]]):
        player, owner = values.forecast.players.by_id[athlete_id], owners.get(athlete_id)
        positions = held.get(athlete_id) or values.league.positions.get(athlete_id) or Rostered.of(player).positions
        if (position is None or positions & positions_in(position)) and not (free_only and athlete_id in values.held):
            injury = values.forecast.news.hurt.get(athlete_id)
            worth = float(per_game[row] - offset)
            ranked.append(
                Ranked(
                    player.name, worth, float(games[row]), owner.name if owner else None, injury, strengths(values, row)
                )
            )
            if len(ranked) == count:
                break
    return ranked


def weekly_review(values: Valuation) -> Weekly:
    """Power is what a roster's best lineups should yield a week from here on."""
    league, weeks = values.league, max(1, len(values.season) / 7)
    power = [
        Power(
            team.name,
            team.wins,
            team.losses,
            values.total(values.active(team.roster, with_injured=True), values.season) / weeks,
        )
        for team in league.teams
    ]
    last = league.periods[league.period_number - 1].matchups if league.period_number else ()
    return Weekly(
        [
            _result(league, matchup)
            for matchup in last
            if len(matchup.sides) == 2 and (matchup.official or matchup.scored)
        ],
        [forecast_matchup(values, *matchup.sides) for matchup in league.period.matchups if len(matchup.sides) == 2],
        [_name(league, matchup.sides[0].team_key) for matchup in league.period.matchups if len(matchup.sides) == 1],
        sorted(power, key=lambda team: -team.per_week),
    )


def _result(league: League, matchup: Matchup) -> Result:
    winner, loser = sorted(matchup.sides, key=lambda side: (side.team_key != matchup.winner, -side.points))
    return Result(
        _name(league, winner.team_key),
        _name(league, loser.team_key),
        (winner.points, loser.points) if matchup.scored else None,
        tied=matchup.winner is None if matchup.official else winner.points == loser.points,
        official=matchup.official,
    )


def _name(league: League, key: str) -> str:
    return team.name if (team := league.team(key)) else "Unknown team"
