"""/matchup: the rest of the week, simulated from the score so far."""

from dataclasses import dataclass

import numpy as np

from engine.advice.league.valuation import Valuation, item_measure
from engine.advice.league.week import banked_score
from engine.core.errors import InputError
from engine.domain.league import FantasyTeam, League
from engine.domain.league_calendar import Side
from engine.domain.league_rules import Category, Format
from engine.domain.scoring import Scoring
from engine.forecast.points import range_80
from engine.models.player.distribution import DRAWS
from engine.simulation.season import draw_player


@dataclass(frozen=True)
class SideForecast:
    team: str
    so_far: float
    mean: float
    p10: float
    p90: float
    games_left: int


@dataclass(frozen=True)
class CategoryForecast:
    name: str
    chance: float
    ours: float
    theirs: float


@dataclass(frozen=True)
class MatchupForecast:
    win_probability: float
    tie_probability: float
    # In a category league the sides' numbers are categories won.
    ours: SideForecast
    theirs: SideForecast
    categories: list[CategoryForecast]


def this_weeks_sides(league: League, team: FantasyTeam, opponent: FantasyTeam | None) -> tuple[Side, Side]:
    """Naming an opponent asks what would happen against that team."""
    sides = {side.team_key: side for matchup in league.period.matchups for side in matchup.sides}
    if opponent == team:
        raise InputError("Name an opponent other than your own team.")
    if opponent:
        return sides.get(team.key, Side(team.key)), sides.get(opponent.key, Side(opponent.key))
    if league.rules.format == Format.ROTO:
        raise InputError("A roto league has no matchups. Try /week, or name an opponent to compare your weeks.")
    if not league.period.matchups:
        raise InputError("I do not know this week's pairings. Name your opponent.")
    for pair in (matchup.sides for matchup in league.period.matchups):
        if len(pair) == 2 and sides.get(team.key) in pair:
            return (pair[0], pair[1]) if pair[0].team_key == team.key else (pair[1], pair[0])
    raise InputError(f"{team.name} has a bye this week.")


def forecast_matchup(values: Valuation, ours: Side, theirs: Side) -> MatchupForecast:
    """Both managers are taken to set their best lineups."""
    values.forecast.freshness.require_schedule()
    league = values.league
    teams = [league.team(side.team_key) or FantasyTeam(side.team_key, "Unknown team", ()) for side in (ours, theirs)]
    weeks = [_Simulation(values, team, side) for team, side in zip(teams, (ours, theirs), strict=True)]
    categories, finals = [], [week.points() for week in weeks]
    if values.rules.categories:
        finals = [np.zeros(DRAWS), np.zeros(DRAWS)]
        for category in values.rules.categories:
            own, other = (week.category(category) for week in weeks)
            lead = np.sign(own - other) * (-1 if category.fewer_wins else 1)
            finals = [finals[0] + (lead > 0), finals[1] + (lead < 0)]
            categories.append(
                CategoryForecast(category.name, float((lead.mean() + 1) / 2), float(own.mean()), float(other.mean()))
            )
    sides = [
        SideForecast(team.name, side.points, float(final.mean()), *range_80(final).tolist(), week.games_left)  # type: ignore[call-arg]
        for team, side, final, week in zip(teams, (ours, theirs), finals, weeks, strict=True)
    ]
    return MatchupForecast(
        float((finals[0] > finals[1]).mean()), float((finals[0] == finals[1]).mean()), sides[0], sides[1], categories
    )


def simulate_points(values: Valuation, team: FantasyTeam) -> np.ndarray:
    return _Simulation(values, team, Side(team.key)).points()


class _Simulation:
    """One team's remaining starts, as [game, draw]: which simulated stat line each uses, and its weight."""

    def __init__(self, values: Valuation, team: FantasyTeam, side: Side) -> None:
        self._values, self._side = values, side
        roster, ahead = values.active(team.roster), values.ahead
        if values.rules.one_game_a_week and any(spot.starting for spot in roster):
            roster = [spot for spot in roster if spot.starting]
            starts = np.ones((len(roster), 1), dtype=bool)
        else:
            starts = values.starts(roster, values.week)
        rows, week = np.array(values.rows(roster), dtype=int), np.array(values.week, dtype=int)
        counted = starts.any(axis=1, keepdims=True) if values.rules.one_game_a_week else starts
        players, days = np.nonzero((ahead.chance[rows][:, week] > 0) & counted)
        self._games = [(roster[player], rows[player], week[day]) for player, day in zip(players, days, strict=True)]
        self.games_left = len(self._games)

        self._draws = [
            draw_player(values.forecast, row, range(day, day + 1), values.forecast.now) for _, row, day in self._games
        ]

    def _scores(self, scoring: Scoring) -> np.ndarray:
        return np.array([game.scores([scoring])[0, :, 0] for game in self._draws]).reshape(-1, DRAWS)

    def points(self) -> np.ndarray:
        if (scoring := self._values.rules.scoring) is None:
            return np.zeros(DRAWS)
        scores = self._scores(scoring)
        if self._values.rules.format == Format.LOCK_IN:
            return self._side.points + self._gained_by_locking(scores)
        return self._side.points + (
            scores[self._picked()] if self._values.rules.format == Format.GAME_PICK else scores
        ).sum(axis=0)

    def _picked(self) -> list[int]:
        """In Game Pick, the best game ahead of each starter who has no score yet."""
        ranked = sorted(enumerate(self._games), key=lambda game: self._values.daily[game[1][1:]])
        return list({spot: number for number, (spot, _, _) in ranked if not spot.banked}.values())

    def category(self, category: Category) -> np.ndarray:
        sums = [
            self._side.totals.get(item, 0) + np.round(self._scores(item_measure(item)).sum(axis=0))
            for item in category.parts
        ]
        return sums[0] if len(sums) == 1 else sums[0] / sums[1].clip(min=1)

    def _gained_by_locking(self, scores: np.ndarray) -> np.ndarray:
        """Each starter keeps his score so far if that beats waiting, and otherwise locks the first that does."""
        values, gained = self._values, np.zeros(DRAWS)
        waiting = values.waiting_values(values.week)
        for spot, row in dict.fromkeys((spot, row) for spot, row, _ in self._games):
            banked, kept = banked_score(values, spot) or 0, np.zeros(DRAWS)
            for (owner, _, day), score in reversed(list(zip(self._games, scores, strict=True))):
                if owner == spot:
                    kept = np.where(score >= waiting[row, day - values.week.start + 1], score, kept)
            gained += (banked if banked >= waiting[row, 0] else kept) - (spot.banked or 0)
        return gained
