"""What a set of adds does to a team's period and to the periods after it."""

from functools import cached_property

import numpy as np

from engine.advice.league.add_planner import Add, AddChoices
from engine.advice.league.add_window import AddWindow
from engine.advice.valuation.slot_shares import best_lineups
from engine.advice.valuation.win_chance import Totals

# A category is named as a reason if the chance of taking it rises by this much.
_LEAST_SWING = 0.01


class AddOutcome:
    """People and turns are as in `AddChoices`. A *plan* axis is the roster without the adds, then with them."""

    def __init__(self, window: AddWindow, people: np.ndarray, choices: AddChoices, adds: list[Add]) -> None:
        """`people` [person] are table rows."""
        self._window, self._values, self._people, self._choices = window, window.values, people, choices
        self._adds, self._size = adds, len(choices.allowed)
        # [spot, turn]
        self._holders = np.tile(np.arange(self._size)[:, None], len(window.days))
        for add in adds:
            self._holders[add.spot, add.turn :] = add.person

    @property
    def chances(self) -> list[float]:
        """[plan]"""
        return self._values.result_in(self._window.period, self._totals).tolist()

    @property
    def changes(self) -> dict[str, float]:
        measures = self._values.measures
        before, after = measures.scores(self._totals.mean)
        return dict(zip(measures.categories, (after - before).tolist(), strict=True))

    @property
    def swings(self) -> dict[str, tuple[float, float]]:
        values = self._values
        before, after = values.category_chances(self._window.period, self._totals)
        rise = (after - before) * ~values.punted * bool(values.league.rules.categories)
        most = [at for at in np.argsort(-rise)[:2] if rise[at] > _LEAST_SWING]
        return {values.measures.categories[at]: (float(before[at]), float(after[at])) for at in most}

    @property
    def later_change(self) -> float:
        if not self._adds:
            return 0
        lasting = self._choices.lasting
        return float(lasting.of_rosters(self._holders[:, -1]) - lasting.of_rosters(np.arange(self._size)))

    def turns_held(self, add: Add) -> np.ndarray:
        return np.flatnonzero(self._holders[add.spot] == add.person)

    def starts(self, add: Add) -> float:
        table, row, turns = self._values.table, self._people[add.person], self._window.turns
        shares = self._shares[1, self._size + self._adds.index(add)]
        return float(shares @ (table.use[row, turns] * table.played[row, turns]))

    def period_gain(self, add: Add) -> float:
        turns = self.turns_held(add)
        return float(self._choices.worth[add.person, turns] @ self._choices.use[add.person, turns])

    def lasting_gain(self, add: Add) -> float:
        """Of an add who is still held at the end, over an ordinary free agent."""
        return float(-np.median(self._lasting_swaps(add)[self._size :]))

    def fallbacks(self, add: Add) -> list[int]:
        """People, best first, who could take his place in the plan and would still beat the man whom he replaces."""
        choices, turns = self._choices, self.turns_held(add)
        holders, others = self._holders[:, turns], np.arange(self._size) != add.spot
        worth, use = choices.worth[holders, turns] * others[:, None], choices.use[holders, turns]
        lineups = best_lineups(choices.slots, worth, use, choices.positions[holders])
        gains = (lineups.gains(choices.worth[:, turns], choices.positions) * choices.use[:, turns]).sum(axis=1)
        gains = gains + self._lasting_swaps(add)
        # He may count against no limit on positions that the planned add does not.
        fits = choices.allowed[add.spot, :, add.turn] & ~(choices.limited & ~choices.limited[add.person]).any(axis=1)
        fits[[one.person for one in self._adds]] = False
        return [
            person for person in np.argsort(-gains).tolist() if fits[person] and gains[person] > gains[add.replaces]
        ]

    def _lasting_swaps(self, add: Add) -> np.ndarray:
        """[person]: the change in later periods if he were held at the end in place of this add."""
        if self._holders[add.spot, -1] != add.person:
            return np.zeros(len(self._people))
        return self._choices.lasting.of_swaps(self._holders[:, -1], np.array([add.spot]))[0]

    @cached_property
    def _involved(self) -> np.ndarray:
        """The roster's people, then those added."""
        return np.array([*range(self._size), *(add.person for add in self._adds)], int)

    @cached_property
    def _shares(self) -> np.ndarray:
        """[plan, involved, turn]"""
        choices, involved, turns = self._choices, self._involved, slice(len(self._window.days))
        after = (self._holders == involved[:, None, None]).any(axis=1)
        held = np.stack([np.broadcast_to(involved[:, None] < self._size, after.shape), after])
        worth, use = choices.worth[involved, turns] * held, choices.use[involved, turns]
        return best_lineups(choices.slots, worth, use, choices.positions[involved, None]).shares

    @cached_property
    def _totals(self) -> Totals:
        """[plan]"""
        league, table, index, window = self._values.league, self._values.table, self._values.index, self._window
        earlier = slice(window.first)
        settled = table.totals(league.rosters[index], league.shares[index][:, earlier], earlier) + league.so_far[index]
        return (table.totals(self._people[self._involved], self._shares, window.turns) + settled)[:, window.period]
