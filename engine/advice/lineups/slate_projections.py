"""Our projections for the players in a salary file."""

from dataclasses import dataclass, replace

import numpy as np

from engine.domain.contest import Contest, Listing
from engine.domain.injuries import Injury, Status
from engine.domain.matching import ExternalPlayer, match_players
from engine.domain.teams import team_spelt
from engine.forecast.current import Forecast
from engine.forecast.projection_table import ProjectionTable
from engine.forecast.what_if import project_day
from engine.models.player.distribution import DRAWS
from engine.simulation.games import draw_next_games


@dataclass(frozen=True)
class ProjectedListing:
    """`mean` allows for the chance that he sits."""

    athlete_id: int
    mean: float
    chance: float
    status: Status | None
    row: int


@dataclass(frozen=True)
class SlateProjections:
    contest: Contest
    projections: ProjectionTable
    by_person: dict[tuple[str, str], ProjectedListing]

    def draws(self, listing: Listing) -> np.ndarray:
        """[draw]: his simulated fantasy points, joint with everyone else's."""
        if (projected := self.by_person.get(listing.person)) is None:
            return np.zeros(DRAWS, np.float32)
        return draw_next_games(self.projections, [projected.row]).points(self.contest.rules.scoring)[:, 0]


def match_listings(forecast: Forecast, contest: Contest) -> dict[tuple[str, str], int]:
    """Athlete ids by `Listing.person`, for the players who could be matched."""
    people = list(dict.fromkeys(listing.person for listing in contest.listings))
    teams = {code: team_spelt(code) for code in {code for _, code in people}}
    externals = [ExternalPlayer(name, team.team_id if (team := teams[code]) else None) for name, code in people]
    matched = zip(people, match_players(forecast.players, externals), strict=True)
    return {person: player.athlete_id for person, player in matched if player}


def project_contest(forecast: Forecast, contest: Contest) -> SlateProjections:
    """Whoever the file rules out is taken out of his team's rotation too."""
    athletes, news = match_listings(forecast, contest), forecast.news
    hurt = dict(news.injuries)
    for listing in contest.listings:
        athlete_id = athletes.get(listing.person)
        if athlete_id and listing.status:
            known = hurt.get(athlete_id, Injury(Status.DAY_TO_DAY))
            # The news is fresher than the file, unless it has no official word.
            if listing.status == Status.OUT or known.status == Status.DAY_TO_DAY:
                hurt[athlete_id] = replace(known, status=listing.status)

    projections = project_day(forecast, contest.day, hurt)
    points, by_person = projections.means(contest.rules.scoring).tolist(), {}
    for person, athlete_id in athletes.items():
        if (row := projections.row_of.get(athlete_id)) is not None:
            chance, mean = projections.rows[row].play_probability, points[row]
            status = hurt[athlete_id].status if athlete_id in hurt else None
            by_person[person] = ProjectedListing(athlete_id, chance * mean, chance, status, row)
    return SlateProjections(contest, projections, by_person)
