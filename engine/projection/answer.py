"""/predict and /compare."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

import numpy as np

from engine.clock import season_label
from engine.errors import InputError
from engine.features.slate import GAME_COLUMNS
from engine.names import Player
from engine.news import Injury
from engine.outlook import Freshness, Outlook
from engine.projection.board import Board, independent
from engine.projection.calendar import AVERAGE_OPPONENT
from engine.projection.points import summarise
from engine.projection.projecting import project_slate
from engine.projection.props import Prop, price_prop
from engine.projection.reasons import MOST_REASONS, Reason, main_reasons
from engine.scoring import STATS, Scoring
from engine.teams import team_code

PUBLISHED_MODELS = ("baseline", "linear", "xgboost", "network")
SLATE_COLUMNS = ("is_next", "athlete_id", "present")
CHART_GAMES = 12
MOST_COMPARED = 4


@dataclass(frozen=True)
class Game:
    opponent: str
    home: bool
    tip: datetime

    @classmethod
    def of(cls, row: Any) -> "Game | None":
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
    """The numbers hold if he plays."""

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


@dataclass(frozen=True)
class Prediction(Projection):
    scoring: str
    unprojected: tuple[str, ...]
    without: str | None
    prop: Prop | None
    reasons: list[Reason]
    # What the published models say, in DraftKings points.
    models: dict[str, float] | None
    recent: list[PastGame]
    freshness: Freshness


@dataclass(frozen=True)
class Contender(Projection):
    chance_of_most: float


@dataclass(frozen=True)
class Comparison:
    players: list[Contender]
    scoring: str
    freshness: Freshness


def predict(
    outlook: Outlook,
    name: str,
    scoring: Scoring,
    *,
    without: str | None = None,
    stat: str | None = None,
    line: float | None = None,
    model: str | None = None,
) -> Prediction:
    player = outlook.find_player(name)
    row = next_row(outlook, player)
    usual, draws = project_next(outlook, player, scoring)
    record, games = outlook.board.records[row], outlook.snapshot.appearances(player.athlete_id)
    points = scoring.points(games.lines)
    reasons = main_reasons(outlook, record, usual.mean, points, games.lines[:, STATS.index("minutes")])

    projection, mate = usual, outlook.find_player(without) if without else None
    if mate:
        board = _board_without(outlook, player, mate)
        projection, draws = project_next(outlook, player, scoring, board)
        others = [reason for reason in reasons if mate.name not in reason.text and "Nothing unusual" not in reason.text]
        already = outlook.board.records[next_row(outlook, mate)].present == 0
        what_if = (
            Reason(f"{mate.name} is already out")
            if already
            else Reason(f"If {mate.name} sits", projection.mean - usual.mean)
        )
        reasons = [what_if, *others][:MOST_REASONS]
    recent = zip(games.days, games.opponents, points.tolist(), strict=True)
    return Prediction(
        **vars(projection),
        scoring=scoring.name,
        unprojected=scoring.unprojected,
        without=mate.name if mate else None,
        prop=price_prop(draws, scoring, stat, line),
        reasons=reasons,
        models=_published_opinions(record, model) if model else None,
        recent=[PastGame(day, team_code(opponent), scored) for day, opponent, scored in recent][-CHART_GAMES:],
        freshness=outlook.freshness,
    )


def compare(outlook: Outlook, names: Sequence[str], scoring: Scoring) -> Comparison:
    """A player who sits scores nothing, so the chances allow for injuries."""
    players = list(dict.fromkeys(outlook.find_player(name) for name in names[: MOST_COMPARED + 1]))
    if not 2 <= len(players) <= MOST_COMPARED:
        raise InputError(f"Name from two to {MOST_COMPARED} different players to compare.")
    projections, nights = [], []
    for player in players:
        projection, draws = project_next(outlook, player, scoring)
        projections.append(projection)
        nights.append(independent(scoring.points(draws), player.athlete_id, projection.play_probability))
    on_top = np.array(nights) == np.max(nights, axis=0)
    chances = (on_top / on_top.sum(axis=0)).mean(axis=1).tolist()
    contenders = [
        Contender(**vars(one), chance_of_most=chance) for one, chance in zip(projections, chances, strict=True)
    ]
    return Comparison(sorted(contenders, key=lambda one: -one.chance_of_most), scoring.name, outlook.freshness)


def next_row(outlook: Outlook, player: Player) -> int:
    if player.athlete_id not in outlook.board.row_of:
        raise InputError(
            f"{player.name} is not on an NBA roster: his last game on record was in {season_label(player.last_season)}."
            " Try /similar for his past seasons."
        )
    return outlook.board.row_of[player.athlete_id]


def project_next(
    outlook: Outlook, player: Player, scoring: Scoring, what_if: Board | None = None
) -> tuple[Projection, np.ndarray]:
    """His next game, and its draws."""
    board, row = (what_if, what_if.row_of[player.athlete_id]) if what_if else (outlook.board, next_row(outlook, player))
    record, draws = board.records[row], board.draws(row)
    mean, low, high = summarise(board.lines[row], draws, scoring).tolist()
    return Projection(
        player=player.name,
        team=team_code(record.team_id),
        position=player.position,
        game=Game.of(record),
        injury=outlook.news.injuries.get(player.athlete_id),
        play_probability=record.play_probability,
        mean=mean,
        p10=low,
        p90=high,
        minutes=record.minutes,
        line=dict(zip(STATS, board.lines[row].tolist(), strict=True)),
    ), draws


def _board_without(outlook: Outlook, player: Player, mate: Player) -> Board:
    board = outlook.board
    his, theirs = (board.records[next_row(outlook, one)] for one in (player, mate))
    if mate == player or his.team_id != theirs.team_id:
        raise InputError(f"{mate.name} is not a teammate of {player.name} ({team_code(his.team_id)}).")
    slate = board.rows.loc[board.rows.game_id == his.game_id, [*GAME_COLUMNS, *SLATE_COLUMNS]]
    slate = slate.assign(present=slate.present.mask(slate.athlete_id == mate.athlete_id, 0)).reset_index(drop=True)
    return Board(project_slate(outlook.snapshot, outlook.news, slate), board.distribution)


def _published_opinions(record: Any, model: str) -> dict[str, float]:
    asked = PUBLISHED_MODELS if model.lower() == "all" else (model.lower(),)
    if not set(asked) <= set(PUBLISHED_MODELS):
        raise InputError(f"There is no model called “{model}”. Choose all, {', '.join(PUBLISHED_MODELS)}.")
    return {name: said for name in asked if not np.isnan(said := getattr(record, name))}
