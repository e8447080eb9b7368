"""/predict for this week and for the rest of the season."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

import numpy as np

from engine.advice.players import Game, find_rostered, next_row
from engine.advice.valuation.category_value import CategoryScoring, CategoryValue, category_values
from engine.core.clock import slate_day
from engine.core.errors import InputError
from engine.domain.league_calendar import calendar_week
from engine.domain.news import Injury
from engine.domain.players import Player
from engine.domain.scoring import STATS, Scoring
from engine.domain.teams import team_code
from engine.forecast.current import Forecast
from engine.forecast.freshness import Freshness
from engine.forecast.later_seasons import later_seasons, regular_season_left
from engine.forecast.points import range_80
from engine.forecast.rest_of_season import RestOfSeason, still_to_start
from engine.forecast.typical_games import draw_games, expected_points, lines_over, season_bonuses
from engine.simulation.season import draw_totals


class When(StrEnum):
    GAME = "game"
    WEEK = "week"
    SEASON = "season"


@dataclass(frozen=True)
class Total:
    """A player's games that have yet to start. `total` and its range count a game that he misses as zero."""

    player: str
    team: str
    position: str
    scoring: str
    unprojected: tuple[str, ...]
    total: float
    p10: float
    p90: float
    games: int
    expected_games: float
    # Fantasy points and the stat line a game, if he plays.
    mean: float
    line: dict[str, float]
    # In a category league, as in `Projection`, and the average drafted player's total over the same days.
    baseline: float | None
    total_baseline: float | None
    categories: list[CategoryValue]
    # Among all rostered players, by `total`. None if he is not expected to play.
    rank: int | None
    injury: Injury | None
    # In a row, up to now.
    games_missed: int
    # His chance to play in his team's next game, and the first game in which he is more likely to play than not.
    play_probability: float
    likely_from: date | None
    # Whether his team is playing now, in a game that is not counted.
    under_way: bool
    freshness: Freshness


@dataclass(frozen=True)
class WeekGame:
    game: Game
    play_probability: float
    mean: float


@dataclass(frozen=True)
class WeekTotal(Total):
    first_day: date
    last_day: date
    schedule: list[WeekGame]


@dataclass(frozen=True)
class LaterSeason:
    season: int
    age: int | None
    mean: float
    line: dict[str, float]
    # Allowing for `chance_out`, the chance that he plays no game that season.
    expected_games: float
    chance_out: float


@dataclass(frozen=True)
class SeasonTotal(Total):
    season: int
    # Among all rostered players, by `mean`.
    rank_per_game: int
    later_seasons: list[LaterSeason]


def predict_total(
    forecast: Forecast, name: str, scoring: Scoring, when: When, **next_game_options: object
) -> WeekTotal | SeasonTotal:
    """For the week or the season. Any of `next_game_options` that was given is refused."""
    if given := [option for option, value in next_game_options.items() if value is not None]:
        names, one = " and ".join(f"“{option}”" for option in given), len(given) == 1
        raise InputError(
            f"{names} {'is' if one else 'are'} for the next game only. Leave {'it' if one else 'them'} out."
        )
    player = find_rostered(forecast, name)
    forecast.freshness.require_schedule()
    return week_total(forecast, player, scoring) if when == When.WEEK else season_total(forecast, player, scoring)


def week_total(forecast: Forecast, player: Player, scoring: Scoring) -> WeekTotal:
    """Monday to Sunday, in the first week in which the league has a game still to start."""
    row, ahead, projections = next_row(forecast, player), still_to_start(forecast), forecast.projections
    if forecast.next_tip is None:
        raise InputError("No games are scheduled. Ask about the rest of the season for his level and later seasons.")
    first_day, last_day = calendar_week(slate_day(forecast.next_tip))
    days = ahead.days(first_day, last_day)
    game_days = [day for day in days if np.isfinite(ahead.tips[row, day])]
    lines = np.vstack([ahead.stat_lines[row, game_days], lines_over(ahead, [row], days)])
    points, chance = expected_points(projections, row, lines, scoring), ahead.chance[row, game_days]
    mean = points[:-1] @ chance / chance.sum() if chance.any() else points[-1]
    games = games_by_day(forecast, projections.rows[row].team_id)
    return WeekTotal(
        **vars(_total(forecast, player, scoring, ahead, days, float(mean))),
        first_day=first_day,
        last_day=last_day,
        schedule=[
            WeekGame(games[ahead.day(day)], float(likely), float(worth))
            for day, likely, worth in zip(game_days, chance, points[:-1], strict=True)
        ],
    )


def season_total(forecast: Forecast, player: Player, scoring: Scoring) -> SeasonTotal:
    """The regular season."""
    row, ahead = next_row(forecast, player), still_to_start(forecast)
    season, days = regular_season_left(forecast)
    means, rostered = _means(forecast, scoring, ahead, days), forecast.projections.column("is_next")
    total = _total(forecast, player, scoring, ahead, days, float(means[row]))
    return SeasonTotal(
        **vars(total),
        season=season,
        rank_per_game=int((means[rostered] > means[row]).sum()) + 1,
        later_seasons=_later_seasons(forecast, row, scoring),
    )


def _means(forecast: Forecast, scoring: Scoring, ahead: RestOfSeason, days: range) -> np.ndarray:
    """[row]: points a game over these days, if he plays."""
    return scoring.weighted(lines_over(ahead, slice(None), days)) + season_bonuses(forecast, scoring)


def _total(
    forecast: Forecast, player: Player, scoring: Scoring, ahead: RestOfSeason, days: range, mean: float
) -> Total:
    row, projections = next_row(forecast, player), forecast.projections
    record, chance, scheduled = projections.rows[row], ahead.chance[row], np.isfinite(ahead.tips[row])
    draws = draw_totals(forecast, [row], days, [scoring], scheduled[None, days])
    low, high = range_80(draws[:, 0, 0]).round(1).tolist()
    expected_games = float(chance[days].sum())
    totals = _means(forecast, scoring, ahead, days) * ahead.chance[:, days.start : days.stop].sum(axis=1)
    lines = lines_over(ahead, [row], days)
    return Total(
        player=player.name,
        team=team_code(record.team_id),
        position=player.position,
        scoring=scoring.name,
        unprojected=scoring.unprojected,
        total=mean * expected_games,
        p10=low,
        p90=high,
        games=int(scheduled[days].sum()),
        expected_games=expected_games,
        mean=mean,
        line=dict(zip(STATS, lines[0].tolist(), strict=True)),
        baseline=scoring.baseline,
        total_baseline=float(totals[scoring.pool.drafted].mean()) if isinstance(scoring, CategoryScoring) else None,
        categories=category_values(scoring, lines[0], draw_games(projections, [row], lines)[0]),
        rank=int((totals[projections.column("is_next")] > totals[row]).sum()) + 1 if expected_games else None,
        injury=forecast.news.hurt.get(player.athlete_id),
        games_missed=int(np.nan_to_num(record.games_missed)),
        play_probability=float(chance[scheduled.argmax()]),
        likely_from=ahead.likely_from(row),
        under_way=record.tip <= forecast.now,
        freshness=forecast.freshness,
    )


def games_by_day(forecast: Forecast, team_id: int) -> dict[date, Game]:
    games = forecast.coming[forecast.coming.team_id == team_id]
    return {
        day.date(): Game(team_code(opponent_id), home == 1, tip.to_pydatetime())
        for day, opponent_id, home, tip in zip(games.day, games.opponent_id, games.home, games.tip, strict=True)
    }


def _later_seasons(forecast: Forecast, row: int, scoring: Scoring) -> list[LaterSeason]:
    later = later_seasons(forecast)
    points, age = expected_points(forecast.projections, row, later.stat_lines[row], scoring), later.age[row]
    return [
        LaterSeason(
            season,
            None if np.isnan(age) else int(age) + ahead + 1,
            float(points[ahead]),
            dict(zip(STATS, later.stat_lines[row, ahead].tolist(), strict=True)),
            float(later.games[row, ahead]),
            float(later.chance_out[row, ahead]),
        )
        for ahead, season in enumerate(later.seasons)
    ]
