"""A week's moves as a manager reads them: each with its day, what it brings and what it costs."""

from dataclasses import dataclass, field
from datetime import date

import numpy as np

from engine.advice.league.reserve import ReserveMoves
from engine.advice.valuation.league_forecast import LeagueForecast
from engine.domain.injuries import Injury, Status
from engine.domain.league import Rostered
from engine.domain.league_rules import INJURED, POSITIONS
from engine.domain.scoring import COLUMN
from engine.domain.teams import team_code
from engine.forecast.rest_of_season import rest_of_season

# An absence is a reason for an add if the absent man plays the first many minutes, and the add gains the second.
_REGULAR_MINUTES, _EXTRA_MINUTES = 24, 2


@dataclass(frozen=True)
class PlayerWeek:
    """A player who is added or dropped, over the days of the plan for which he is held or given up."""

    name: str
    athlete_id: int
    nba_team: str
    positions: tuple[str, ...]
    game_days: tuple[date, ...]
    # Fantasy points or category value, in a game that he plays.
    per_game: float
    injury: Injury | None
    # A teammate whose absence gives him more minutes.
    in_place_of: str | None


@dataclass(frozen=True)
class Move:
    """One visit to the host. Names are None for a part that it lacks."""

    day: date
    add: str | None = None
    drop: str | None = None
    to_ir: str | None = None
    from_ir: str | None = None
    # Athlete ids, by the name of the part.
    ids: dict[str, int] = field(default_factory=dict)
    added: PlayerWeek | None = None
    dropped: PlayerWeek | None = None
    # Whether he must be claimed, to clear on `day`; and what to bid, in a league with a budget.
    claim: bool = False
    bid: int | None = None
    # The games that the added player should start in this period.
    starts: float = 0
    # Whether he is added to be kept, rather than for this period's games; a stash is one such who is out.
    lasting: bool = False
    stash: bool = False


@dataclass(frozen=True)
class WaiverPlan:
    team: str
    # The period planned: the next one, if it is too late to change this one.
    periods_ahead: int
    first_day: date
    last_day: date
    # In the order in which to make them.
    moves: list[Move]
    # Best first, who could stand in for the first add.
    fallbacks: list[PlayerWeek]
    # In that period, before these moves. None where there is no limit.
    adds_left: int | None
    # How many of the adds are charged to the period before it.
    spare_adds_used: int
    # `Prospects.week` for that period, with no adds and with these.
    chance_before: float
    chance_after: float
    # What the moves do to the periods after it, in `Prospects.worth`.
    later_change: float
    # By category, what they add in that period: to a count, to a percentage, or to fantasy points.
    changes: dict[str, float]
    # The categories in which they most raise the chance to win, with that chance before and after.
    swings: dict[str, tuple[float, float]]
    # Those who no longer qualify for IR and cannot be moved now, which stops every add.
    stuck_on_ir: list[str]
    unmatched: list[str]


def move_of(day: date, **parts: Rostered | None) -> Move:
    named = {part: spot for part, spot in parts.items() if spot}
    ids = {part: spot.athlete_id for part, spot in named.items() if spot.athlete_id}
    return Move(day, ids=ids, **{part: spot.name for part, spot in named.items()})  # type: ignore[arg-type]


def in_order(reserve: ReserveMoves, today: date) -> list[Move]:
    """Such that neither IR nor the roster is over its size after any move."""
    to_ir, from_ir = list(reserve.to_ir), list(reserve.from_ir)
    moves = [move_of(today, drop=spot) for spot in reserve.drops if spot.slot == INJURED]
    drops = [spot for spot in reserve.drops if spot.slot != INJURED]
    while from_ir:
        swapped = to_ir.pop(0) if to_ir else None
        dropped = drops.pop(0) if drops and not swapped else None
        moves.append(move_of(today, to_ir=swapped, drop=dropped, from_ir=from_ir.pop(0)))
    return moves + [move_of(today, drop=spot) for spot in drops] + [move_of(today, to_ir=spot) for spot in to_ir]


def player_week(league: LeagueForecast, spot: Rostered, turns: np.ndarray, since: date) -> PlayerWeek:
    row, games, forecast = league.row(spot), league.table.games, league.forecast
    days = tuple(day for day in league.game_days(row, turns) if day >= since) if row >= 0 else ()
    return PlayerWeek(
        spot.name,
        spot.athlete_id or 0,
        team_code(forecast.projections.rows[row].team_id) if row >= 0 else "",
        tuple(position for position in POSITIONS if position in spot.positions),
        days,
        float(games.mean[row] @ games.value_weights),
        forecast.news.hurt.get(spot.athlete_id or 0),
        _absent_teammate(league, row, days[0]) if days else None,
    )


def _absent_teammate(league: LeagueForecast, row: int, day: date) -> str | None:
    forecast, ahead = league.forecast, rest_of_season(league.forecast)
    minutes, column = ahead.mean_lines[:, COLUMN["minutes"]], (day - ahead.today).days
    if ahead.stat_lines[row, column, COLUMN["minutes"]] < minutes[row] + _EXTRA_MINUTES:
        return None
    teams = forecast.projections.column("team_id")
    out = [league.row_of.get(who, row) for who, injury in forecast.news.hurt.items() if injury.status == Status.OUT]
    absent = [one for one in out if one != row and teams[one] == teams[row] and minutes[one] >= _REGULAR_MINUTES]
    return league.spot(max(absent, key=minutes.__getitem__)).name if absent else None
