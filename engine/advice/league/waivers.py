"""/waivers: IR moves, then the adds and drops that most raise a team's chances, each on its day."""

from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import cached_property

import numpy as np

from engine.advice.league.add_planner import Add, AddChoices, plan_adds
from engine.advice.league.preferences import NO_PREFERENCES, Preferences
from engine.advice.league.reserve import fits_reserve, is_locked, reserve_moves
from engine.advice.valuation.keeper_value import keeper_values
from engine.advice.valuation.lasting_value import LastingValue
from engine.advice.valuation.league_forecast import MOST_ADDS
from engine.advice.valuation.player_table import NOBODY, USUAL_CHANCE
from engine.advice.valuation.slot_shares import best_lineups
from engine.advice.valuation.team_values import TeamValues
from engine.advice.valuation.win_chance import Totals
from engine.domain.injuries import Injury
from engine.domain.league import Rostered
from engine.domain.league_rules import INJURED

# Free agents who are weighed: the best over the season, and the best for each day.
BEST_FOR_SEASON, BEST_FOR_A_TURN = 20, 8
# A player held at the period's end saves an add in the next, so its first days count for this much.
DAYS_BEYOND, SHARE_BEYOND = 3, 0.4
# In a free agent's games: what an add must gain, and what more it must gain with a whole week of news to come.
LEAST_GAIN, WAITING_GAIN = 0.1, 0.4
# In weeks of a free agent's worth: what the budget is expected to buy in each week that is left.
BUDGET_BUYS = 0.4


@dataclass(frozen=True)
class Move:
    """One visit to the host. Names are None for a part that it lacks."""

    day: date
    add: str | None = None
    drop: str | None = None
    to_ir: str | None = None
    from_ir: str | None = None
    # For one who must be claimed in a league with a budget.
    bid: int | None = None
    # Athlete ids, by the name of the part.
    ids: dict[str, int] = field(default_factory=dict)
    # The games that the added player should start in this period, and the days that he plays while he is held.
    starts: float = 0
    game_days: tuple[date, ...] = ()
    injury: Injury | None = None
    # Whether he is added to be kept, rather than for this period's games.
    lasting: bool = False


@dataclass(frozen=True)
class WaiverPlan:
    team: str
    # The period planned: the next one, if it is too late to change this one.
    first_day: date
    last_day: date
    moves: list[Move]
    # Before these moves. None where there is no limit.
    adds_left: int | None
    # `Prospects.week` for that period, with no adds and with these.
    chance_before: float
    chance_after: float
    # What the moves do to the periods after it, as periods won.
    later_change: float
    # By category, what they add in that period: to a count, to a percentage, or to fantasy points.
    changes: dict[str, float]
    # The categories in which they most raise the chance to win.
    swings: tuple[str, ...]
    unmatched: list[str]


def plan_waivers(values: TeamValues, preferences: Preferences = NO_PREFERENCES) -> WaiverPlan:
    today, reserve = values.league.forecast.today, reserve_moves(values, preferences.keep)
    planner = _Planner(values, reserve.roster, preferences)
    adds = plan_adds(planner.choices, planner.adds) if planner.days and planner.adds else []
    moves = [_move(today, to_ir=spot) for spot in reserve.to_ir]
    drops = [*reserve.drops[::-1], *[None] * len(reserve.from_ir)]
    moves += [_move(today, from_ir=spot, drop=drop) for spot, drop in zip(reserve.from_ir, drops, strict=False)]
    moves += [_move(today, drop=spot) for spot in reserve.drops[::-1][len(reserve.from_ir) :]]
    return planner.explained(moves, adds)


def _move(day: date, **parts: Rostered | None) -> Move:
    named = {part: spot for part, spot in parts.items() if spot}
    ids = {part: spot.athlete_id for part, spot in named.items() if spot.athlete_id}
    return Move(day, ids=ids, **{part: spot.name for part, spot in named.items()})  # type: ignore[arg-type]


class _Planner:
    """Puts a league's rules and a member's wishes in the terms of `AddChoices`, and a plan back in his."""

    def __init__(self, values: TeamValues, roster: list[Rostered], preferences: Preferences) -> None:
        self.values, self.league, self.table, self.preferences = values, values.league, values.table, preferences
        self.rules, table = values.league.rules, values.table
        opened = max(0, self.rules.roster_size - sum(spot.slot != INJURED for spot in roster))
        self.spots: list[Rostered | None] = [*roster, *[None] * opened]
        self.roster = np.append(self.league.rows(roster), np.full(opened, NOBODY))

        late = self.league.locked or (not self.rules.waivers.add_counts_today and not self.weekly)
        first = self.league.turn + (late and table.days[self.league.turn :][:1] <= [self.league.forecast.today])
        with_games = np.flatnonzero(table.scheduled[:, first:].any(axis=0))
        self.period = int(table.period[first + with_games[0]]) if len(with_games) else 0
        whole = table.turns(self.period)
        self.first = max(first, whole.start)
        self.days = table.days[self.first : whole.stop] if len(with_games) else []
        self.turns = slice(self.first, whole.stop + (0 if self.weekly else DAYS_BEYOND))
        self.adds_left = self.league.league.adds_left(values.team, self.period)

    @property
    def weekly(self) -> bool:
        return self.rules.lock.weekly or self.rules.one_game_a_week

    @cached_property
    def adds(self) -> int:
        """To plan with. A limit for the season is spread over the periods left."""
        season, most = self.rules.limits.adds_per_season, MOST_ADDS if self.adds_left is None else self.adds_left
        pace = (
            MOST_ADDS
            if season is None
            else 1 + (season - self.values.team.adds_this_season) // len(self.league.periods)
        )
        return min(MOST_ADDS, most, pace)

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
        on_reserve += [has_room and any(fits_reserve(self.values, self.spot(row))) for row in self.newcomers]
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
            if self.weekly
            else LEAST_GAIN * usual + WAITING_GAIN * max(now, 0) * waiting,
            np.array([[main == position for position in limits] for main in mains], dtype=bool),
            np.array(list(limits.values())),
            self.lasting,
        )

    def spot(self, row: int) -> Rostered:
        return self.league.spot(row)

    def holder(self, person: int) -> Rostered | None:
        return self.spots[person] if person < len(self.spots) else self.spot(self.people[person])

    def _main_position(self, person: int) -> str | None:
        spot = self.holder(person)
        player = self.league.forecast.players.by_id.get(spot.athlete_id or 0) if spot else None
        return (spot.main_position if spot else None) or (player.position if player else None)

    def _allowed(self) -> np.ndarray:
        league, today = self.league, self.league.forecast.today
        # The last day of each turn on which he could still join it.
        by = np.array(
            [day + timedelta(days=6 - day.weekday()) if self.rules.one_game_a_week else day for day in self.days]
        )
        ids = league.forecast.projections.column("athlete_id")[self.newcomers].tolist()
        free_on = np.array([league.league.first_day_free(athlete_id, league.forecast.now) for athlete_id in ids])
        joins = np.vstack([np.zeros((len(self.spots), len(by)), bool), free_on[:, None] <= by])
        opens = np.ones((len(self.spots), len(by)), bool)
        for place, spot in enumerate(self.spots):
            if spot and (spot.slot == INJURED or spot.athlete_id is None or spot.athlete_id in self.preferences.keep):
                opens[place] = False
            elif spot and is_locked(self.values, spot) and not self.weekly:
                opens[place] = by > today
        # A host allows no add while a healthy player sits on IR.
        stuck = any(
            spot and spot.slot == INJURED and spot.athlete_id and not any(fits_reserve(self.values, spot))
            for spot in self.spots
        )
        return opens[:, None] & joins & (not (stuck and league.forecast.news.injuries_at))

    def _available(self) -> np.ndarray:
        table, available = self.table, np.ones((len(self.spots), len(self.table.days[self.turns])), np.float32)
        hurt = [row for row, spot in zip(self.roster, self.spots, strict=True) if spot and spot.slot == INJURED]
        opened = [place for place, spot in enumerate(self.spots) if spot is None]
        for place, row in zip(opened[::-1], hurt, strict=False):
            available[place] = 1 - np.maximum.accumulate(table.use[row, self.turns] / USUAL_CHANCE).clip(0, 1)
        return available

    def explained(self, moves: list[Move], adds: list[Add]) -> WaiverPlan:
        values, size = self.values, len(self.spots)
        holders = np.tile(np.arange(size)[:, None], max(1, len(self.days)))
        for add in adds:
            holders[add.spot, add.turn :] = add.person
        involved = np.append(np.arange(size), [add.person for add in adds]).astype(int)
        held = np.stack(
            [
                np.arange(len(involved))[:, None] < size + 0 * holders[0],
                (holders == involved[:, None, None]).any(axis=1),
            ]
        )
        totals, starts = self._period_totals(
            self.people[involved] if adds else self.roster, held[..., : len(self.days)]
        )
        chances = values.result_in(self.period, totals)
        swaps = [self._lasting_gain(holders[:, -1], add) for add in adds]
        for place, (add, gain) in enumerate(zip(adds, swaps, strict=True), size):
            moves.append(self._add_move(add, starts[place], held[1, place], gain))
        later = self.lasting.of_rosters(holders[:, -1]) - self.lasting.of_rosters(np.arange(size)) if adds else 0
        scores, period = values.measures.scores(totals.mean), self.league.periods[self.period]
        swing = np.diff(values.category_chances(self.period, totals), axis=0)[0] * ~values.punted
        return WaiverPlan(
            values.team.name,
            period.first_day,
            period.last_day,
            moves,
            self.adds_left,
            float(chances[0]),
            float(chances[1]),
            later_change=float(later),
            changes=dict(zip(values.measures.categories, (scores[1] - scores[0]).tolist(), strict=True)),
            swings=tuple(
                values.measures.categories[at] for at in np.argsort(-swing)[:2] if swing[at] > 0.01 and len(swing) > 1
            ),
            unmatched=values.team.unmatched,
        )

    def _period_totals(self, rows: np.ndarray, held: np.ndarray) -> tuple[Totals, np.ndarray]:
        """[plan] from `held` [plan, player, turn]; and the last plan's games started [player]."""
        league, table, index = self.league, self.table, self.values.index
        turns, earlier = slice(self.first, self.first + len(self.days)), slice(0, self.first)
        worth = (self.values.worth(rows, turns) - self.values.game_price * table.played[rows, turns]) * held
        shares = best_lineups(self.rules.slots, worth, table.use[rows, turns], league.positions[rows, None]).shares
        settled = table.totals(league.rosters[index], league.shares[index][:, earlier], earlier) + league.so_far[index]
        starts = (shares[-1] * table.use[rows, turns] * table.played[rows, turns]).sum(axis=1)
        return (table.totals(rows, shares, turns) + settled)[:, self.period], starts

    def _lasting_gain(self, final: np.ndarray, add: Add) -> float:
        """Of an add who is still held at the end, over an ordinary free agent."""
        if final[add.spot] != add.person:
            return 0
        swaps = self.lasting.of_swaps(final, np.array([add.spot]))[0]
        return float(-np.median(swaps[len(self.spots) :]))

    def _add_move(self, add: Add, starts: float, held: np.ndarray, lasting_gain: float) -> Move:
        league, row, spot = self.league, self.people[add.person], self.holder(add.person)
        today, athlete_id = league.forecast.today, spot.athlete_id if spot else None
        day = today if self.weekly else self.days[add.turn] - timedelta(days=not self.rules.waivers.add_counts_today)
        turns = self.first + np.flatnonzero(held)
        week_gain = float((self.choices.worth * self.choices.use)[add.person, : len(held)] @ held)
        move = _move(max(day, today), add=spot, drop=self.holder(add.replaces))
        claimed = league.league.first_day_free(athlete_id or 0, league.forecast.now) > today
        return replace(
            move,
            bid=self._bid(max(0.0, lasting_gain) + 0.3 * week_gain) if claimed else None,
            starts=float(starts),
            game_days=league.game_days(row, turns),
            injury=league.forecast.news.hurt.get(athlete_id or 0),
            lasting=lasting_gain > 0.5 * week_gain,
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
