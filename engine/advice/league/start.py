"""/start: the lineup that most raises the chance to win."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

import numpy as np

from engine.advice.league.reserve import fits_reserve, is_locked
from engine.advice.valuation.team_values import TeamValues
from engine.advice.valuation.win_chance import Totals
from engine.domain.injuries import Injury
from engine.domain.league_rules import INJURED, TAXI
from engine.domain.slots import fill_slots

# A player is sat, with room to start him, only for this much more chance to win.
LEAST_GAIN = 0.004
# In shares of an average start: enough to keep a player in his slot when nothing is gained by moving him.
_STAY = 1e-4


@dataclass(frozen=True)
class Starter:
    slot: str
    player: str | None = None
    athlete_id: int | None = None
    # Expected fantasy points, or category value, allowing for the chance that he sits.
    value: float = 0
    has_game: bool = False
    locked: bool = False
    injury: Injury | None = None


@dataclass(frozen=True)
class Start:
    team: str
    # The first day that the lineup is for.
    day: date
    lineup: list[Starter]
    # What to change. Where the current lineup is not known, everyone with a game is in one or the other.
    start: list[str]
    sit: list[str]
    lineup_known: bool
    # `Prospects.week` with the lineup as it stands, or else with the best players, and with this one.
    chance_before: float
    chance_after: float
    # Players with a game who are left out: for want of a slot, and because playing them would lower the chance.
    no_room_for: list[str]
    held_back: list[str]
    # The category that holding them back protects, if one does.
    protects: str | None
    healthy_on_ir: list[str]
    # Whether it is too late to change anything for `day`.
    locked: bool
    unmatched: list[str]


def best_start(values: TeamValues) -> Start:
    league, search = values.league, _Search(values)
    seats, roster, plays = search.best(), search.roster, search.use > 0
    chosen, usual, holder = search.chosen(seats), search.chosen(search.usual), {slot: player for player, slot in seats}
    known = any(spot.starting for spot in roster)
    current = np.array([spot.starting for spot in roster], dtype=bool) if known else usual
    held_back = plays & usual & ~chosen & ((plays & chosen).sum() < (plays & usual).sum())
    totals = search.totals(np.stack([current, chosen, usual]))
    chances, categories = values.result_in(search.period, totals), values.category_chances(search.period, totals)
    protected = int((categories[1] - categories[2]).argmax())

    def names(which: np.ndarray) -> list[str]:
        return [roster[at].name for at in np.flatnonzero(which)]

    news = league.forecast.news
    resting = [spot for spot in values.team.roster if spot.slot == INJURED and not any(fits_reserve(values, spot))]
    return Start(
        values.team.name,
        search.day,
        [search.starter(slot, holder.get(place)) for place, slot in enumerate(league.rules.slots)],
        names(chosen & ~current if known else chosen & plays),
        names(~chosen & (current if known else search.has_game)),
        known,
        float(chances[0]),
        float(chances[1]),
        no_room_for=names(plays & ~chosen & ~held_back & ~search.locked),
        held_back=names(held_back),
        protects=values.measures.categories[protected] if held_back.any() and league.rules.categories else None,
        healthy_on_ir=[spot.name for spot in resting if spot.athlete_id and news.injuries_at],
        locked=league.locked,
        unmatched=values.team.unmatched,
    )


# (player, slot) pairs.
Seats = list[tuple[int, int]]


class _Search:
    """A local search over one turn's lineups, each scored by the chance to win the period."""

    def __init__(self, values: TeamValues) -> None:
        league, table, slots = values.league, values.table, values.league.rules.slots
        self.values, self.roster = values, [spot for spot in values.team.roster if spot.slot not in (INJURED, TAXI)]
        self.rows, self._turn = league.rows(self.roster), slice(league.turn, league.turn + 1)
        self.period = int(table.period[self._turn].sum())
        self.day = max([league.forecast.today, *table.days[self._turn]])
        self.use, self.has_game = (
            table.use[self.rows, self._turn].sum(axis=1),
            table.scheduled[self.rows, self._turn].sum(axis=1) > 0,
        )
        self.value = self.use * table.value[self.rows, self._turn].sum(axis=1)
        self.locked = np.array([spot.slot is not None and is_locked(values, spot) for spot in self.roster], dtype=bool)

        shape = (len(self.roster), len(slots))
        self._there = np.array([[slot == spot.slot for slot in slots] for spot in self.roster], bool).reshape(shape)
        fits = np.array([league.rules.fits(spot.positions) for spot in self.roster], bool).reshape(shape)
        caps, used = league.rules.limits.games_per_slot, values.team.games_by_slot
        fits &= np.array([slot not in caps or used.get(slot, 0) < caps[slot] * slots.count(slot) for slot in slots])
        self._eligible = np.where(self.locked[:, None], self._there, fits | self._there)
        worth = values.worth(self.rows, self._turn) - values.game_price * table.played[self.rows, self._turn]
        self._worth = self.use * worth.sum(axis=1)
        # The best players, whatever the score.
        self.usual = self._seated(
            self._worth
            if values.game_price
            else self.use * (table.lines[self.rows, self._turn] @ values.even_weights).sum(axis=1)
        )

    def best(self) -> Seats:
        """From the best players, the best for this matchup, or nobody, sits one at a time while that helps."""
        if self.values.game_price:
            return self.usual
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
            playing = np.flatnonzero(self.chosen(best[1]) & (self.use > 0) & ~self.locked)
            without = [np.where(np.arange(len(worth)) == player, -1, best[0]) for player in playing]
            options = [(one, self._seated(one)) for one in without]
        return best[1]

    def chosen(self, seats: Seats) -> np.ndarray:
        chosen = np.zeros(len(self.roster), bool)
        chosen[[player for player, _ in seats]] = True
        return chosen

    def totals(self, lineups: np.ndarray) -> Totals:
        """[lineup]: for the period, from who starts in this turn [lineup, player]."""
        today = self.values.table.totals(self.rows, lineups[..., None].astype(np.float32), self._turn)
        return (today + self._other_turns)[:, self.period]

    def starter(self, slot: str, player: int | None) -> Starter:
        if player is None:
            return Starter(slot)
        spot, hurt = self.roster[player], self.values.league.forecast.news.hurt
        facts = (float(self.value[player]), bool(self.has_game[player]), bool(self.locked[player]))
        return Starter(slot, spot.name, spot.athlete_id, *facts, hurt.get(spot.athlete_id or 0))

    @cached_property
    def _other_turns(self) -> Totals:
        league, index, turns = self.values.league, self.values.index, self.values.table.turns(self.period)
        shares = league.shares[index][:, turns] * (np.arange(turns.start, turns.stop) != league.turn)
        later = self.values.table.totals(league.rosters[index], shares, turns)
        return (
            later
            + league.so_far[index]
            + league.from_free_agents(league.extra_games[index] * (turns.stop > league.turn + 1))
        )

    def _seated(self, worth: np.ndarray) -> Seats:
        """One with no game keeps his slot unless it is needed. One who is out, or worth less than nothing, sits."""
        scaled = worth / max(float(np.abs(worth).max(initial=0)), 1e-12)
        stays = _STAY * self._there * ((worth > 0) | ~self.has_game)[:, None]
        return fill_slots(scaled[:, None] + stays + 1e6 * self.locked[:, None], self._eligible)
