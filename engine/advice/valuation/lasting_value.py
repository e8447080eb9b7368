"""What holding a player is worth beyond this period, over what a free agent would give in his roster spot."""

from functools import cached_property

import numpy as np

from engine.advice.valuation.keeper_value import keeper_values, kept_worth
from engine.advice.valuation.league_forecast import REPLACEMENTS
from engine.advice.valuation.slot_shares import best_lineups
from engine.advice.valuation.team_values import TeamValues

# The room that a roster has for a player is judged over this many turns.
SAMPLE_TURNS = 21
# Better free agents turn up: the replacement level rises by this share in all, and by this share of what is left of
# that in each period.
RISE, RISE_RATE = 0.1, 0.2
# The share of a player's missed games in which IR frees his spot, unless he has an IR slot to himself.
SHARED_RESERVE = 0.5
# What streaming adds to the first spots given over to it, as a multiple of holding a free agent, at this many adds.
STREAMING, STREAMING_ADDS = np.array([0.7, 0.3, 0.05]), 4
# We may be wrong about a player or a use for his spot, so the choice between the two is softened by this share.
SOFTNESS = 0.15
# A good player who is dropped goes to a rival, and could have been traded or kept until there was news of him. That
# costs this share of what his games are worth beyond this multiple of a free agent's, whatever our own needs.
DROP_COST, GOOD_PLAYER = 0.5, 1.1


class LastingValue:
    """For a roster and some newcomers, from one period on. *People* are the roster's rows and then the newcomers'."""

    def __init__(
        self, values: TeamValues, roster: np.ndarray, newcomers: np.ndarray, on_reserve: np.ndarray, first_period: int
    ) -> None:
        """`on_reserve` [person] is who has an IR slot, or could go straight into one."""
        self._values, self._size, self._first = values, len(roster), first_period
        self._people = np.concatenate([roster, newcomers, values.league.free_agents[: 2 * REPLACEMENTS]])
        self._on_reserve = np.append(on_reserve, np.zeros(len(self._people) - len(on_reserve), bool))
        self._count = len(roster) + len(newcomers)
        self._kept = keeper_values(values)[self._people]

    def of_swaps(self, holders: np.ndarray, spots: np.ndarray) -> np.ndarray:
        """[spot, person]: the change in worth if he took that spot. `holders` [roster spot] is the person in each."""
        rosters = np.tile(holders, (len(spots), self._count, 1))
        rosters[np.arange(len(spots)), :, spots] = np.arange(self._count)
        return self.of_rosters(rosters) - self.of_rosters(holders)

    def of_rosters(self, holders: np.ndarray) -> np.ndarray:
        """[...] for `holders` [..., roster spot]. The worst spots are worth the more of holding and of streaming."""
        league, scale = self._values.league, max(float(self._replacement.sum()), 1e-9)
        ranked = np.sort(self.surplus[np.arange(self._size), holders], axis=-1)
        if league.streamed_games.any():
            floors = (STREAMING * min(1.5, league.adds_a_week / STREAMING_ADDS))[: self._size] * scale
            soft = SOFTNESS * scale
            ranked[..., : len(floors)] = soft * np.logaddexp(ranked[..., : len(floors)] / soft, floors / soft)
        kept = kept_worth(league.rules, self._kept[holders])
        return ranked.sum(axis=-1) + kept + self._drop_cost[holders].sum(axis=-1)

    @cached_property
    def surplus(self) -> np.ndarray:
        """[roster spot, person]: over a free agent in that spot, until it would be best to drop him."""
        league = self._values.league
        cover = np.where(self._on_reserve, 1, SHARED_RESERVE * bool(league.rules.reserve))[:, None]
        rise = 1 + RISE * (1 - (1 - RISE_RATE) ** np.arange(len(self._replacement)))
        cost = self._replacement * rise * (1 - cover * league.missing[self._people, self._first :])
        return (self._gains - cost).cumsum(axis=-1, dtype=float).max(axis=-1, initial=0)

    @cached_property
    def _drop_cost(self) -> np.ndarray:
        """[person]: zero for a newcomer."""
        table, weights, rows = self._values.table, self._values.even_weights, self._people[: self._size]
        turns = slice(table.turns(self._first).start, None)
        beyond = (table.games.mean[rows] - GOOD_PLAYER * self._values.league.free_agent_game.mean) @ weights
        cost = DROP_COST * beyond.clip(min=0) * (table.use[rows, turns] * table.played[rows, turns]).sum(axis=1)
        return np.append(cost, np.zeros(len(self._people) - self._size))

    @cached_property
    def _replacement(self) -> np.ndarray:
        """[period]: what a good free agent adds."""
        gains = self._gains[:, self._count :].mean(axis=0)
        return gains[np.argsort(-gains.sum(axis=1))[:REPLACEMENTS]].sum(axis=0) / REPLACEMENTS

    @cached_property
    def _gains(self) -> np.ndarray:
        """[roster spot, person, period]: what he adds to the rest of the roster."""
        league, table, people = self._values.league, self._values.table, self._people
        turns = slice(table.turns(self._first).start, None)
        worth, use = self._values.worth(people, turns).clip(min=0), table.use[people, turns]
        sample, others = worth[:, :SAMPLE_TURNS], ~np.eye(self._size, dtype=bool)[..., None]
        lineups = best_lineups(
            league.rules.slots,
            sample[: self._size] * others,
            use[: self._size, :SAMPLE_TURNS],
            league.positions[people[: self._size], None],
        )
        fit = (lineups.gains(sample, league.positions[people]).sum(axis=-1) + 1e-9) / (sample.sum(axis=-1) + 1e-9)
        return fit[..., None] * ((worth * use) @ table.in_period[turns, self._first :])
