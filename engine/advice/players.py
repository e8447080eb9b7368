"""/predict and /compare."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

import numpy as np

from engine.advice.props import Prop, prop_chance
from engine.advice.reasons import Reason, main_reasons
from engine.advice.valuation.category_value import CategoryValue, category_values
from engine.core.clock import season_label
from engine.core.errors import InputError
from engine.domain.injuries import Injury
from engine.domain.players import Player
from engine.domain.scoring import STATS, Scoring
from engine.domain.teams import team_code
from engine.forecast.current import Forecast
from engine.forecast.freshness import Freshness
from engine.forecast.points import points_range
from engine.forecast.projection_table import ProjectionRow, ProjectionTable
from engine.forecast.schedule import AVERAGE_OPPONENT
from engine.forecast.what_if import project_without
from engine.simulation.games import draw_next_games

PUBLISHED_MODELS = ("baseline", "linear", "xgboost", "network")
CHART_GAMES = 12
MOST_COMPARED = 4


@dataclass(frozen=True)
class Game:
    opponent: str
    home: bool
    tip: datetime

    @classmethod
    def of(cls, row: ProjectionRow) -> "Game | None":
        """None for the average opponent that stands in when nothing is scheduled."""
        if row.opponent_id == AVERAGE_OPPONENT:
            return None
        return cls(team_code(row.opponent_id), row.home == 1, row.tip.to_pydatetime())


@dataclass(frozen=True)
class PastGame:
    day: date
    opponent: str
    points: float


@dataclass(frozen=True)
class Projection:
    """A player's next game. Points, minutes and the stat line (`line`) are conditional on his playing."""

    player: str
    team: str
    position: str
    game: Game | None
    injury: Injury | None
    play_probability: float
    mean: float
    p10: float
    p90: float
    minutes: float
    line: dict[str, float]
    # In a category league, points are a value measured from a game not played, and are shown less `baseline`.
    baseline: float | None
    categories: list[CategoryValue]


@dataclass(frozen=True)
class Prediction(Projection):
    scoring: str
    unprojected: tuple[str, ...]
    # By `mean`, among every rostered player's next game. Only in a category league.
    rank: int | None
    without: str | None
    prop: Prop | None
    reasons: list[Reason]
    # The published models' predictions, in DraftKings points.
    models: dict[str, float] | None
    recent: list[PastGame]
    freshness: Freshness


@dataclass(frozen=True)
class Contender(Projection):
    chance_of_most: float
    # The categories in which he is worth most, of those who may play.
    takes: list[str]


@dataclass(frozen=True)
class Comparison:
    players: list[Contender]
    scoring: str
    freshness: Freshness


def predict(
    forecast: Forecast,
    name: str,
    scoring: Scoring,
    *,
    without: str | None = None,
    stat: str | None = None,
    line: float | None = None,
    model: str | None = None,
) -> Prediction:
    player = find_rostered(forecast, name)
    row = next_row(forecast, player)
    usual, draws = project_next(forecast, player, scoring)
    record, games = forecast.projections.rows[row], forecast.snapshot.appearances(player.athlete_id)
    points = scoring.points(games.stat_lines)
    reasons = main_reasons(forecast, record, usual.mean, scoring)

    projection, mate = usual, _teammate(forecast, player, without) if without else None
    if mate:
        projections = project_without(forecast, record.game_id, mate.athlete_id)
        projection, draws = project_next(forecast, player, scoring, projections)
        already = forecast.projections.rows[next_row(forecast, mate)].availability == 0
        what_if = (
            Reason(f"{mate.name} is already out")
            if already
            else Reason(f"If {mate.name} sits", projection.mean - usual.mean)
        )
        # Past his recent average, the reasons explain the projection with his teammate playing.
        reasons = [what_if, *reasons[:1]]
    recent = zip(games.days, games.opponents, points.tolist(), strict=True)
    return Prediction(
        **vars(projection),
        scoring=scoring.name,
        unprojected=scoring.unprojected,
        rank=_rank(forecast, row, projection.mean, scoring) if projection.categories else None,
        without=mate.name if mate else None,
        prop=prop_chance(draws, scoring, stat, line),
        reasons=reasons,
        models=_published_points(record, model) if model else None,
        recent=[PastGame(day, team_code(opponent), scored) for day, opponent, scored in recent][-CHART_GAMES:],
        freshness=forecast.freshness,
    )


def compare(forecast: Forecast, names: Sequence[str], scoring: Scoring) -> Comparison:
    """Each player's chance of scoring most, from joint draws.

    One who sits scores 0, so injuries count. One who is ruled out has no chance, even if all are.
    """
    players = _different_players(forecast, names[: MOST_COMPARED + 1])
    if not 2 <= len(players) <= MOST_COMPARED:
        raise InputError(f"Name from two to {MOST_COMPARED} different players to compare.")
    projections = [project_next(forecast, player, scoring)[0] for player in players]
    scores = draw_next_games(forecast.projections, [next_row(forecast, player) for player in players]).points(scoring).T
    may_play = np.array([[one.play_probability > 0] for one in projections])
    contested = np.where(may_play, scores, -np.inf)
    on_top = may_play & (contested == contested.max(axis=0))
    chances = (on_top / np.maximum(1, on_top.sum(axis=0))).mean(axis=1).tolist()
    contenders = [
        Contender(**vars(one), chance_of_most=chance, takes=_categories_taken(one, projections))
        for one, chance in zip(projections, chances, strict=True)
    ]
    return Comparison(sorted(contenders, key=lambda one: -one.chance_of_most), scoring.name, forecast.freshness)


def find_rostered(forecast: Forecast, name: str) -> Player:
    return forecast.find_player(name, among=lambda one: one.athlete_id in forecast.projections.row_of)


def next_row(forecast: Forecast, player: Player) -> int:
    if player.athlete_id not in forecast.projections.row_of:
        raise InputError(
            f"{player.name} is not on an NBA roster: his last game on record was in {season_label(player.last_season)}."
            " Try /similar for his past seasons."
        )
    return forecast.projections.row_of[player.athlete_id]


def project_next(
    forecast: Forecast, player: Player, scoring: Scoring, what_if: ProjectionTable | None = None
) -> tuple[Projection, np.ndarray]:
    """The projection for his next game, and its simulated stat lines as [draw, stat]."""
    projections, row = (
        (what_if, what_if.row_of[player.athlete_id]) if what_if else (forecast.projections, next_row(forecast, player))
    )
    record, draws = projections.rows[row], projections.draws(row)
    mean, low, high = map(float, points_range(projections.stat_lines[row], draws, scoring))
    return Projection(
        player=player.name,
        team=team_code(record.team_id),
        position=player.position,
        game=Game.of(record),
        injury=forecast.news.hurt.get(player.athlete_id),
        play_probability=record.play_probability,
        mean=mean,
        p10=low,
        p90=high,
        minutes=record.minutes,
        line=dict(zip(STATS, projections.stat_lines[row].tolist(), strict=True)),
        baseline=scoring.baseline,
        categories=category_values(scoring, projections.stat_lines[row], draws),
    ), draws


def _rank(forecast: Forecast, row: int, mean: float, scoring: Scoring) -> int:
    better = forecast.projections.column("is_next") & (forecast.projections.means(scoring) > mean)
    return int(np.delete(better, row).sum()) + 1


def _categories_taken(player: Projection, everyone: Sequence[Projection]) -> list[str]:
    rivals = [one for one in everyone if one is not player and one.play_probability > 0]
    return [
        category.name
        for place, category in enumerate(player.categories)
        if player.play_probability > 0 and all(category.value > one.categories[place].value for one in rivals)
    ]


def _teammate(forecast: Forecast, player: Player, name: str) -> Player:
    projections = forecast.projections
    team_id = projections.rows[next_row(forecast, player)].team_id

    def is_teammate(other: Player) -> bool:
        row = projections.row_of.get(other.athlete_id)
        return other != player and row is not None and projections.rows[row].team_id == team_id

    fits = forecast.players.could_mean(name)
    if fits and not any(map(is_teammate, fits)):
        whose = f"{player.name} ({team_code(team_id)})"
        if len(fits) > 1:
            raise InputError(f"No teammate of {whose} is called “{name}”.")
        raise InputError(f"{fits[0].name} is not a teammate of {whose}.")
    return forecast.find_player(name, among=is_teammate, repeat=1)


def _different_players(forecast: Forecast, names: Sequence[str]) -> list[Player]:
    """The plainest names are settled first, so that a vague one is not offered, or taken for, a man already named."""
    chosen: dict[int, Player] = {}

    def is_free(player: Player) -> bool:
        return player.athlete_id in forecast.projections.row_of and player not in chosen.values()

    for place in sorted(range(len(names)), key=lambda place: len(forecast.players.could_mean(names[place]))):
        chosen[place] = forecast.find_player(names[place], among=is_free, repeat=names[:place].count(names[place]))
    return list(dict.fromkeys(chosen[place] for place in sorted(chosen)))


def _published_points(record: ProjectionRow, model: str) -> dict[str, float]:
    asked = PUBLISHED_MODELS if model.lower() == "all" else (model.lower(),)
    if not set(asked) <= set(PUBLISHED_MODELS):
        raise InputError(f"There is no model called “{model}”. Choose all, {', '.join(PUBLISHED_MODELS)}.")
    return {name: points for name in asked if not np.isnan(points := getattr(record, name))}
