"""A draft as it stands: who holds whom, and what each player gives in an average week."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property, lru_cache

import numpy as np

from engine.advice.draft.answers import Draftee
from engine.advice.draft.market import auction_prices, market_places, ranks
from engine.advice.league.preferences import NO_PREFERENCES, Preferences
from engine.advice.valuation.keeper_value import keeper_values
from engine.advice.valuation.league_forecast import LeagueForecast
from engine.advice.valuation.player_table import NOBODY, PlayerTable
from engine.advice.valuation.team_values import TeamValues
from engine.advice.valuation.win_chance import Totals
from engine.core.clock import season_of
from engine.core.errors import InputError
from engine.domain.draft import Draft
from engine.domain.league import FantasyTeam, League
from engine.domain.league_rules import POSITIONS, Keeping
from engine.domain.scoring import DRAFTKINGS
from engine.forecast.current import Forecast
from engine.forecast.rest_of_season import rest_of_season

# A playoff week counts this many regular ones.
PLAYOFF_WEIGHT = 1.5
# The share of a player's missed games in which a free agent stands in, with an IR slot and without.
REFILLED_WITH_RESERVE, REFILLED_WITHOUT = 0.5, 0.3
# We pick those whom we overrate, so this share of our lead over a player's ADP is taken to be error.
WINNERS_CURSE = 0.35
# The best undrafted players, whose mean is the replacement level.
FREE_AGENTS = 20
# A better week also raises the chance of the title, so it is worth this many periods won.
WORTH_OF_A_WEEK = 1.7


class Board:
    """Rows are those of `PlayerTable`. `adp` is by athlete id, and by default the forecast's."""

    def __init__(
        self,
        forecast: Forecast,
        league: League,
        preferences: Preferences = NO_PREFERENCES,
        adp: Mapping[int, float] | None = None,
    ) -> None:
        forecast.freshness.require_schedule()
        self.forecast, self.rules, self.preferences = forecast, league.rules, preferences
        self.draft = league.draft or Draft()
        self.league = LeagueForecast(forecast, league, preferences.back_on)
        self.table, self.measures = self.league.table, self.league.measures
        if not self.table.spans:
            raise InputError("This league has no games left, so there is nothing to draft for.")
        keys = list(self.draft.order or [team.key for team in league.teams])
        unnamed = 0 if self.draft.order else league.unseen_teams
        self.keys = keys + [f"unseen {number}" for number in range(unnamed)]
        self.rounds = self.draft.rounds or self.rules.roster_size
        self.ids = np.append(forecast.projections.column("athlete_id"), 0)
        # A player may have several rows, of which one stands for him.
        self.signed = np.isin(np.arange(len(self.ids)), list(self.league.row_of.values()))
        # How many players the league's rosters hold.
        self.size = min(len(self.keys) * self.rules.roster_size, int(self.signed.sum()) - 1)
        known = _usual_adp(forecast, league) if adp is None else adp
        self.adp = np.where(self.signed, [known.get(who, np.nan) for who in self.ids.tolist()], np.nan)
        punted = np.isin(self.measures.categories, preferences.punts)
        self.punted = punted & ~punted.all()

    @cached_property
    def held(self) -> dict[str, list[int]]:
        """By team's key, rows. Of its roster, only players who carry over count; the rest are last season's."""
        carried = {Keeping.DYNASTY: np.inf, Keeping.KEEPER: self.rules.keepers}.get(self.rules.keeping, 0)
        picked = {pick.athlete_id for pick in self.draft.picks}
        held: dict[str, list[int]] = {key: [] for key in self.keys}
        for team in self.league.league.teams:
            if len(team.roster) <= carried and team.key in held:
                held[team.key] = [self.league.row(spot) for spot in team.roster if spot.athlete_id not in picked]
        for pick in self.draft.picks:
            held.setdefault(pick.team_key, []).append(self.league.row_of.get(pick.athlete_id or 0, NOBODY))
        return held

    @cached_property
    def free(self) -> np.ndarray:
        """Rows, in the order that they usually go."""
        free = self.signed.copy()
        free[[row for rows in self.held.values() for row in rows]] = False
        return np.flatnonzero(free)[np.argsort(self.places[free], kind="stable")]

    def nearest(self, count: int) -> np.ndarray:
        """[free player]: whether he is among the first `count`, by the usual order or by our rank."""
        return (np.arange(len(self.free)) < count) | (ranks(self.value[self.free]) <= count)

    @cached_property
    def open_picks(self) -> list[tuple[int, str]]:
        """The overall number and the team of each pick to come."""
        if not self.draft.order:
            raise InputError("The draft order is not set yet.")
        made = {pick.number for pick in self.draft.picks}
        numbers = [number for number in range(1, len(self.keys) * self.rounds + 1) if number not in made]
        return [(number, self.draft.team_at(number)) for number in numbers[: len(self.free)]]

    @cached_property
    def week(self) -> Totals:
        """[row]: an average week of his roster spot, with a free agent in it for some of the games that he misses."""
        table, weights = self.table, self._period_weights
        own = _by_period(table).weighted(weights)
        own = replace(own, mean=own.mean * self._trust[:, None])
        games, scheduled = (part @ table.in_period @ weights for part in (table.use * table.played, table.scheduled))
        spare = self._first_undrafted(own.mean @ table.games.value_weights)
        stand_in = own.mean[spare].sum(axis=0) / max(scheduled[spare].sum(), 1e-6)
        refilled = REFILLED_WITH_RESERVE if self.rules.reserve else REFILLED_WITHOUT
        return own.plus(np.outer(refilled * (scheduled - games).clip(min=0), stand_in))

    @cached_property
    def free_agents(self) -> np.ndarray:
        """The rows that set the replacement level."""
        return self._first_undrafted(self.week.mean @ self.table.games.value_weights)

    @cached_property
    def free_agent(self) -> Totals:
        """A week of one."""
        return self.week[self.free_agents].weighted(np.full(len(self.free_agents), 1 / len(self.free_agents)))

    @cached_property
    def value(self) -> np.ndarray:
        """[row]: over replacement, a week, less the member's punts and with later seasons where players are kept."""
        weights = self.table.games.category_weights @ ~self.punted
        value = (self.week.mean - self.free_agent.mean) @ weights
        if self.rules.keeping != Keeping.REDRAFT:
            value = value + self.later_seasons * np.abs(weights).sum() / np.abs(self._values.even_weights).sum()
        return np.where(self.signed, value, value.min() - 1)

    @cached_property
    def later_seasons(self) -> np.ndarray:
        """[row]: `keeper_values`, as a change in the chance to win each week of this season."""
        if self.rules.keeping == Keeping.REDRAFT:
            return np.zeros(len(self.ids))
        return keeper_values(self._values) / (WORTH_OF_A_WEEK * len(self.league.league.periods))

    @cached_property
    def rank(self) -> np.ndarray:
        return ranks(self.value)

    @cached_property
    def places(self) -> np.ndarray:
        """[row]: see `market_places`. Rivals do not share the member's punts."""
        usual = ranks(np.where(self.signed, self.week.mean @ self.table.games.value_weights, -np.inf))
        return market_places(self.adp, self.rank if self.rules.keeping == Keeping.DYNASTY else usual)

    @cached_property
    def dollars(self) -> np.ndarray:
        """[row]: his worth in an auction that has not begun."""
        return auction_prices(self.value, self.size, len(self.keys) * self.draft.budget)

    def draftee(self, row: int) -> Draftee:
        table, player = self.table, self.forecast.players.by_id[self.ids[row]]
        games = table.games
        usual = games.mean[:-1][games.drafted].mean(axis=0) * (self.rules.scoring is None)
        return Draftee(
            player.athlete_id,
            player.name,
            player.team_id,
            tuple(name for bit, name in enumerate(POSITIONS) if self.league.positions[row] >> bit & 1),
            round(float(self.adp[row]), 1) if np.isfinite(self.adp[row]) else None,
            int(self.rank[row]),
            float(rest_of_season(self.forecast).chance[row, table.spans[0].start : table.spans[-1].stop].sum()),
            float((games.mean[row] - usual) @ games.value_weights),
        )

    @cached_property
    def _values(self) -> TeamValues:
        team = FantasyTeam("", "", ())
        league = replace(self.league.league, teams=(team,), unseen_teams=len(self.keys) - 1)
        return TeamValues(LeagueForecast(self.forecast, league), team, self.preferences.punts)

    @cached_property
    def _period_weights(self) -> np.ndarray:
        """[period]: they turn totals by period into an average week's."""
        periods = self.league.periods
        weights = np.array([PLAYOFF_WEIGHT if period.playoff_round else 1 for period in periods])
        return (weights / weights.sum()).astype(np.float32)

    @cached_property
    def _trust(self) -> np.ndarray:
        """[row]: the share of our forecast that is left after the winner's curse.

        The gap is measured in plain fantasy points, since a fit with this league's scoring is no error.
        """
        ahead, listed = rest_of_season(self.forecast), np.isfinite(self.adp)
        ours = np.append(DRAFTKINGS.weighted(ahead.mean_lines) * np.sqrt(ahead.chance.sum(axis=1)), 0) * self.signed
        place = np.where(listed, self.adp, np.maximum(ranks(ours), listed.sum()))
        theirs = np.interp(place, 1 + np.arange(len(ours)), np.sort(ours)[::-1])
        return 1 - WINNERS_CURSE * (1 - theirs / ours.clip(min=1e-6)).clip(0, 1)

    def _first_undrafted(self, values: np.ndarray) -> np.ndarray:
        rows = np.flatnonzero(self.signed)
        return rows[np.argsort(-values[rows])][self.size : self.size + FREE_AGENTS]


@lru_cache(maxsize=2)
def _by_period(table: PlayerTable) -> Totals:
    """[row, period], if he always starts. A draft asks for the same table's at every pick."""
    return table.totals(np.arange(len(table.use))[:, None], np.ones((1, 1, 1), np.float32))


def _usual_adp(forecast: Forecast, league: League) -> dict[int, float]:
    table = forecast.snapshot.adp
    table = table[table.season == season_of(league.periods[-1].last_day)]
    return dict(zip(table.athlete_id.tolist(), table.adp.tolist(), strict=True))
