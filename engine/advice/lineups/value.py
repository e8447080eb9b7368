"""Points per $1,000 of salary."""

from dataclasses import dataclass
from datetime import date

from engine.advice.lineups.slate_projections import match_listings
from engine.advice.picks import LIKELY_TO_PLAY
from engine.domain.contest import Contest
from engine.domain.injuries import Injury, Status
from engine.domain.scoring import find_scoring
from engine.domain.teams import team_code
from engine.forecast.current import Forecast


@dataclass(frozen=True)
class SalaryList:
    """What is kept of an upload: the players who could be picked, and nothing of anyone's entries."""

    site: str
    # None if the file has no dates and its games are not on the schedule.
    day: date | None
    salaries: dict[int, int]
    unmatched: list[str]
    # Whether the member chose to give it to the server.
    shared: bool = False

    @classmethod
    def of(cls, forecast: Forecast, contest: Contest) -> "SalaryList":
        athletes = match_listings(forecast, contest)
        listings = [listing for listing in contest.listings if not listing.slots & contest.rules.multipliers.keys()]
        salaries = {
            athletes[listing.person]: listing.salary
            for listing in listings
            if listing.person in athletes and not listing.postponed and listing.status != Status.OUT
        }
        unmatched = [listing.name for listing in listings if listing.person not in athletes]
        return cls(contest.rules.scoring.name, contest.day, salaries, unmatched)


def why_unshareable(contest: Contest, today: date) -> str | None:
    """What keeps a file from standing as a server's salaries, if anything. Its tip times must have been set."""
    if contest.day != today or contest.unscheduled != ():
        return "the file's games do not match today's schedule"
    return "Showdown salaries hold for one game only" if contest.rules.multipliers else None


@dataclass(frozen=True)
class Value:
    player: str
    team: str
    site: str
    salary: int
    mean: float
    per_thousand: float
    injury: Injury | None


def best_values(forecast: Forecast, salaries: SalaryList, count: int) -> list[Value]:
    """Among those likely to play, in games that have not begun."""
    projections = forecast.projections
    means = projections.points(find_scoring(salaries.site)).mean.tolist()
    ranked = []
    for athlete_id, salary in salaries.salaries.items():
        if (row := projections.row_of.get(athlete_id)) is not None:
            record = projections.rows[row]
            gone = record.tip <= forecast.now or (salaries.day == forecast.today and record.day.date() != salaries.day)
            if record.play_probability >= LIKELY_TO_PLAY and not gone:
                ranked.append((1000 * means[row] / salary, means[row], salary, athlete_id, record.team_id))
    return [
        Value(forecast.name_of(who), team_code(team), salaries.site, salary, mean, rate, forecast.news.hurt.get(who))
        for rate, mean, salary, who, team in sorted(ranked, reverse=True)[:count]
    ]
