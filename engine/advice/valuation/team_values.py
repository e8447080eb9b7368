"""What each stat is worth to one team in each period, by what it does to that team's chances."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.advice.valuation.league_forecast import LeagueForecast
from engine.advice.valuation.title_chance import Race
from engine.advice.valuation.win_chance import Totals, chance_of_most, normal_cdf, share_of_categories, standard_margins
from engine.domain.league import FantasyTeam
from engine.domain.league_rules import Format

# Advice maximises periods won, with the title as this many and a playoff period as this share of one.
TITLE_WINS, PLAYOFF_WINS = 5.0, 0.2
# The standard deviation of a week's margin, as a share of one team's total.
_MARGIN_STD = 0.2
# The part of a period's variance that is doubt about players' levels, and so lasts through the season.
_LASTING_VARIANCE = 0.15
# A week that is already won or lost is still played to this share of the usual, for tie-breaks and surprises.
_LEAST_WEIGHT = 0.02


@dataclass(frozen=True)
class Prospects:
    """Each is [...], for as many rosters or plans as were valued."""

    # The current period's chance to win; each-category, the share of categories; in roto, of all standings points.
    week: np.ndarray
    # The mean of the same over the periods after it.
    later: np.ndarray
    playoffs: np.ndarray
    title: np.ndarray
    # What advice maximises, in periods won.
    worth: np.ndarray


class TeamValues:
    """A *worth* is a change in `Prospects.worth`."""

    def __init__(self, league: LeagueForecast, team: FantasyTeam, punts: Collection[str] = ()) -> None:
        self.league, self.team, self.table, self.measures = league, team, league.table, league.measures
        self.index, self.race = league.index(team), Race.of(league.league)
        punted = np.isin(league.measures.categories, list(punts))
        # Punts that leave nothing to play for lapse.
        self.punted = punted & ~punted.all()
        self.rows = league.rosters[self.index, : len(team.roster)]
        self.totals = league.totals[self.index]
        self._rivals = np.arange(len(league.rosters)) != self.index

    def prospects(self, totals: Totals) -> Prospects:
        """From our totals [..., period]."""
        return self._prospects(self._results(totals))

    def result_in(self, period: int, totals: Totals) -> np.ndarray:
        """[...]: as `Prospects.week`, from our totals [...] in that period."""
        if self.league.rules.format != Format.ROTO:
            return self._result(totals, self._opponents[period], playoffs=not self.race.regular[period])
        others = self.totals.weighted((np.arange(len(self.league.periods)) != period).astype(float))
        return self._roto_result(totals + others)

    def category_chances(self, period: int, totals: Totals) -> np.ndarray:
        """[..., category]: of taking each in that period, from our totals [...] in it."""
        return normal_cdf(standard_margins(self.measures, totals, self._opponents[period]))

    def roster_totals(self, rows: np.ndarray, first_turn: int = 0) -> Totals:
        """[..., period] if we held `rows` [..., player] from this turn on, and until then the roster of today."""
        league, table = self.league, self.table
        changed = np.arange(len(table.spans)) >= first_turn
        shares = league.within_game_limits(self.team, rows, league.best_shares(rows) * changed)
        before = table.totals(league.rosters[self.index], league.shares[self.index] * ~changed)
        extra = league.from_free_agents(league.streamed_games[self.index] + league.refilled_games(rows))
        return table.totals(rows, shares) + before + league.so_far[self.index] + extra

    @cached_property
    def weights(self) -> np.ndarray:
        """[period, item]: the worth of one more of an item."""
        steps = 0.1 * np.abs(self.table.games.mean[:-1][self.table.games.drafted]).mean(axis=0).clip(min=1e-3)
        results = self._results(self.totals.plus(np.vstack([np.diag(steps), -np.diag(steps)])[:, None]))
        slopes = (results[: len(steps)] - results[len(steps) :]).T / (2 * steps)
        if self.league.rules.format != Format.ROTO:
            usual, nudge = results.mean(axis=0), 0.01
            worth = self._prospects(usual + nudge * np.eye(len(usual) + 1, len(usual))).worth
            slopes *= (worth[:-1, None] - worth[-1]) / nudge
            slopes[0] *= not self.on_bye
        return (slopes + _LEAST_WEIGHT * self.even_weights).astype(np.float32)

    @cached_property
    def even_weights(self) -> np.ndarray:
        """[item]: what `weights` would be in an even week with nothing else at stake."""
        games, rules = self.table.games, self.league.rules
        weights = games.category_weights @ ~self.punted
        starts = len(rules.slots) if rules.one_game_a_week else 2.7 * rules.roster_size
        week = starts * games.mean[:-1][games.drafted].mean(axis=0) @ games.value_weights
        return weights / (np.sqrt(2 * np.pi) * _MARGIN_STD * max(week, 1e-6))

    def worth(self, rows: np.ndarray, turns: slice = slice(None)) -> np.ndarray:
        """[..., turn]: of starting each of `rows` [...], if he can play."""
        return np.vecdot(self.table.lines[rows, turns], self.weights[self.table.period[turns]])

    @cached_property
    def game_price(self) -> float:
        """Under a cap on games, the worth of the last one that fits; a start is worth only what it beats that by."""
        table, rows, price = self.table, self.rows, 0.0
        for turns, allowed in self.league.games_left(self.team):
            if not turns.start:
                games = (self.league.best_shares(rows) * table.use[rows] * table.played[rows])[:, turns].ravel()
                worth = (self.worth(rows, turns) / table.played[rows, turns].clip(min=1e-6)).ravel()
                order = np.argsort(-worth)
                beyond = order[(games[order].cumsum() > allowed) & (games[order] > 0)]
                price = max(price, 0.999 * float(worth[beyond[0]]) if len(beyond) else 0)
        return price

    @cached_property
    def opponent(self) -> FantasyTeam | None:
        """In the current period. None on a bye, in roto, or where the pairings are not known."""
        pairs = ([side.team_key for side in matchup.sides] for matchup in self.league.periods[0].matchups)
        keys = [key for pair in pairs if self.team.key in pair for key in pair if key != self.team.key]
        return self.league.league.team(keys[0]) if keys else None

    @property
    def on_bye(self) -> bool:
        return self.team.key in self.league.sides and self.opponent is None

    def _results(self, totals: Totals) -> np.ndarray:
        """[..., period]. In roto each is the season's."""
        if self.league.rules.format == Format.ROTO:
            periods = len(self.league.periods)
            return np.repeat(self._roto_result(totals.weighted(np.ones(periods)))[..., None], periods, axis=-1)
        results = self._result(totals, self._opponents, playoffs=False)
        if self.league.rules.format == Format.EACH_CATEGORY:
            results = np.where(self.race.regular, results, self._result(totals, self._opponents, playoffs=True))
        if self.on_bye:
            results[..., 0] = not self.race.regular[0]
        return results

    def _result(self, ours: Totals, theirs: Totals, *, playoffs: bool) -> np.ndarray:
        by_category = self.league.rules.format == Format.EACH_CATEGORY and not playoffs
        return (share_of_categories if by_category else chance_of_most)(self.measures, ours, theirs, self.punted)

    def _prospects(self, results: np.ndarray) -> Prospects:
        week, later = results[..., 0], results[..., min(1, results.shape[-1] - 1) :].mean(axis=-1)
        if self.league.rules.format == Format.ROTO:
            return Prospects(week, later, np.zeros_like(week), np.zeros_like(week), results.sum(axis=-1))
        playoffs, title = self.race.chances(self.index, results, self._final_wins[self._rivals])
        wins = results @ np.where(self.race.regular, 1, PLAYOFF_WINS)
        return Prospects(week, later, playoffs, title, wins + TITLE_WINS * title)

    @cached_property
    def _final_wins(self) -> np.ndarray:
        """[team], with each taken to play an average team."""
        totals, teams = self.league.totals, len(self._rivals)
        field, no_punts = self._mixture(np.full((len(self.league.periods), teams), 1 / teams)), self.punted & False
        by_category = self.league.rules.format == Format.EACH_CATEGORY
        result = share_of_categories if by_category else chance_of_most
        return self.race.final_wins(result(self.measures, totals, field, no_punts))

    @cached_property
    def _opponents(self) -> Totals:
        """[period]: this period's opponent. Rosters change, so later ones are any rival, or any in the playoffs."""
        race, wins = self.race, self._final_wins
        others = np.array([np.delete(wins, team) for team in range(len(wins))])
        in_playoffs = (
            race.chance_of_place(wins, others, self.league.rules.playoff_teams) if race.regular[0] else race.alive
        )
        weights = np.where(race.regular[:, None], 1, in_playoffs + 1e-6) * (self._rivals | ~self._rivals.any())
        if self.opponent:
            weights[0] = np.arange(len(wins)) == self.league.index(self.opponent)
        return self._mixture(weights / weights.sum(axis=1, keepdims=True))

    def _mixture(self, weights: np.ndarray) -> Totals:
        """[period]: a team drawn with these chances [period, team]."""
        totals = self.league.totals
        mean, variance, with_minutes = (np.einsum("wt,twi->wi", weights, part) for part in vars(totals).values())
        variance[:, :-1] += np.einsum("wt,twi->wi", weights, self.measures.margins(totals.mean, mean) ** 2)
        return Totals(mean, variance, with_minutes)

    def _roto_result(self, rest: Totals) -> np.ndarray:
        """[...]: the share of rivals that we finish above, over the categories, from our games left [...]."""
        seasons = self._seasons(self.league.totals.weighted(np.ones(len(self.league.periods))), slice(None))
        ours = self._seasons(rest, self.index)[..., None]
        return share_of_categories(self.measures, ours, seasons[self._rivals], self.punted).mean(axis=-1)

    def _seasons(self, rest: Totals, team: int | slice) -> Totals:
        longer = 1 + _LASTING_VARIANCE * (len(self.league.periods) - 1)
        return Totals(rest.mean + self._season_so_far[team], longer * rest.variance, longer * rest.with_minutes)

    @cached_property
    def _season_so_far(self) -> np.ndarray:
        """[team, item]. An unseen team is level with the average."""
        known = np.array([self.measures.from_score(team.points_for, team.totals) for team in self.league.league.teams])
        return np.vstack([known, *[known.mean(axis=0)] * self.league.league.unseen_teams])
