"""The main reasons for a projection, in plain words."""

from dataclasses import dataclass

import numpy as np

from engine.domain.teams import team_code
from engine.forecast.current import Forecast
from engine.forecast.projection_table import ProjectionRow

# A cause is mentioned if it is at least this share of the projection.
NOTICEABLE = 0.015
MINUTES_SHIFT = 2.5
MOST_REASONS = 3
RECENT_GAMES = 10


@dataclass(frozen=True)
class Reason:
    text: str
    # What it adds to the projection, where the model can measure that.
    points: float | None = None


def absentees(forecast: Forecast, row: ProjectionRow) -> str:
    """The regulars missing from his team, the most important first."""
    side = (row.game_id, row.team_id)
    missed = [mate for mate in forecast.projections.rows if mate.missed and (mate.game_id, mate.team_id) == side]
    missed = sorted((mate for mate in missed if mate.athlete_id != row.athlete_id), key=lambda mate: -mate.importance)[
        :2
    ]
    if not missed:
        return ""
    state = "out" if all(mate.availability == 0 for mate in missed) else "likely out"
    return f"{' and '.join(forecast.name_of(mate.athlete_id) for mate in missed)} {state}"


def causes(forecast: Forecast, row: ProjectionRow, mean: float) -> list[Reason]:
    """What is out of the ordinary about this game, largest first."""
    opponent = team_code(row.opponent_id)
    wording = {
        absentees(forecast, row): row.due_to_absences,
        f"{'Good' if row.due_to_opponent > 0 else 'Tough'} matchup with {opponent}": row.due_to_opponent,
        "Second night of a back-to-back" if row.rest == 1 else "A crowded week": row.due_to_rest,
        "At home" if row.home == 1 else "On the road": row.due_to_venue,
    }
    ranked = sorted(wording.items(), key=lambda pair: -abs(pair[1]))
    return [Reason(text, mean * share) for text, share in ranked if text and abs(share) >= NOTICEABLE]


def role_change(row: ProjectionRow, recent_minutes: np.ndarray) -> Reason | None:
    if row.new_team:
        return Reason("First game with this team")
    if row.games_missed >= 3:
        return Reason(f"Has missed his team's last {row.games_missed:.0f} games")
    if len(recent_minutes) and abs(row.minutes - recent_minutes.mean()) >= MINUTES_SHIFT:
        change = "up" if row.minutes > recent_minutes.mean() else "down"
        return Reason(f"About {row.minutes:.0f} minutes, {change} from {recent_minutes.mean():.0f} lately")
    return None


def main_reasons(
    forecast: Forecast, row: ProjectionRow, mean: float, points: np.ndarray, minutes: np.ndarray
) -> list[Reason]:
    """`points` and `minutes` are [game], from his game log, oldest first."""
    if not len(points):
        return [Reason("No recent NBA games, so this is a typical newcomer's line"), *causes(forecast, row, mean)[:2]]
    points, minutes = points[-RECENT_GAMES:], minutes[-RECENT_GAMES:]
    form = Reason(f"Averaged {points.mean():.1f} in {minutes.mean():.0f} minutes over his last {len(points)}")
    found, role = causes(forecast, row, mean), role_change(row, minutes)
    reasons = [form, *found[:1], *([role] if role else []), *found[1:]][:MOST_REASONS]
    return reasons if len(reasons) > 1 else [form, Reason("Nothing unusual in his role, the matchup or the schedule")]
