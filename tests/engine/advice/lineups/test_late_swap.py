import csv
from dataclasses import replace
from datetime import timedelta
from io import StringIO
from itertools import count

import pytest

from engine.advice.lineups import solver
from engine.advice.lineups.tip_times import with_tip_times
from engine.advice.lineups.upload import upload_csv
from engine.advice.lineups.value import why_unshareable
from engine.core.clock import slate_day
from engine.domain.news import LiveGame, News, Phase
from engine.domain.teams import team_spelt
from engine.sources.uploads.salary_files import read_contest
from engine.store.tables import GAMES, games_table
from tests.conftest import NOW
from tests.engine.advice.lineups.oracle import assert_legal
from tests.engine.advice.lineups.test_solver import solve
from tests.salary_files import fanduel_file

HOUR = timedelta(hours=1)
SCHEDULE = [
    LiveGame(number, 2025, 2, NOW + number * HOUR, team_spelt(home).team_id, team_spelt(away).team_id, Phase.SCHEDULED)
    for number, (away, home) in enumerate([("NYK", "BOS"), ("SAS", "DEN"), ("GSW", "LAL")], 1)
]
# Players 0 to 9 are in the first game, 10 to 19 in the second, and the rest in the third.
MIXED = [f"77-{number}" for number in (0, 10, 1, 11, 22, 27, 13, 18, 9)]
EARLY = [f"77-{number}" for number in (0, 5, 1, 11, 2, 12, 13, 18, 14)]
ONE_LATE = [*EARLY[:-1], "77-24"]


def timed(entries=(), now=NOW, live=(), schedule=SCHEDULE):
    contest = read_contest(fanduel_file(entries=entries), "fd.csv")
    return with_tip_times(contest, games_table(schedule), News(games=tuple(live)), now)


def swapped(entries, hours, **options):
    contest = timed(entries, now := NOW + hours * HOUR)
    built = solve(contest, now, **options)
    _, *rows = csv.reader(StringIO(upload_csv(contest, built).decode()))
    assert [row[0] for row in rows] == [entry.cells[0] for entry in contest.entries]
    return built, [row[2:] for row in rows]


def test_a_fanduel_swap_neither_adds_moves_nor_drops_a_started_player():
    built, [row] = swapped([MIXED], 1.5)
    assert_legal(timed(), built.lineups[0])
    assert row != MIXED
    assert [(slot, one) for slot, one in enumerate(row) if int(one[3:]) < 10] == [(0, "77-0"), (2, "77-1"), (8, "77-9")]


def test_entries_that_cannot_be_swapped_are_kept_and_the_rest_are_swapped():
    built, rows = swapped([EARLY, ONE_LATE, [*MIXED[:4], "", *MIXED[5:]]], 2.5, exclude=["Player 24", "Player 29"])
    assert rows[:2] == [EARLY, ONE_LATE] and all(rows[2])
    assert "no allowed swap" in built.notes[0] and built.notes[0].endswith("entry 501.")
    assert "has begun: entry 500" in built.notes[1]


def test_a_swap_never_makes_an_entry_worse():
    _, [best] = swapped([MIXED], 1.5)
    built, rows = swapped([best, best], 1.5)
    assert rows == [best, best] and "no new lineup is better: entries 500, 501" in built.notes[0]


def test_entries_past_the_count_are_written_as_they_came():
    gap = ["", *MIXED[1:]]
    _, rows = swapped([MIXED, MIXED, gap], 1.5, count=1)
    assert rows[0] != MIXED and rows[1:] == [MIXED, gap]


def test_at_the_time_limit_every_entry_is_written_and_the_warning_is_first(monkeypatch):
    ticks = count()
    monkeypatch.setattr(solver.time, "monotonic", lambda: next(ticks) / 20)
    built, rows = swapped([EARLY, *[MIXED] * 300], 1.5)
    assert 0 < rows.count(MIXED) < 300
    assert "reached its limit" in built.notes[0]


def test_the_scoreboard_overrules_the_stored_schedule():
    first, second, third = SCHEDULE
    live = [replace(first, phase=Phase.POSTPONED), replace(second, tip=NOW - HOUR), replace(third, tip=NOW + 48 * HOUR)]
    listings = timed(live=live).listings[::10]
    assert [listing.postponed for listing in listings] == [True, False, True]
    assert listings[1].tip == NOW - HOUR
    dated = with_tip_times(timed(), games_table(SCHEDULE), News(games=tuple(live)), NOW)
    assert dated.listings[::10] == listings


def test_a_postponed_player_can_be_swapped_out_after_his_tip_time():
    contest = timed([MIXED], now := NOW + 2.5 * HOUR, [replace(SCHEDULE[0], phase=Phase.POSTPONED)])
    assert all(int(player.id[3:]) >= 10 for player in solve(contest, now).lineups[0].players)


@pytest.mark.parametrize(("schedule", "cause"), [(SCHEDULE[:2], "not today's"), ([], "no schedule")])
def test_a_file_of_other_games_gets_no_tip_times_and_cannot_be_shared(schedule, cause):
    contest = timed(schedule=schedule)
    assert contest.day is None and cause in solve(contest).notes[0]
    assert why_unshareable(contest, slate_day(NOW))


def test_only_a_slate_checked_against_todays_schedule_can_be_shared():
    today = slate_day(NOW)
    assert why_unshareable(timed(), today) is None
    assert why_unshareable(timed(now=NOW - 24 * HOUR), today - timedelta(days=1))
    assert why_unshareable(with_tip_times(timed(), games_table(SCHEDULE[1:]), News(), NOW), today)
    assert why_unshareable(with_tip_times(replace(timed(), unscheduled=None), GAMES.empty(), News(), NOW), today)
