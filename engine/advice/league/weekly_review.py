"""The league's week: last period's results, this one's chances, and the race for the title."""

from dataclasses import dataclass

from engine.advice.league.matchup import MatchupForecast, forecast_matchup
from engine.advice.league.standings import Standing, league_standings
from engine.advice.valuation.league_forecast import LeagueForecast
from engine.domain.league import League
from engine.domain.league_calendar import Matchup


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
    # Likeliest champion first.
    power: list[Standing]


def weekly_review(forecast: LeagueForecast) -> Weekly:
    league = forecast.league
    last = league.periods[league.period_number - 1].matchups if league.period_number else ()
    playing = [[team for side in one.sides if (team := league.team(side.team_key))] for one in league.period.matchups]
    return Weekly(
        [_result(league, one) for one in last if len(one.sides) == 2 and (one.official or one.scored)],
        [forecast_matchup(forecast, *teams) for teams in playing if len(teams) == 2],
        [teams[0].name for teams in playing if len(teams) == 1],
        sorted(league_standings(forecast).teams, key=lambda one: (-one.title, -one.playoffs, -one.projected)),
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
