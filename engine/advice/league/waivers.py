"""/waivers: IR moves, then the adds and drops that most raise a team's chances, each on its day."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from engine.advice.league.add_outcome import AddOutcome
from engine.advice.league.add_planner import Add, AddChoices, plan_adds
from engine.advice.league.add_window import AddWindow
from engine.advice.league.preferences import NO_PREFERENCES, Preferences
from engine.advice.league.reserve import ReserveMoves, fits_reserve, healthy_on_reserve, reserve_moves
from engine.advice.league.waiver_plan import Move, PlayerWeek, WaiverPlan, in_order, move_of, player_week
from engine.advice.valuation.keeper_value import keeper_values
from engine.advice.valuation.lasting_value import LastingValue
from engine.advice.valuation.league_forecast import MOST_ADDS
from engine.advice.valuation.player_table import NOBODY, USUAL_CHANCE
from engine.advice.valuation.team_values import TeamValues
from engine.domain.injuries import Status
from engine.domain.league import Rostered
from engine.domain.league_rules import INJURED
from engine.forecast.rest_of_season import rest_of_season

# Free agents who are weighed: the best over the season, and the best for each day.
BEST_FOR_SEASON, BEST_FOR_A_TURN = 20, 8
# A player held at the period's end saves an add in the next, so its first days count for this much.
DAYS_BEYOND, SHARE_BEYOND = 3, 0.4
# In a free agent's games: what an add must gain, and what more it must gain with a whole week of news to come.
LEAST_GAIN, WAITING_GAIN = 0.1, 0.4
# In weeks of a free agent's worth: what the budget is expected to buy in each week that is left.
BUDGET_BUYS = 0.4

FALLBACKS = 3


def plan_waivers(values: TeamValues, preferences: Preferences = NO_PREFERENCES) -> WaiverPlan:
    """For this period, or for the next once no add can help this one."""
    reserve = reserve_moves(values, preferences.keep)
    plan = _Planner(AddWindow(values), reserve, preferences).plan()
    if not (plan.periods_ahead or any(move.add for move in plan.moves)) and _last_night(values):
        return _Planner(AddWindow(values, from_period=1), reserve, preferences).plan()
    return plan


def _last_night(values: TeamValues) -> bool:
    """Whether a period follows this one, and most of this one's last games have begun."""
    league, now = values.league, values.league.forecast.now.timestamp()
    if league.forecast.today < league.periods[0].last_day or len(league.periods) == 1:
        return False
    to_come = league.forecast.projections.column("team_id")[rest_of_season(league.forecast).tips[:, 0] > now]
    return len(league.teams_under_way) > len(set(to_come))


class _Planner:
    """Puts a league's rules and a member's wishes in the terms of `AddChoices`, and a plan back in his."""

    def __init__(self, window: AddWindow, reserve: ReserveMoves, preferences: Preferences) -> None:
        self.window, self.reserve, self.preferences = window, reserve, preferences
        self.values, self.league, self.table, self.rules = (
            window.values,
            window.league,
            window.values.table,
            window.rules,
        )
        opened = max(0, self.rules.roster_size - sum(spot.slot != INJURED for spot in reserve.roster))
        self.spots: list[Rostered | None] = [*reserve.roster, *[None] * opened]
        self.roster = np.append(self.league.rows(reserve.roster), np.full(opened, NOBODY))
        self.period, self.days = window.period, window.days
        beyond = DAYS_BEYOND if self.days and not window.weekly else 0
        self.turns = slice(window.first, window.turns.stop + beyond)
        self.stuck = healthy_on_reserve(self.values, reserve.roster)

    def plan(self) -> WaiverPlan:
        window, period = self.window, self.league.periods[self.period]
        adds, early = self._adds()
        outcome = AddOutcome(window, self.people, self.choices, adds)
        adds = sorted(adds, key=lambda add: (add not in early, add.turn, -outcome.lasting_gain(add)))
        moves = [self._move(add, outcome, early=add in early) for add in adds]
        first = min(zip(moves, adds, strict=True), key=lambda pair: pair[0].day)[1] if adds else None
        before, after = outcome.chances
        return WaiverPlan(
            self.values.team.name,
            self.period,
            period.first_day,
            period.last_day,
            in_order(self.reserve, window.today) + sorted(moves, key=lambda move: move.day),
            [
                self._week(replace(first, person=one), outcome.turns_held(first))
                for one in outcome.fallbacks(first)[:FALLBACKS]
            ]
            if first
            else [],
            window.adds_left,
            min(len(early), window.spare_adds),
            before,
            after,
            outcome.later_change,
            outcome.changes,
            outcome.swings,
            self.stuck,
            self.values.team.unmatched,
        )

    @cached_property
    def newcomers(self) -> np.ndarray:
        ids, free = self.league.forecast.projections.column("athlete_id"), self.league.free_agents
        free = free[~np.isin(ids[free], list(self.preferences.avoid))]
        by_turn = self.values.worth(free, self.turns) * self.table.use[free, self.turns]
        season = self.table.season_lines[free] @ self.values.weights[-1]
        picks = [np.argsort(-by_turn, axis=0)[:BEST_FOR_A_TURN, : len(self.days)].ravel()]
        picks += [np.argsort(-score)[:BEST_FOR_SEASON] for score in (season, by_turn.sum(axis=1))]
        picks.append(np.argsort(-keeper_values(self.values)[free], kind="stable")[:BEST_FOR_A_TURN])
        return free[np.unique(np.concatenate(picks))]

    @cached_property
    def people(self) -> np.ndarray:
        return np.append(self.roster, self.newcomers)

    @cached_property
    def lasting(self) -> LastingValue:
        on_reserve = [spot is not None and spot.slot == INJURED for spot in self.spots]
        has_room = sum(on_reserve) < len(self.rules.reserve)
        on_reserve += [has_room and any(fits_reserve(self.values, self.league.spot(row))) for row in self.newcomers]
        return LastingValue(self.values, self.roster, self.newcomers, np.array(on_reserve), self.period + 1)

    @cached_property
    def choices(self) -> AddChoices:
        values, table, people = self.values, self.table, self.people
        worth = values.worth(people, self.turns) - values.game_price * table.played[people, self.turns]
        worth[:, len(self.days) :] *= SHARE_BEYOND
        use, limits = table.use[people, self.turns], self.rules.limits.positions
        mains = [self._main_position(person) for person in range(len(people))] if limits else [None] * len(people)
        now, usual = (
            self.league.free_agent_game.mean @ one for one in (values.weights[self.period], values.even_weights)
        )
        waiting = np.array([(self.days[-1] - day).days / 6 for day in self.days]).clip(max=1)
        return AddChoices(
            self.rules.slots,
            worth,
            use,
            self.league.positions[people],
            self._allowed(),
            self._available(),
            np.full(len(self.days), 3 * LEAST_GAIN * usual)
            if self.window.weekly
            else LEAST_GAIN * usual + WAITING_GAIN * max(now, 0) * waiting,
            np.array([[main == position for position in limits] for main in mains], dtype=bool),
            np.array(list(limits.values())),
            self.lasting,
        )

    def holder(self, person: int) -> Rostered | None:
        return self.spots[person] if person < len(self.spots) else self._newcomer(person)

    def _newcomer(self, person: int) -> Rostered:
        return self.league.spot(self.people[person])

    def _main_position(self, person: int) -> str | None:
        spot = self.holder(person)
        return self.league.main_position(spot) if spot else None

    def _allowed(self) -> np.ndarray:
        size, newcomers = len(self.spots), [self.league.spot(row) for row in self.newcomers]
        allowed = np.zeros((size, len(self.people), len(self.days)), bool)
        # A host allows no add while a healthy player sits on IR.
        if not self.stuck:
            allowed[:, size:] = self.window.allowed(self.spots, newcomers, self.preferences.keep)
        return allowed

    def _available(self) -> np.ndarray:
        table, available = self.table, np.ones((len(self.spots), len(self.table.days[self.turns])), np.float32)
        hurt = [row for row, spot in zip(self.roster, self.spots, strict=True) if spot and spot.slot == INJURED]
        opened = [place for place, spot in enumerate(self.spots) if spot is None]
        for place, row in zip(opened[::-1], hurt, strict=False):
            available[place] = 1 - np.maximum.accumulate(table.use[row, self.turns] / USUAL_CHANCE).clip(0, 1)
        return available

    def _adds(self) -> tuple[list[Add], list[Add]]:
        """The adds, and those of them to make today although their period has not begun."""
        window = self.window
        left_now = self.league.league.adds_left(self.values.team)
        extra = min(window.spare_adds, MOST_ADDS - window.adds)
        while True:
            adds = plan_adds(self.choices, window.adds + extra) if self.days else []
            first = [(add, self._newcomer(add.person), self.holder(add.replaces)) for add in adds if add.turn == 0]
            early = [add for add, new, old in first if window.could_be_today(new, old)][:left_now]
            if len(adds) - min(len(early), extra) <= window.adds:
                return adds, early
            extra = len(early)

    def _week(self, add: Add, turns: np.ndarray) -> PlayerWeek:
        newcomer = self._newcomer(add.person)
        return player_week(self.league, newcomer, self.window.first + turns, self.window.day_to_add(newcomer, add.turn))

    def _move(self, add: Add, outcome: AddOutcome, *, early: bool) -> Move:
        window, newcomer, dropped = self.window, self._newcomer(add.person), self.holder(add.replaces)
        day, claim = window.today if early else window.day_to_add(newcomer, add.turn), window.must_claim(newcomer)
        added, given_up = (
            self._week(add, outcome.turns_held(add)),
            np.arange(window.first + add.turn, window.turns.stop),
        )
        lasting_gain, week_gain = outcome.lasting_gain(add), outcome.period_gain(add)
        lasting = lasting_gain > 0.5 * max(week_gain, 0)
        return replace(
            move_of(day, add=newcomer, drop=dropped),
            added=added,
            dropped=player_week(self.league, dropped, given_up, day) if dropped else None,
            claim=claim,
            bid=self._bid(max(0.0, lasting_gain) + 0.3 * week_gain) if claim else None,
            starts=outcome.starts(add),
            lasting=lasting,
            stash=lasting and added.injury is not None and added.injury.status == Status.OUT,
        )

    def _bid(self, gain: float) -> int | None:
        """The share of the budget left that this gain is of all that the budget can still be expected to buy."""
        waivers = self.rules.waivers
        if waivers.budget is None:
            return None
        left = max(0, waivers.budget - self.values.team.budget_spent)
        week = 3 * float(self.league.free_agent_game.mean @ self.values.even_weights)
        others = BUDGET_BUYS * week * (len(self.league.periods) - self.period)
        return min(left, max(waivers.least_bid, round(left * gain / max(gain + others, 1e-9))))
