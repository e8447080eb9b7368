"""The league's week: last period's results and awards, this one's chances, and the race for the title."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from engine.advice.league.matchup import MatchupForecast, forecast_matchup
from engine.advice.league.past_period import Benches, DayLineups, PastPeriod, PlayerPeriod
from engine.advice.league.standings import Standing, league_standings
from engine.advice.valuation.league_forecast import LeagueForecast
from engine.domain.league import League
from engine.domain.league_calendar import Matchup


@dataclass(frozen=True)
class Result:
    winner: str
    loser: str
    # None where the host declares a winner but gives no score that we can trust.
    score: tuple[float, float] | None
    tied: bool
    official: bool
    # Whether the score is our own count from box scores.
    estimated: bool = False


@dataclass(frozen=True)
class Weekly:
    results: list[Result]
    best_player: PlayerPeriod | None
    best_pickup: PlayerPeriod | None
    benches: Benches | None
    previews: list[MatchupForecast]
    byes: list[str]
    # Likeliest champion first. Empty once the season is over.
    power: list[Standing]


def weekly_review(forecast: LeagueForecast, lineups: Mapping[date, DayLineups] | None = None) -> Weekly:
    """`lineups` are those seen on past days."""
    league = forecast.league
    done = league.periods[: league.period_number + league.finished]
    past = PastPeriod(forecast.forecast, league, done[-1], lineups or {}) if done else None
    alone = [one.sides[0].team_key for one in league.period.matchups if len(one.sides) == 1 and not league.finished]
    standings = [] if league.finished else league_standings(forecast).teams
    return Weekly(
        [result for one in done[-1].matchups if (result := _result(past, one))] if past else [],
        past.best_player() if past else None,
        past.best_pickup() if past else None,
        past.benches() if past else None,
        matchup_forecasts(forecast),
        [_name(league, key) for key in alone],
        sorted(standings, key=lambda one: (-one.title, -one.playoffs, -one.projected)),
    )


def matchup_forecasts(forecast: LeagueForecast) -> list[MatchupForecast]:
    """Every matchup of the current period."""
    league = forecast.league
    playing = [[team for side in one.sides if (team := league.team(side.team_key))] for one in league.period.matchups]
    return [forecast_matchup(forecast, *teams) for teams in playing if len(teams) == 2 and not league.finished]


def _result(past: PastPeriod, matchup: Matchup) -> Result | None:
    if len(matchup.sides) != 2:
        return None
    keys, points = [side.team_key for side in matchup.sides], tuple(side.points for side in matchup.sides)
    if estimated := not matchup.official and not (matchup.scored and any(points)):
        points = past.score(*keys)
        if not any(points):
            return None
    winner, loser = sorted((0, 1), key=lambda at: (keys[at] != matchup.winner, -points[at]))
    return Result(
        _name(past.league, keys[winner]),
        _name(past.league, keys[loser]),
        (points[winner], points[loser]) if matchup.scored or estimated else None,
        tied=matchup.winner is None if matchup.official else points[0] == points[1],
        official=matchup.official,
        estimated=estimated,
    )


def _name(league: League, key: str) -> str:
    return team.name if (team := league.team(key)) else "Unknown team"
