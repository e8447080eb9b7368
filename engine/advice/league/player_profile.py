"""/player: his game log, injury, schedule, rank and holder."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime

import numpy as np
import pandas as pd

from engine.advice.league.player_rankings import rank_players
from engine.advice.player_totals import WeekGame, games_by_day
from engine.advice.players import next_row
from engine.advice.valuation.category_value import CategoryValue, Measure, category_values, scoring_for
from engine.advice.valuation.league_forecast import LeagueForecast
from engine.domain.counts import stat_lines_of
from engine.domain.injuries import Injury
from engine.domain.league import League, pasted_league
from engine.domain.league_rules import Format, LeagueRules
from engine.domain.news import Phase
from engine.domain.players import Player
from engine.domain.scoring import STATS, Scoring
from engine.domain.teams import team_code
from engine.forecast.current import Forecast
from engine.forecast.freshness import Freshness
from engine.forecast.rest_of_season import still_to_start
from engine.forecast.typical_games import expected_points

GAMES_LOGGED, GAMES_AHEAD = 15, 4
RECENT_SPANS = (5, 15)


@dataclass(frozen=True)
class LoggedGame:
    day: date
    opponent: str
    home: bool
    # Both None for a game that he missed.
    points: float | None
    line: dict[str, float] | None


@dataclass(frozen=True)
class Average:
    games: int
    points: float
    line: dict[str, float]


@dataclass(frozen=True)
class Tonight:
    opponent: str
    home: bool
    phase: Phase
    period: int
    seconds_left: float
    # Both None if he has not played.
    points: float | None
    line: dict[str, float] | None
    fetched_at: datetime


@dataclass(frozen=True)
class Profile:
    """In a category league, points are a value that is shown less `baseline`, as in `Projection`."""

    player: str
    team: str
    position: str
    scoring: str
    baseline: float | None
    # His place and value over replacement in the season's /rankings. None if he is not expected to play again.
    rank: int | None
    value: float | None
    holder: str | None
    # False too where we cannot tell: with no league, or with rosters that we have not been shown.
    free: bool
    injury: Injury | None
    # The first game in which he is more likely to play than not.
    likely_from: date | None
    # Whether his team is playing now, and his line if the game has been polled and its box score is not yet stored.
    under_way: bool
    tonight: Tonight | None
    # Oldest first: his last GAMES_LOGGED games, and those that he has missed since the first of them.
    log: list[LoggedGame]
    # The latest season in which he played, its average, and those over his last RECENT_SPANS games of it.
    season: int | None
    average: Average | None
    recent: list[Average]
    # The season's average, in a category league.
    categories: list[CategoryValue]
    schedule: list[WeekGame]
    freshness: Freshness


def measure_of_league(league: League) -> Measure:
    return league.rules.scoring or league.rules.categories


def known_free(league: League | None, athlete_id: int) -> bool:
    """Whether he is surely on no roster."""
    if league is None or not league.teams or athlete_id in league.owners:
        return False
    return not league.unseen_teams or athlete_id in league.known_free


def player_profile(forecast: Forecast, player: Player, measure: Measure, league: League | None = None) -> Profile:
    """He is ranked in `league` if it is scored by `measure`, and otherwise in a league of the usual size."""
    projections, scoring = forecast.projections, scoring_for(forecast, measure)
    row, ahead = next_row(forecast, player), still_to_start(forecast)
    record, played = projections.rows[row], forecast.snapshot.appearances(player.athlete_id)
    season = int(played.seasons[-1]) if played.days else None
    lines = played.stat_lines[played.seasons == season]

    ranking = LeagueForecast(forecast, _ranked_in(forecast, measure, league))
    ranked = rank_players(ranking, count=len(projections.row_of)).players
    his = (player.name, team_code(player.team_id))
    place = next((at for at, one in enumerate(ranked) if (one.player, one.nba_team) == his), None)

    days = np.flatnonzero(np.isfinite(ahead.tips[row]))[:GAMES_AHEAD].tolist()
    games = games_by_day(forecast, record.team_id)
    means = expected_points(projections, row, ahead.stat_lines[row, days], scoring).tolist() if days else []
    holder = league.owners.get(player.athlete_id) if league else None
    return Profile(
        player=player.name,
        team=team_code(record.team_id),
        position=player.position,
        scoring=scoring.name,
        baseline=scoring.baseline,
        rank=None if place is None else place + 1,
        value=None if place is None else ranked[place].value,
        holder=holder.name if holder else None,
        free=known_free(league, player.athlete_id),
        injury=forecast.news.hurt.get(player.athlete_id),
        likely_from=ahead.likely_from(row),
        under_way=bool(record.tip <= forecast.now),
        tonight=_tonight(forecast, player.athlete_id, record.team_id, scoring),
        log=_game_log(forecast, player.athlete_id, record.team_id, scoring),
        season=season,
        average=_average(lines, scoring) if len(lines) else None,
        recent=[_average(lines[-span:], scoring) for span in RECENT_SPANS if span < len(lines)],
        categories=category_values(scoring, lines.mean(axis=0), lines) if len(lines) else [],
        schedule=[
            WeekGame(games[ahead.day(day)], float(ahead.chance[row, day]), mean)
            for day, mean in zip(days, means, strict=True)
        ],
        freshness=forecast.freshness,
    )


def _ranked_in(forecast: Forecast, measure: Measure, league: League | None) -> League:
    if league and not league.finished and measure_of_league(league) == measure:
        return league
    rules = LeagueRules(measure) if isinstance(measure, Scoring) else LeagueRules(None, measure, Format.MOST_CATEGORIES)
    return pasted_league(forecast.nba, rules, [])


def _named(line: np.ndarray) -> dict[str, float]:
    return dict(zip(STATS, line.tolist(), strict=True))


def _average(lines: np.ndarray, scoring: Scoring) -> Average:
    return Average(len(lines), float(scoring.points(lines).mean()), _named(lines.mean(axis=0)))


def _tonight(forecast: Forecast, athlete_id: int, team_id: int, scoring: Scoring) -> Tonight | None:
    for state in forecast.live.values():
        stored = forecast.snapshot.results.get(state.game_id)
        begun = state.under_way or state.phase == Phase.FINAL
        if team_id not in (state.home_id, state.away_id) or not begun or (stored and stored.has_box):
            continue
        line = next(
            (np.array(one.line) for one in state.players if one.athlete_id == athlete_id and any(one.line)), None
        )
        home = team_id == state.home_id
        return Tonight(
            team_code(state.away_id if home else state.home_id),
            home,
            state.phase,
            state.period,
            state.seconds_left,
            None if line is None else float(scoring.points(line)),
            None if line is None else _named(line),
            state.fetched_at,
        )
    return None


def _game_log(forecast: Forecast, athlete_id: int, team_id: int, scoring: Scoring) -> list[LoggedGame]:
    logs = forecast.snapshot.logs
    dressed = logs[logs.athlete_id == athlete_id]
    played = dressed[dressed.played].tail(GAMES_LOGGED)
    dressed = dressed[dressed.day >= played.day.iloc[0]] if len(played) else dressed
    lines: Mapping[int, np.ndarray] = dict(zip(played.game_id, stat_lines_of(played), strict=True))
    log = []
    for game_id, own in _team_games(forecast, dressed, team_id).items():
        game, line = forecast.snapshot.results[game_id], lines.get(game_id)
        home = game.home_id == own
        points, named = (None, None) if line is None else (float(scoring.points(line)), _named(line))
        log.append(LoggedGame(game.day.date(), team_code(game.away_id if home else game.home_id), home, points, named))
    return sorted(log, key=lambda game: game.day)


def _team_games(forecast: Forecast, dressed: pd.DataFrame, team_id: int) -> dict[int, int]:
    """By game id, his team in each game since the first of `dressed`, his rows of the box scores.

    Box scores leave out most injured players. Between two teams we do not know the day he moved, so no game counts.
    """
    teams = dict(zip(dressed.game_id.tolist(), dressed.team_id.tolist(), strict=True))
    if not teams:
        return teams
    days, then = dressed.day.tolist(), [*teams.values(), team_id]
    for game in forecast.snapshot.results.values():
        if game.has_box and game.day > days[0]:
            before = bisect_right(days, game.day) - 1
            if then[before] == then[before + 1] and then[before] in (game.home_id, game.away_id):
                teams.setdefault(game.game_id, then[before])
    return teams
