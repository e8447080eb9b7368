"""A local search over one turn's lineups, each scored by the chance to win the period."""

from dataclasses import replace
from functools import cached_property
from math import ceil

import numpy as np

from engine.advice.league.reserve import is_locked
from engine.advice.valuation.team_values import TeamValues
from engine.advice.valuation.win_chance import Totals
from engine.core.clock import slate_day
from engine.domain.injuries import Status
from engine.domain.league import Rostered
from engine.domain.league_calendar import calendar_week
from engine.domain.league_rules import Format
from engine.domain.slots import fill_slots

# A player is sat, with room to start him, only for this much more chance to win.
LEAST_GAIN = 0.004
# In shares of an average start: enough to keep a player in his slot when nothing is gained by moving him.
_STAY = 1e-4
# The cost of a slot whose games are all used, so that a player moves to one with a tenth more of them left.
_SPENT = 10 * _STAY
# One who is ruled out is never started for less than this chance that the ruling is changed.
_LEAST_CHANCE = 0.2

# (player, slot) pairs.
Seats = list[tuple[int, int]]


class LineupSearch:
    """Arrays are [player] of `roster`: those who could start."""

    def __init__(self, values: TeamValues, turn: int) -> None:
        league, table = values.league, values.table
        self.values, self.turn, self.roster = values, slice(turn, turn + 1), _active_roster(values)
        self.rows, self.period = league.rows(self.roster), int(table.period[self.turn].sum())
        self.day = max([league.forecast.today, *table.days[self.turn]])
        injuries = [league.forecast.news.hurt.get(spot.athlete_id or 0) for spot in self.roster]
        self._out = np.array([injury is not None and injury.status == Status.OUT for injury in injuries], bool)
        use = table.use[self.rows, self.turn].sum(axis=1)
        self.use = np.where(self._out & (use < _LEAST_CHANCE), 0, use)
        self.has_game = table.scheduled[self.rows, self.turn].sum(axis=1) > 0
        self.value = self.use * table.value[self.rows, self.turn].sum(axis=1)
        self.locked = np.array([turn == league.turn and self._is_held(spot) for spot in self.roster], bool)

        slots = league.rules.slots
        shape = (len(self.roster), len(slots))
        self._there = np.array([[slot == spot.slot for slot in slots] for spot in self.roster], bool).reshape(shape)
        fits = np.array([league.rules.fits(spot.positions) for spot in self.roster], bool).reshape(shape)
        counts = self._slots_with_games_left() | ~self.has_game[:, None]
        self._eligible = np.where(self.locked[:, None], self._there, (fits | self._there) & counts)
        worth = values.worth(self.rows, self.turn) - values.game_price * table.played[self.rows, self.turn]
        self._worth = self.use * worth.sum(axis=1)
        # The best players, whatever the score and the caps on games in all.
        self.usual = self._seated(self.use * (table.lines[self.rows, self.turn] @ values.even_weights).sum(axis=1))

    def best(self) -> Seats:
        """From the best players, the best for this matchup, or nobody, sits one at a time while that helps."""
        if self.values.game_price:
            return self._within_cap()
        # Whom to sit is left to the search, which sees the whole chance rather than its slope.
        worth = np.maximum(self._worth, 1e-3 * np.abs(self._worth).max(initial=0) * (self.use > 0))
        options = [(worth, self.usual), *((one, self._seated(one)) for one in (worth, self._worth, -self.use))]
        best, best_score = options[0], -np.inf
        while options:
            lineups = np.stack([self.chosen(seats) for _, seats in options])
            scores = self.values.result_in(self.period, self.totals(lineups))
            scores += LEAST_GAIN * (lineups @ self.value) / max(float(self.value.max(initial=0)), 1e-6)
            if scores.max() <= best_score + 1e-9:
                break
            best, best_score = options[int(scores.argmax())], scores.max()
            without = [np.where(np.arange(len(worth)) == player, -1, best[0]) for player in self._playing(best[1])]
            options = [(one, self._seated(one)) for one in without]
        return best[1]

    def chosen(self, seats: Seats) -> np.ndarray:
        chosen = np.zeros(len(self.roster), bool)
        chosen[[player for player, _ in seats]] = True
        return chosen

    def totals(self, lineups: np.ndarray) -> Totals:
        """[lineup]: for the period, from who starts in this turn [lineup, player]."""
        today = self.values.table.totals(self.rows, lineups[..., None].astype(np.float32), self.turn)
        return (today + self._other_turns)[:, self.period]

    @cached_property
    def _other_turns(self) -> Totals:
        league, index, turns = self.values.league, self.values.index, self.values.table.turns(self.period)
        shares = league.shares[index][:, turns] * (np.arange(turns.start, turns.stop) != self.turn.start)
        later = self.values.table.totals(league.rosters[index], shares, turns)
        streamed = league.from_free_agents(league.extra_games[index] * (turns.stop > self.turn.stop))
        return later + league.so_far[index] + streamed

    def _is_held(self, spot: Rostered) -> bool:
        picked = self.values.league.rules.format == Format.GAME_PICK and spot.starting and bool(spot.banked)
        return spot.slot is not None and (picked or is_locked(self.values, spot))

    def _slots_with_games_left(self) -> np.ndarray:
        """[slot]. Slots of one name share their caps."""
        rules, used = self.values.league.rules, self.values.team.games_by_slot
        slots, caps = rules.slots, rules.limits.games_per_slot
        left = {slot: cap * slots.count(slot) - used.get(slot, 0) for slot, cap in caps.items()}
        return np.array([slot not in left or slots[:at].count(slot) < left[slot] for at, slot in enumerate(slots)])

    @cached_property
    def _share_of_games_used(self) -> np.ndarray:
        """[slot]: 0 where it has no cap. Slots that run out early leave days on which nobody fits the rest."""
        rules, used = self.values.league.rules, self.values.team.games_by_slot
        caps = {slot: cap * rules.slots.count(slot) for slot, cap in rules.limits.games_per_slot.items()}
        return np.array([used.get(slot, 0) / caps[slot] if caps.get(slot) else 0 for slot in rules.slots])

    def _within_cap(self) -> Seats:
        """Those whose games are worth a place under the cap, and no more of them than it allows."""
        caps, every_turn = self.values.league.games_left(self.values.team), range(self.turn.stop)
        left = ceil(min(allowed for turns, allowed in caps if self.turn.start in every_turn[turns]))
        playing = self._playing(self._seated(self._worth))
        kept = playing[np.argsort(-self._worth[playing])][:left]
        return self._seated(np.where(np.isin(np.arange(len(self.roster)), kept), self._worth, -self.use))

    def _playing(self, seats: Seats) -> np.ndarray:
        return np.flatnonzero(self.chosen(seats) & (self.use > 0) & ~self.locked)

    def _seated(self, worth: np.ndarray) -> Seats:
        """One with no game keeps his slot unless it is needed. One who is out, or worth less than nothing, sits."""
        scaled = worth / max(float(np.abs(worth).max(initial=0)), 1e-12)
        stays = _STAY * self._there * ((worth > 0) | ~(self.has_game | self._out))[:, None]
        spent = _SPENT * self._share_of_games_used * (scaled > _SPENT)[:, None]
        return fill_slots(scaled[:, None] + stays - spent + 1e6 * self.locked[:, None], self._eligible)


def _active_roster(values: TeamValues) -> list[Rostered]:
    """A paste from before this turn says who is on the roster, but no longer who starts."""
    league, pasted_at, today = values.league, values.team.pasted_at, values.league.forecast.today
    since = calendar_week(today)[0] if league.rules.lock.weekly or league.rules.one_game_a_week else today
    stale = pasted_at is not None and slate_day(pasted_at) < since
    return [replace(spot, slot=None) if stale else spot for spot in values.team.roster if spot.takes_a_spot]
