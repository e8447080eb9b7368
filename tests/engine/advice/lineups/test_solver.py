import random
import tracemalloc
from collections import Counter
from dataclasses import replace
from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.advice.lineups import bounds, solver
from engine.advice.lineups.build import build_lineups
from engine.advice.lineups.lineup import LineupOptions
from engine.core.errors import InputError
from engine.domain.contest import Contest, Entry, Listing
from engine.domain.contest_rules import DK_CLASSIC, DK_SHOWDOWN, FD_CLASSIC, FD_CLASSIC_2026
from engine.domain.injuries import Status
from tests.conftest import NOW
from tests.engine.advice.lineups.oracle import assert_legal, best_total

POSITIONS = ["PG", "SG", "SF", "PF", "C", "PG/SG", "SG/SF", "SF/PF", "PF/C"]
FLEXIBLE = {"PG": "G", "SG": "G", "SF": "F", "PF": "F", "C": "C"}


def random_contest(seed, rules, players, games=3):
    chance, listings = random.Random(seed), []
    for number in range(players):
        game, salary = chance.randrange(games), chance.randrange(30, 110) * 100
        positions = set(chance.choice(POSITIONS).split("/"))
        slots = positions | {FLEXIBLE[position] for position in positions} | {"UTIL"}
        slots |= {slot for slot in ("G/F", "F/C") if slots & set(slot.split("/"))}
        listing = Listing(
            site_id=str(10_000 + number),
            name=f"Player {number:03d}",
            team=f"T{game}{chance.choice('ab')}",
            game=f"game {game}",
            slots=frozenset(slots & set(rules.slots)),
            salary=salary,
            average=round(salary / 200 + chance.gauss(0, 7), chance.choice([0, 2])),
            tip=NOW + timedelta(hours=1 + game),
        )
        listings.append(listing)
        if "CPT" in rules.slots:
            listings.append(
                replace(listing, site_id=str(20_000 + number), slots=frozenset(["CPT"]), salary=salary * 3 // 2)
            )
    return Contest(rules, listings)


def solve(contest, now=NOW, **options):
    return build_lineups(contest, None, LineupOptions(**options), now)


@settings(max_examples=40)
@given(
    seed=st.integers(0, 10**6),
    rules=st.sampled_from([DK_CLASSIC, DK_SHOWDOWN, FD_CLASSIC, FD_CLASSIC_2026]),
    table_cells=st.sampled_from([bounds.MOST_TABLE_CELLS, 700_000]),
    cap=st.sampled_from([0.8, 1, 1, 1.3]),
    most_from_team=st.sampled_from([3, 4, 99]),
    fewest_teams=st.integers(1, 4),
    players=st.integers(14, 36),
    different=st.integers(1, 4),
    exposure=st.sampled_from([50, 100]),
    locks=st.integers(0, 2),
)
def test_each_lineup_is_legal_and_as_good_as_the_oracles(
    seed, rules, table_cells, cap, most_from_team, fewest_teams, players, different, exposure, locks
):
    rules = replace(
        rules, salary_cap=int(rules.salary_cap * cap), most_from_team=most_from_team, fewest_teams=fewest_teams
    )
    contest, count = random_contest(seed, rules, players), 4
    locked, barred = [f"Player {number:03d}" for number in range(locks)], ["Player 009"]
    with pytest.MonkeyPatch.context() as patch:
        # Small enough that the search has to widen.
        patch.setattr(solver, "FIRST_POOL", 10)
        patch.setattr(bounds, "MOST_TABLE_CELLS", table_cells)
        try:
            found = solve(
                contest, count=count, lock=locked, exclude=barred, min_different=different, max_exposure=exposure
            ).lineups
        except InputError as error:
            assert "No lineup is possible" in str(error)
            found = []
    earlier, uses, by_id = [], Counter(), {listing.site_id: listing for listing in contest.listings}
    for lineup in [*found, None][:count]:
        spent = [name for name, times in uses.items() if times >= count * exposure / 100 and name not in locked]
        best = best_total(contest, earlier, different, locked, barred + spent)
        if lineup is None:
            assert best is None
        else:
            assert_legal(contest, lineup)
            assert lineup.projection == pytest.approx(best, abs=1e-3)
            names = {seat.name for seat in lineup.players}
            assert names >= set(locked) and not names & set(barred + spent)
            assert all(len(names - {one.name for one in other}) >= different for other in earlier if different > 1)
            earlier.append([by_id[seat.id] for seat in lineup.players])
            uses.update(names)


@pytest.mark.parametrize("seed", range(4))
def test_late_swap_keeps_locked_slots_and_makes_the_most_of_the_rest(seed):
    contest, later = random_contest(seed, DK_CLASSIC, 50, games=2), NOW + timedelta(minutes=90)
    by_id = {listing.site_id: listing for listing in contest.listings}
    weak = solve(replace(contest, listings=[replace(one, average=-one.average) for one in contest.listings])).lineups[0]
    entry = Entry(("1",), tuple(by_id[seat.id] for seat in weak.players))
    [swapped] = solve(replace(contest, entries=(entry,)), later).lineups
    fixed = [(one, slot) for one, slot in zip(entry.lineup, DK_CLASSIC.slots, strict=True) if one.tip <= later]
    assert fixed
    assert_legal(contest, swapped)
    assert [(by_id[seat.id], seat.slot) for seat in swapped.players if by_id[seat.id].tip <= later] == fixed
    begun = [one.name for one in contest.listings if one.tip <= later]
    assert swapped.projection == pytest.approx(best_total(contest, barred=begun, fixed=fixed), abs=1e-3)


def test_the_latest_games_take_the_flexible_slots():
    contest = random_contest(1, DK_CLASSIC, 60)
    by_id = {listing.site_id: listing for listing in contest.listings}
    for lineup in solve(contest, count=20).lineups:
        utility = by_id[lineup.players[-1].id]
        assert all(by_id[seat.id].tip <= utility.tip for seat in lineup.players if seat.slot in utility.slots)


@pytest.mark.parametrize(
    ("change", "options", "cause"),
    [
        (lambda one: replace(one, game="the only one"), {}, "at least 2 games"),
        (lambda one: replace(one, slots=one.slots - {"C"}), {}, "left for the C slot"),
        (lambda one: replace(one, salary=one.salary + 4000), {}, r"\$50,000 salary cap"),
        (lambda one: replace(one, postponed=True), {}, "Left out: 40 postponed"),
        (lambda one: one, {"lock": [f"Player {number:03d}" for number in range(9)]}, "you locked 9"),
        (lambda one: one, {"lock": ["Player 001"], "exclude": ["player 001"]}, "he is excluded"),
        (lambda one: replace(one, status=Status.OUT), {"lock": ["Player 001"]}, "he is ruled out"),
        (lambda one: one, {"exclude": ["Nikola Jokic"]}, "“Nikola Jokic” is not on this slate"),
        (lambda one: one, {"lock": ["Nikola Jokic"]}, "not on this slate"),
        (lambda one: one, {"count": 151}, "between 1 and 150"),
        (lambda one: one, {"max_exposure": 0.4}, "percentage"),
        (lambda one: one, {"tournament": True}, "needs our projections"),
    ],
)
def test_what_prevents_a_lineup_is_named(change, options, cause):
    contest = random_contest(2, DK_CLASSIC, 40)
    with pytest.raises(InputError, match=cause):
        solve(replace(contest, listings=list(map(change, contest.listings))), **options)


def test_at_the_time_limit_it_gives_what_it_has(monkeypatch):
    ticks = iter(range(10**6))
    monkeypatch.setattr(solver.time, "monotonic", lambda: next(ticks) / 20)
    said = solve(random_contest(3, DK_CLASSIC, 60), count=150)
    assert 0 < len(said.lineups) < 150
    assert "10-second limit" in said.notes[0]


def test_a_wide_range_of_salaries_takes_bounded_memory(monkeypatch):
    contest = random_contest(4, DK_CLASSIC, 300)
    listings = [replace(one, salary=50 + 50 * number) for number, one in enumerate(contest.listings)]
    monkeypatch.setattr(solver, "FIRST_POOL", len(listings))
    tracemalloc.start()
    try:
        [lineup] = solve(contest := replace(contest, listings=listings), seconds=600).lineups
        assert tracemalloc.get_traced_memory()[1] < 100e6
    finally:
        tracemalloc.stop()
    assert_legal(contest, lineup)


def test_at_the_memory_limit_it_gives_what_it_has(monkeypatch):
    monkeypatch.setattr(solver, "MOST_NODES", 60)
    said = solve(random_contest(3, DK_CLASSIC, 60), count=150)
    assert 0 < len(said.lineups) < 150 and "memory limit" in said.notes[0]


def test_locks_on_players_listed_many_times_are_refused_at_once():
    contest = random_contest(3, DK_CLASSIC, 80)
    listings = [
        replace(one, name=f"Player {number % 8}", team=f"T{number % 8}") for number, one in enumerate(contest.listings)
    ]
    with pytest.raises(InputError, match=r"memory limit|No lineup is possible"):
        solve(replace(contest, listings=listings), lock=[f"Player {number}" for number in range(8)])
