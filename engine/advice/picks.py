"""The picks for the slate day: top projections, risers, players to be wary of, and likely winners."""

from dataclasses import dataclass, replace
from datetime import date, datetime

import numpy as np

from engine.advice.halftime import pregame_margin
from engine.advice.players import Game
from engine.advice.reasons import causes
from engine.domain.news import Injury
from engine.domain.scoring import COLUMN, Scoring
from engine.domain.teams import team_code
from engine.forecast.current import Forecast
from engine.forecast.freshness import Freshness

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
    reason: str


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
    picks = Picks(forecast.today, scoring.name, [], [], [], games, forecast.next_tip, forecast.freshness)
    if not games:
        return picks

    mean, low, high = projections.points(scoring)
    athletes, chance, minutes = (projections.column(name) for name in ("athlete_id", "play_probability", "minutes"))
    average, usual_minutes = forecast.snapshot.averages(scoring).reindex(athletes).to_numpy().T
    tonight = np.isin(projections.column("game_id"), [game.game_id for game in games]) & (chance > 0)
    likely, hurt = tonight & (chance >= LIKELY_TO_PLAY), np.isin(athletes, list(forecast.news.injuries))

    def best(eligible: np.ndarray, merit: np.ndarray, count: int, direction: int) -> list[PlayerPick]:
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
                injury=forecast.news.injuries.get(record.athlete_id),
                reason=_reason(forecast, row, float(mean[row]), direction) if direction else "",
            )
            for row in rows[np.argsort(-merit[rows], kind="stable")[:count]]
        ]

    rising = likely & (minutes >= RELEVANT_MINUTES) & (mean > (1 + MOVE) * average)
    expected = np.where(hurt, mean * chance, mean)
    falling = tonight & (likely | hurt) & (usual_minutes >= RELEVANT_MINUTES) & (expected < (1 - MOVE) * average)
    return replace(
        picks,
        players=best(tonight & (chance >= 0.5), mean, top, 0),
        risers=best(rising, mean - average, MOVERS, 1),
        wary=best(falling & ~rising, average - expected, MOVERS, -1),
    )


def _reason(forecast: Forecast, row: int, mean: float, direction: int) -> str:
    """The largest cause with the same sign as `direction`: 1 for a riser, -1 for a faller."""
    record = forecast.projections.rows[row]
    supporting = [cause for cause in causes(forecast, record, mean) if (cause.points or 0) * direction > 0]
    played = forecast.snapshot.appearances(record.athlete_id)
    usual = played.stat_lines[played.seasons == played.seasons[-1], COLUMN["minutes"]].mean()
    shift = (record.minutes - usual) * direction
    # Absent teammates are why his minutes rise, so they are the better reason even when minutes explain more.
    explained = abs(supporting[0].points or 0) * (3 if direction > 0 else 1) if supporting else 0
    if shift >= 2 and shift * mean / record.minutes > explained:
        if direction < 0 and record.games_missed >= 3:
            return f"Back after missing {record.games_missed:.0f} games"
        return f"{record.minutes:.0f} minutes, {'up' if direction > 0 else 'down'} from {usual:.0f}"
    if supporting:
        return supporting[0].text
    return "Form points above his average" if direction > 0 else "Form points below his average"
