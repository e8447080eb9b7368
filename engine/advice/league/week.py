"""/week and /start: a roster's games, and whom to play."""

from dataclasses import dataclass
from datetime import date, datetime

import numpy as np

from engine.advice.league.valuation import Valuation, item_measure
from engine.domain.injuries import Injury
from engine.domain.league import FantasyTeam, Rostered
from engine.domain.league_rules import BENCH, INJURED, TAXI, Format, Lock
from engine.domain.slots import fill_slots
from engine.forecast.rest_of_season import rest_of_season

# Enough to keep a player in his slot when nothing is gained by moving him.
_STAY = 1e-4


@dataclass(frozen=True)
class PlayerWeek:
    player: str
    games: int
    expected_games: float
    # Over the week, allowing for games that he may miss.
    mean: float
    injury: Injury | None


@dataclass(frozen=True)
class Week:
    team: str
    first_day: date
    last_day: date
    players: list[PlayerWeek]
    total: float
    # The part of the total that the best lineups have room for, and its sum in each category.
    startable: float
    categories: dict[str, float]
    unmatched: list[str]


@dataclass(frozen=True)
class Starter:
    slot: str
    player: str | None
    worth: float = 0
    has_game: bool = False
    locked: bool = False
    injury: Injury | None = None


@dataclass(frozen=True)
class LockAdvice:
    player: str
    score: float
    by_waiting: float
    games_left: int


@dataclass(frozen=True)
class Start:
    team: str
    lineup: list[Starter]
    # None where the current lineup is not known.
    start: list[str] | None
    sit: list[str] | None
    gain: float
    no_room_for: list[str]
    healthy_on_ir: list[str]
    locks: list[LockAdvice]
    unmatched: list[str]
    # Once a weekly lineup is locked, when the next must be set.
    next_due: datetime | None


def team_week(values: Valuation, team: FantasyTeam) -> Week:
    values.forecast.freshness.require_schedule()
    days, ahead, players = values.week, values.ahead, []
    worth = values.by_period(days).sum(axis=1)
    for spot in team.roster:
        if spot.athlete_id and spot.slot != TAXI:
            injury = values.forecast.news.hurt.get(spot.athlete_id)
            if (row := values.row(spot)) is None:
                players.append(PlayerWeek(spot.name, 0, 0, 0, injury))
            else:
                games = int(np.isfinite(ahead.tips[row, days]).sum())
                players.append(
                    PlayerWeek(spot.name, games, float(ahead.chance[row, days].sum()), float(worth[row]), injury)
                )
    roster = values.active(team.roster)
    return Week(
        team.name,
        values.league.period.first_day,
        values.league.period.last_day,
        sorted(players, key=lambda player: -player.mean),
        total=sum(player.mean for player in players),
        startable=values.total(roster, days),
        categories=category_totals(values, roster, days),
        unmatched=team.unmatched,
    )


def category_totals(values: Valuation, roster: list[Rostered], days: range) -> dict[str, float]:
    if not (values.rules.categories and roster):
        return {}
    rows = values.rows(roster)
    games = ((values.ahead.chance * values.ahead.level)[rows][:, days] * values.starts(roster, days)).sum(axis=1)
    totals = {}
    for category in values.rules.categories:
        sums = [float(values.projections.means(item_measure(item))[rows] @ games) for item in category.parts]
        totals[category.name] = sums[0] if len(sums) == 1 else sums[0] / max(sums[1], 1e-9)
    return totals


def best_start(values: Valuation, team: FantasyTeam) -> Start:
    """Today's lineup. Where lineups are weekly, the one for what is left of the week."""
    values.forecast.freshness.require_schedule()
    rules, injuries = values.rules, values.forecast.news.hurt
    roster = [spot for spot in team.roster if spot.takes_a_spot]
    rows = [values.row(spot) for spot in roster]
    days = values.week if rules.one_game_a_week else range(1)
    if rules.lock.weekly:
        days = next(iter(values.calendar_weeks(values.week)), days)
    tips, worths = rest_of_season(values.forecast).tips, values.by_period(days).sum(axis=1)
    worth = np.array([0 if row is None else worths[row] for row in rows])
    if rules.one_game_a_week:
        worth = np.maximum(worth, [(spot.banked or 0) * spot.starting for spot in roster])
    has_game = [row is not None and bool(np.isfinite(tips[row, days]).any()) for row in rows]
    # A host locks a player where he is once his game begins.
    begun = values.forecast.teams_under_way
    everyone = values.week_locked or (rules.lock == Lock.FIRST_GAME and bool(begun))
    locked = [
        spot.slot is not None and (everyone or (row is not None and values.projections.rows[row].team_id in begun))
        for spot, row in zip(roster, rows, strict=True)
    ]

    shape = (len(roster), len(rules.slots))
    there = np.array([[slot == spot.slot for slot in rules.slots] for spot in roster], dtype=bool).reshape(shape)
    fits = np.array([rules.fits(spot.positions) for spot in roster], dtype=bool).reshape(shape)
    held = np.array(locked, dtype=bool)[:, None]
    pairs = fill_slots(worth.clip(min=0)[:, None] + _STAY * there + 1e6 * held, np.where(held, there, fits | there))
    player_in_slot = {slot: player for player, slot in pairs}
    lineup = [
        Starter(slot, None)
        if (at := player_in_slot.get(number)) is None
        else Starter(
            slot, roster[at].name, float(worth[at]), has_game[at], locked[at], injuries.get(roster[at].athlete_id or 0)
        )
        for number, slot in enumerate(rules.slots)
    ]
    chosen, known = set(player_in_slot.values()), everyone or any(spot.slot for spot in roster)
    start = [at for at, spot in enumerate(roster) if at in chosen and spot.slot == BENCH]
    sit = [at for at, spot in enumerate(roster) if at not in chosen and spot.starting and not locked[at]]
    resting = [spot for spot in team.roster if spot.slot == INJURED and spot.athlete_id not in injuries]
    return Start(
        team.name,
        lineup,
        start=[roster[at].name for at in start] if known else None,
        sit=[roster[at].name for at in sit] if known else None,
        gain=float(worth[start].sum() - worth[sit].sum()),
        no_room_for=[
            spot.name for at, spot in enumerate(roster) if at not in chosen and worth[at] > 0 and not everyone
        ],
        healthy_on_ir=[spot.name for spot in resting if spot.athlete_id and values.forecast.news.injuries_at],
        locks=_lock_advice(values, team) if rules.format == Format.LOCK_IN else [],
        unmatched=team.unmatched,
        next_due=values.next_week_tip() if values.week_locked else None,
    )


def banked_score(values: Valuation, spot: Rostered) -> float | None:
    """In Lock-In, the score that he could lock: the host's, or else his last game's this week."""
    if spot.banked is not None or values.rules.scoring is None:
        return spot.banked or None
    played = values.forecast.snapshot.appearances(spot.athlete_id or 0)
    if played.days and played.days[-1] >= values.league.period.first_day:
        return float(values.rules.scoring.points(played.stat_lines[-1]))
    return None


def _lock_advice(values: Valuation, team: FantasyTeam) -> list[LockAdvice]:
    waiting, advice = values.waiting_values(values.week)[:, 0], []
    for spot in values.active(team.roster):
        row, score = values.projections.row_of[spot.athlete_id or 0], banked_score(values, spot)
        playing = np.isfinite(rest_of_season(values.forecast).tips[row, 0]) and np.isnan(values.ahead.tips[row, 0])
        if score is not None and spot.slot != BENCH and not playing:
            games = int(np.isfinite(values.ahead.tips[row, values.week]).sum())
            advice.append(LockAdvice(spot.name, score, float(waiting[row]), games))
    return advice
