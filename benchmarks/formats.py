"""Replays each-category, roto and Lock-In leagues on a real season, with and without the advice in one seat.

    python -m benchmarks.formats path/to/referee.py --season 2024

Each league is played twice from the same draft: once with a seat that follows /waivers and /start, and once with that
seat following the plain rule of the other eleven. The store is the one in SIXTHMAN_DATA_DIR, as for `manager.py`.
"""

import argparse
import json
import runpy
from collections import Counter
from copy import copy
from dataclasses import replace
from datetime import date
from itertools import takewhile
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment
from scipy.stats import rankdata

from benchmarks.manager import TOTALS, Manager
from engine.advice.league.one_game_advice import Action
from engine.advice.league.preferences import team_values
from engine.advice.league.start import Start, best_start
from engine.domain.league import League
from engine.domain.league_calendar import Period
from engine.domain.league_rules import USUAL_SLOTS, Format

GAMES_PER_SLOT = 82


class FormatManager(Manager):
    """Sees a league under the rules of the replay that is asking."""

    asking: "Replayed"

    def league_of(self, league: Any) -> League:
        return self.asking.hosted(super().league_of(league))

    def start(self, league: Any, seat: int) -> Start:
        ours = self.league_of(league)
        return best_start(team_values(self.forecast, ours, ours.teams[seat]))


class Replayed:
    """One league, with the referee's draft, schedule and roster rules. With no `manager`, every seat is plain."""

    SCORING = "categories"

    def __init__(self, referee: Any, season: Any, plain: Any, number: int, manager: FormatManager | None) -> None:
        self.referee, self.season, self.plain, self.manager = referee, season, plain, manager
        self.contest = referee.Contest(season, self.SCORING, number, plain, plain, plain)
        self.league, self.seat, self.weeks = self.contest.league, self.contest.seat, self.contest.regular_weeks
        # [week][seat, stat]
        self.finished: list[np.ndarray] = []
        # By seat, each starter's slot.
        self.slots: list[dict[int, str]] = [{} for _ in self.league.teams]

    def play(self, today: Any) -> None:
        league = self.league
        if league.week == self.weeks:
            return
        if self.manager:
            self.manager.asking = self
        seats = self.contest.random.permutation(len(league.teams)).tolist()
        for seat in seats:
            self.referee.move(league, seat, *(self.adviser(seat) or self.plain_mover()).roster(league, seat), today)
        for seat in seats:
            adviser = self.adviser(seat)
            self.set_lineup(seat, adviser.start(league, seat) if adviser else None)
        for seat in seats:
            league.teams[seat] = replace(league.teams[seat], totals=tuple(self.week_totals(seat, today)))
        if today.day == league.weeks[league.week][1]:
            self.end_week()

    def adviser(self, seat: int) -> FormatManager | None:
        return self.manager if seat == self.seat else None

    def plain_mover(self) -> Any:
        return self.plain

    def set_lineup(self, seat: int, advice: Start | None) -> None:
        if advice:
            self.slots[seat] = {one.athlete_id: one.slot for one in advice.lineup if one.athlete_id}
        else:
            plain = self.plain
            rows = {who: plain.row[who] for who in self.league.teams[seat].active}
            self.seat_best(seat, {who: plain.value[row] * plain.chance[row, 0] for who, row in rows.items()})

    def seat_best(self, seat: int, worth: dict[int, float]) -> None:
        players, room = [who for who, value in worth.items() if value > 0], self.room(seat)
        gains = np.array([self.season.fits[who] * (room > 0) * (worth[who] + 1e-6 * room) for who in players])
        gains = gains.reshape(-1, len(room))
        pairs = zip(*linear_sum_assignment(gains, maximize=True), strict=True)
        self.slots[seat] = {players[row]: USUAL_SLOTS[slot] for row, slot in pairs if gains[row, slot]}

    def room(self, seat: int) -> np.ndarray:
        """[slot]: games left in each. The plain rule prefers the slots with most."""
        return np.ones(len(USUAL_SLOTS))

    def week_totals(self, seat: int, today: Any) -> np.ndarray:
        lines = self.season.lines.get(today.day, {})
        return np.add(self.league.teams[seat].totals, sum(lines.get(who, 0) for who in self.slots[seat]))

    def end_week(self) -> None:
        league, referee = self.league, self.referee
        self.finished.append(np.array([team.totals for team in league.teams]))
        league.teams = [replace(team, totals=referee.NOTHING, adds_left=referee.ADDS) for team in league.teams]
        league.week += 1

    def margins(self, scores: list[np.ndarray], seat: int) -> np.ndarray:
        """[week, ...]: the seat's lead over its opponent, from `scores` [week][seat, ...]."""
        return np.array([one[seat] - one[self.league.opponents[week][seat]] for week, one in enumerate(scores)])

    def with_records(self, league: League, scores: list[np.ndarray]) -> League:
        leads = [self.margins(scores, seat) for seat in range(len(league.teams))]
        teams = (
            replace(team, wins=int((lead > 0).sum()), losses=int((lead < 0).sum()), ties=int((lead == 0).sum()))
            for team, lead in zip(league.teams, leads, strict=True)
        )
        return replace(league, teams=tuple(teams))

    def hosted(self, league: League) -> League:
        """As a host of this format would give it."""
        raise NotImplementedError

    def result(self) -> dict[str, float]:
        raise NotImplementedError


def categories(totals: np.ndarray) -> np.ndarray:
    """[seat, category] from [seat, stat], with more always better."""
    return np.column_stack([totals[:, :6], -totals[:, 6], totals[:, [7, 9]] / totals[:, [8, 10]].clip(min=1)])


class EachCategory(Replayed):
    def hosted(self, league: League) -> League:
        league = replace(league, rules=replace(league.rules, format=Format.EACH_CATEGORY))
        return self.with_records(league, [categories(week) for week in self.finished])

    def result(self) -> dict[str, float]:
        leads = self.margins([categories(week) for week in self.finished], self.seat)
        return {"categories_a_week": ((np.sign(leads) + 1) / 2).sum(axis=1).mean()}


class Roto(Replayed):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.weeks = len(self.league.weeks)
        self.games: list[Counter[str]] = [Counter() for _ in self.league.teams]

    def room(self, seat: int) -> np.ndarray:
        """Slots of one name share their games evenly."""
        slots, used = USUAL_SLOTS, self.games[seat]
        return GAMES_PER_SLOT - np.array(
            [(used[slot] + slots[:at].count(slot)) // slots.count(slot) for at, slot in enumerate(slots)]
        )

    def week_totals(self, seat: int, today: Any) -> np.ndarray:
        lines, games = self.season.lines.get(today.day, {}), self.games[seat]
        games.update(slot for who, slot in self.slots[seat].items() if who in lines)
        within = all(used <= GAMES_PER_SLOT * USUAL_SLOTS.count(slot) for slot, used in games.items())
        self.referee.require(within, "a slot is over its games", self.league, today)
        return super().week_totals(seat, today)

    def season_totals(self) -> np.ndarray:
        return sum(self.finished, np.array([team.totals for team in self.league.teams]))

    def hosted(self, league: League) -> League:
        limits = replace(league.rules.limits, games_per_slot=dict.fromkeys(USUAL_SLOTS, GAMES_PER_SLOT))
        teams = (
            replace(team, totals=dict(zip(TOTALS, totals, strict=True)), games_by_slot=dict(games))
            for team, totals, games in zip(league.teams, self.season_totals(), self.games, strict=True)
        )
        return replace(
            league,
            rules=replace(league.rules, format=Format.ROTO, limits=limits, playoff_teams=0),
            teams=tuple(teams),
            periods=tuple(Period(period.first_day, period.last_day) for period in league.periods),
        )

    def result(self) -> dict[str, float]:
        points = rankdata(categories(self.season_totals()), axis=0).sum(axis=1)
        place = rankdata(-points)[self.seat]
        return {"points": points[self.seat], "place": place, "games": self.games[self.seat].total()}


class LockIn(Replayed):
    """A starter counts his latest game, or nothing if he missed it. A locked score keeps its slot for the week."""

    SCORING = "points"

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        # By seat: each starter's stat line in hand, and who is locked.
        self.in_hand: list[dict[int, np.ndarray]] = [{} for _ in self.league.teams]
        self.locked: list[set[int]] = [set() for _ in self.league.teams]

    def plain_mover(self) -> Any:
        """Extra games are worth little here, so it sees none to stream for."""
        mover = copy(self.plain)
        mover.chance = np.zeros_like(mover.chance)
        return mover

    def points(self, seat: int) -> dict[int, float]:
        return {who: float(line @ self.referee.ESPN_POINTS) for who, line in self.in_hand[seat].items()}

    def set_lineup(self, seat: int, advice: Start | None) -> None:
        points, locked, plain = self.points(seat), self.locked[seat], self.plain
        if advice:
            locked |= {one.athlete_id for one in advice.instructions if one.athlete_id and one.action == Action.LOCK}
            worth = {one.athlete_id: max(one.value, 0.01) for one in advice.lineup if one.athlete_id}
        else:
            rows = {who: plain.row[who] for who in self.league.teams[seat].active}
            worth = {who: plain.value[row] * plain.chance[row].max() for who, row in rows.items()}
            locked |= {who for who in worth if points.get(who, 0) > plain.value[rows[who]]}
            # Nor does it give up a score for a game that he may well miss.
            doubtful = {who for who in worth if points.get(who, 0) > worth[who]}
            locked |= {who for who in doubtful if plain.chance[rows[who]].any() or who in plain.today.games_out}
            worth |= {who: points[who] for who in doubtful}
        self.seat_best(seat, worth | dict.fromkeys(locked, 1e4))

    def week_totals(self, seat: int, today: Any) -> np.ndarray:
        lines, playing = self.season.lines.get(today.day, {}), self.season.playing.get(today.day, ())
        nothing, before = np.array(self.referee.NOTHING), self.in_hand[seat]
        again = {who for who in self.slots[seat] if today.team_of.get(who) in playing} - self.locked[seat]
        self.in_hand[seat] = {who: (lines if who in again else before).get(who, nothing) for who in self.slots[seat]}
        return sum(self.in_hand[seat].values(), nothing)

    def end_week(self) -> None:
        super().end_week()
        self.in_hand, self.locked = [{} for _ in self.slots], [set() for _ in self.slots]

    def scores(self) -> list[np.ndarray]:
        return [week @ self.referee.ESPN_POINTS for week in self.finished]

    def hosted(self, league: League) -> League:
        teams = []
        for seat, team in enumerate(league.teams):
            slots, points = self.slots[seat], self.points(seat)
            roster = (
                replace(spot, slot=slots[who], banked=points.get(who, 0))
                if (who := spot.athlete_id or 0) in slots and spot.takes_a_spot
                else spot
                for spot in team.roster
            )
            teams.append(replace(team, roster=tuple(roster)))
        league = replace(league, rules=replace(league.rules, format=Format.LOCK_IN), teams=tuple(teams))
        return self.with_records(league, self.scores())

    def result(self) -> dict[str, float]:
        won = (np.sign(self.margins(self.scores(), self.seat)) + 1) / 2
        return {"points_a_week": np.mean(self.scores(), axis=0)[self.seat], "weeks_won": won.mean()}


FORMATS = {"each-category": EachCategory, "roto": Roto, "lock-in": LockIn}


def replay(referee: Any, season: Any, formats: list[str], leagues: int, until: date) -> dict[str, Any]:
    manager, plain = FormatManager(season.year), {one: referee.Keen(season, one) for one in ("points", "categories")}
    # A league's number sets its draft, its schedule and our seat.
    pairs = {
        name: [
            [kind(referee, season, plain[kind.SCORING], len(FORMATS) * at + shift, one) for one in (manager, None)]
            for at in range(leagues)
        ]
        for shift, (name, kind) in enumerate(FORMATS.items())
        if name in formats
    }
    for today in takewhile(lambda one: one.day <= until, season.days()):
        for one in (manager, *plain.values()):
            one.begin(today)
        for advised, unadvised in (pair for leagues_of in pairs.values() for pair in leagues_of):
            if today.day == season.weeks[0][0]:
                advised.contest.draft(today)
                unadvised.league.teams = list(advised.league.teams)
            advised.play(today)
            unadvised.play(today)
    return {name: _compared(leagues_of) for name, leagues_of in pairs.items()}


def _compared(pairs: list[list[Replayed]]) -> dict[str, Any]:
    advised, plain = (pd.DataFrame(one.result() for one in side) for side in zip(*pairs, strict=True))
    gain = advised - plain
    table = pd.DataFrame({"advice": advised.mean(), "plain": plain.mean(), "gain": gain.mean(), "error": gain.sem()})
    return table.round(3).to_dict("index")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("referee", type=Path, help="the referee's module, with its data folder beside it")
    parser.add_argument("--season", type=int, required=True, help="by the year that it ends")
    parser.add_argument("--formats", nargs="+", choices=FORMATS, default=list(FORMATS))
    parser.add_argument("--leagues", type=int, default=4, help="pairs of them, in each format")
    parser.add_argument("--until", type=date.fromisoformat, default=date.max, help="the last day to play")
    args = parser.parse_args()
    referee = SimpleNamespace(**runpy.run_path(str(args.referee)))
    season = referee.Season(args.referee.parent / "data", args.season)
    print(json.dumps(replay(referee, season, args.formats, args.leagues, args.until)))


if __name__ == "__main__":
    main()
