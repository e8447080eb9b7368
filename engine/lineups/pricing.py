"""Our projections for the players in a salary file."""

from dataclasses import dataclass, replace

import numpy as np

from engine.lineups.contest import Contest, Listing
from engine.matching import Outsider, match_players
from engine.news import Injury, Status
from engine.outlook import Outlook
from engine.projection.board import Board, independent
from engine.projection.projecting import project_slate
from engine.projection.rosters import coming_slate, with_newcomers
from engine.teams import team_spelt


@dataclass(frozen=True)
class Priced:
    """`mean` allows for the chance that he sits; `ceiling` is his 90th percentile, likewise."""

    athlete_id: int
    mean: float
    ceiling: float
    chance: float
    status: Status | None
    row: int


@dataclass(frozen=True)
class Prices:
    contest: Contest
    board: Board
    by_person: dict[tuple[str, str], Priced]

    def nights(self, listing: Listing) -> np.ndarray:
        """His simulated points, independent of everyone else's."""
        if (priced := self.by_person.get(listing.person)) is None:
            return np.zeros(1)
        points = self.contest.rules.scoring.points(self.board.all_draws[priced.row])
        return independent(points, priced.athlete_id, priced.chance)


def match_listings(outlook: Outlook, contest: Contest) -> dict[tuple[str, str], int]:
    people = list(dict.fromkeys(listing.person for listing in contest.listings))
    teams = {code: team_spelt(code) for code in {code for _, code in people}}
    outsiders = [Outsider(name, team.team_id if (team := teams[code]) else None) for name, code in people]
    matched = zip(people, match_players(outlook.players, outsiders), strict=True)
    return {person: player.athlete_id for person, player in matched if player}


def price_contest(outlook: Outlook, contest: Contest) -> Prices:
    """Whoever the file rules out is taken out of his team's rotation too."""
    athletes, news = match_listings(outlook, contest), outlook.news
    hurt = dict(news.injuries)
    for listing in contest.listings:
        athlete_id = athletes.get(listing.person)
        if athlete_id and listing.status and (listing.status == Status.OUT or athlete_id not in hurt):
            hurt[athlete_id] = (
                hurt[athlete_id]
                if athlete_id in hurt and hurt[athlete_id].status == Status.OUT
                else Injury(listing.status)
            )

    board = outlook.board
    games = outlook.coming[outlook.coming.day.dt.date == contest.day].assign(is_next=True)
    is_next = all(board.next_side[side.team_id].game_id == side.game_id for side in games.itertuples())
    if hurt != news.injuries or not is_next:
        games = board.games if is_next else games
        news, snapshot = replace(news, injuries=hurt), outlook.snapshot
        slate = coming_slate(snapshot, with_newcomers(snapshot.form, news), games, news)
        board = Board(project_slate(snapshot, news, slate), board.distribution)

    points, prices = board.points(contest.rules.scoring).to_numpy().tolist(), {}
    for person, athlete_id in athletes.items():
        if (row := board.row_of.get(athlete_id)) is not None:
            chance, (mean, _, high) = board.records[row].play_probability, points[row]
            status = hurt[athlete_id].status if athlete_id in hurt else None
            prices[person] = Priced(athlete_id, chance * mean, chance * high, chance, status, row)
    return Prices(contest, board, prices)
