"""The main reasons for a projection, in plain words."""

from dataclasses import dataclass

from engine.domain.scoring import COLUMN, Scoring, score_text
from engine.domain.teams import team_code
from engine.features.next_game import UNDRAFTED
from engine.forecast.current import Forecast
from engine.forecast.projection_table import ProjectionRow

# A cause is mentioned if it is at least this share of the projection.
NOTICEABLE = 0.015
# A reason must explain this share of a move. Without a move to explain, it must be LARGE, as a share of the projection.
MOST, LARGE = 0.5, 0.05
MINUTES_SHIFT = 2
MOST_REASONS = 3
RECENT_GAMES = 10


@dataclass(frozen=True)
class Reason:
    text: str
    # What it adds to the projection, where the model can measure that.
    points: float | None = None


NOTHING_UNUSUAL = Reason("Nothing unusual in his role, the matchup or the schedule")
NO_ONE_CAUSE = Reason("No one cause explains the difference")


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


def explain(found: list[Reason], move: float, *others: Reason | None) -> list[Reason]:
    """What accounts for most of `move`, in points: the largest of `found`, its two largest, or the first of `others`.

    The causes in `found` come first because they are also why his minutes change. Empty if nothing does.
    """
    helping = [cause for cause in found if (cause.points or 0) * move > 0]
    options = (helping[:1], helping[:2], *([other] for other in others if other))
    return next((one for one in options if sum(cause.points or 0 for cause in one) * move > MOST * move**2), [])


def minutes_change(row: ProjectionRow, mean: float, usual: float) -> Reason | None:
    """His minutes against `usual`, valued at his projected points a minute."""
    shift = row.minutes - usual
    if abs(shift) < MINUTES_SHIFT or not row.minutes:
        return None
    text = f"{row.minutes:.0f} minutes, {'up' if shift > 0 else 'down'} from {usual:.0f}"
    return Reason(text, shift * mean / row.minutes)


def main_reasons(forecast: Forecast, row: ProjectionRow, mean: float, scoring: Scoring) -> list[Reason]:
    """His recent average, then what explains the projection's distance from it."""
    found, games = causes(forecast, row, mean), forecast.snapshot.appearances(row.athlete_id)
    large = [cause for cause in found if abs(cause.points or 0) >= LARGE * abs(mean)]
    if not games.days:
        return [_without_recent_games(row), *large][:MOST_REASONS]
    points, minutes = scoring.points(games.stat_lines), games.stat_lines[:, COLUMN["minutes"]]
    recent, recent_minutes = points[-RECENT_GAMES:], float(minutes[-RECENT_GAMES:].mean())
    averaged = score_text(recent.mean(), scoring.baseline)
    form = Reason(f"Averaged {averaged} in {recent_minutes:.0f} minutes over his last {len(recent)}")
    move, season = float(mean - recent.mean()), float(points[games.seasons == games.seasons[-1]].mean())
    moved = abs(move) >= LARGE * abs(mean)
    longer_run = Reason(
        f"Nearer his season's average of {score_text(season, scoring.baseline)}", season - float(recent.mean())
    )
    why = explain(found, move, minutes_change(row, mean, recent_minutes), longer_run) if moved else []
    # Only the causes' points are measured by the model.
    why = [reason if reason in found else Reason(reason.text) for reason in why]
    reasons = list(dict.fromkeys([*why, *_news_of_him(row), *large]))
    return [form, *(reasons or [NO_ONE_CAUSE if moved else NOTHING_UNUSUAL])][:MOST_REASONS]


def _without_recent_games(row: ProjectionRow) -> Reason:
    if row.years_away > 0:
        years = round(row.years_away)
        away = f"{years} years" if years > 1 else "a year"
        return Reason(f"Last played about {away} ago, so this rests on his old role and on others' comebacks")
    like = f"a No. {row.draft_pick:.0f} pick" if row.draft_pick < UNDRAFTED else "a newcomer"
    return Reason(f"No NBA games on record, so this is a typical line for {like}")


def _news_of_him(row: ProjectionRow) -> list[Reason]:
    if row.new_team:
        return [Reason("First game with this team")]
    return [Reason(f"Has missed his team's last {row.games_missed:.0f} games")] if row.games_missed >= 3 else []
