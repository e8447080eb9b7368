"""The picks for the slate day: top projections, risers, players to be wary of, and likely winners."""

from dataclasses import dataclass, replace
from datetime import date, datetime

import numpy as np

from engine.advice.halftime import pregame_margin
from engine.advice.players import Game
from engine.advice.reasons import RECENT_GAMES, Reason, causes, explain, minutes_change
from engine.advice.valuation.category_value import CategoryValue, category_values
from engine.domain.injuries import Injury
from engine.domain.scoring import Scoring, score_text
from engine.domain.teams import team_code
from engine.forecast.current import Forecast
from engine.forecast.freshness import Freshness
from engine.forecast.projection_table import ProjectionRow

TOP, MOVERS = 8, 4
LIKELY_TO_PLAY = 0.6
# A riser or faller must play at least this many minutes, and differ from his average by this share.
RELEVANT_MINUTES, MOVE = 22, 0.07


@dataclass(frozen=True)
class PlayerPick:
    athlete_id: int
    game_id: int
    player: str
    team: str
    game: Game
    mean: float
    p10: float
    p90: float
    # His season average; None before he has one.
    average: float | None
    play_probability: float
    injury: Injury | None
    # Why a riser or faller differs from his average; empty if nothing explains most of it.
    reason: str
    categories: list[CategoryValue]


@dataclass(frozen=True)
class GamePick:
    game_id: int
    tip: datetime
    home_id: int
    away_id: int
    home: str
    away: str
    home_win_probability: float


@dataclass(frozen=True)
class Picks:
    day: date
    scoring: str
    players: list[PlayerPick]
    risers: list[PlayerPick]
    wary: list[PlayerPick]
    games: list[GamePick]
    next_tip: datetime | None
    freshness: Freshness
    # In a category league, as in `Projection`.
    baseline: float | None


def games_tonight(forecast: Forecast) -> list[GamePick]:
    """The slate day's games that have not begun."""
    day, model = forecast.today, forecast.snapshot.game_model
    homes = [side for side in forecast.projections.sides.values() if side.home == 1]
    return [
        GamePick(
            side.game_id,
            side.tip.to_pydatetime(),
            side.team_id,
            side.opponent_id,
            team_code(side.team_id),
            team_code(side.opponent_id),
            model.pregame_chance(pregame_margin(forecast, side)),
        )
        for side in sorted(homes, key=lambda side: (side.tip, side.game_id))
        if side.day.date() == day and side.tip > forecast.now
    ]


def picks_tonight(forecast: Forecast, scoring: Scoring, top: int = TOP) -> Picks:
    projections, games = forecast.projections, games_tonight(forecast)
    picks = Picks(
        forecast.today, scoring.name, [], [], [], games, forecast.next_tip, forecast.freshness, scoring.baseline
    )
    if not games:
        return picks

    mean, low, high = projections.points(scoring)
    athletes, chance, minutes = (projections.column(name) for name in ("athlete_id", "play_probability", "minutes"))
    average, usual_minutes = forecast.snapshot.averages(scoring).reindex(athletes).to_numpy().T
    tonight = np.isin(projections.column("game_id"), [game.game_id for game in games]) & (chance > 0)
    likely, hurt = tonight & (chance >= LIKELY_TO_PLAY), np.isin(athletes, list(forecast.news.hurt))

    def best(eligible: np.ndarray, merit: np.ndarray, count: int, *, movers: bool = True) -> list[PlayerPick]:
        rows = np.flatnonzero(eligible)
        return [
            PlayerPick(
                athlete_id=(record := projections.rows[row]).athlete_id,
                game_id=record.game_id,
                player=forecast.name_of(record.athlete_id),
                team=team_code(record.team_id),
                game=Game(team_code(record.opponent_id), record.home == 1, record.tip.to_pydatetime()),
                mean=float(mean[row]),
                p10=float(low[row]),
                p90=float(high[row]),
                average=None if np.isnan(average[row]) else float(average[row]),
                play_probability=record.play_probability,
                injury=forecast.news.hurt.get(record.athlete_id),
                reason=_reason(forecast, record, scoring, mean[row], average[row], usual_minutes[row])
                if movers
                else "",
                categories=category_values(scoring, projections.stat_lines[row], projections.all_draws[row]),
            )
            for row in rows[np.argsort(-merit[rows], kind="stable")[:count]]
        ]

    # A value in categories can be below zero.
    move = MOVE * np.abs(average)
    rising = likely & (minutes >= RELEVANT_MINUTES) & (mean > average + move)
    expected = np.where(hurt, mean * chance, mean)
    falling = tonight & (likely | hurt) & (usual_minutes >= RELEVANT_MINUTES) & (expected < average - move)
    return replace(
        picks,
        players=best(tonight & (chance >= 0.5), mean, top, movers=False),
        risers=best(rising, mean - average, MOVERS),
        wary=best(falling & ~rising, average - expected, MOVERS),
    )


def _reason(
    forecast: Forecast, row: ProjectionRow, scoring: Scoring, mean: float, average: float, usual_minutes: float
) -> str:
    recent = scoring.points(forecast.snapshot.appearances(row.athlete_id).stat_lines[-RECENT_GAMES:])
    form = Reason(f"{score_text(recent.mean(), scoring.baseline)} over his last {len(recent)}", recent.mean() - average)
    minutes = minutes_change(row, mean, usual_minutes)
    if minutes and row.minutes < usual_minutes and row.games_missed >= 3:
        minutes = replace(minutes, text=f"{minutes.text}, after missing {row.games_missed:.0f} games")
    return " · ".join(reason.text for reason in explain(causes(forecast, row, mean), mean - average, minutes, form))
