import csv
from io import StringIO

import pytest

from engine.advice.lineups.build import build_lineups
from engine.advice.lineups.lineup import LineupOptions
from engine.advice.lineups.slate_projections import project_contest
from engine.advice.lineups.upload import upload_csv
from engine.core.errors import InputError
from engine.domain.contest_rules import DK_CLASSIC, DK_SHOWDOWN, FD_CLASSIC, FD_CLASSIC_2026
from engine.domain.injuries import Status
from engine.sources.uploads.salary_files import open_contest, read_contest
from tests.conftest import NOW, REAL_NOW, stars, with_injuries
from tests.engine.advice.lineups.oracle import assert_legal
from tests.salary_files import draftkings_file, fanduel_file
from tests.shared import SHARED, needs_shared

EXPORTS = sorted([*SHARED.glob("draftkings/*.csv"), *SHARED.glob("fanduel/*.csv")])


@needs_shared
@pytest.mark.parametrize("path", EXPORTS, ids=lambda path: path.stem)
def test_every_real_export_gives_legal_lineups_and_an_upload(path):
    contest = open_contest(path)
    assert contest.rules == (
        FD_CLASSIC if "FanDuel" in path.name else DK_SHOWDOWN if "showdown" in path.name else DK_CLASSIC
    )
    built = build_lineups(contest, None, LineupOptions(count=3), NOW)
    by_id = {listing.site_id: listing for listing in contest.listings}
    assert len(built.lineups) == 3
    for lineup in built.lineups:
        assert_legal(contest, lineup)
        free = [by_id[seat.id] for seat in lineup.players if not seat.locked]
        assert not any(one.started or one.postponed or one.status == Status.OUT for one in free)
    header, first, *_ = csv.reader(StringIO(upload_csv(contest, built).decode()))
    assert tuple(header) == (*contest.entry_header, *contest.rules.slots)
    assert first[len(contest.entry_header) :] == [seat.id for seat in built.lineups[0].players]


@needs_shared
def test_the_best_150_of_the_large_slate():
    contest = open_contest(SHARED / "draftkings/DKSalaries_classic_20250212_large.csv")
    built = build_lineups(contest, None, LineupOptions(count=150), NOW)
    totals = [lineup.projection for lineup in built.lineups]
    assert (round(totals[0], 2), round(totals[-1], 2), round(sum(totals), 2)) == (358.14, 352.09, 53_020.75)
    assert "not today" in built.notes[0]


@needs_shared
def test_a_real_late_swap_moves_no_locked_player():
    contest = open_contest(SHARED / "draftkings/DKEntries_lateswap_locked_20250209.csv")
    built = build_lineups(contest, None, LineupOptions(), NOW)
    for entry, lineup in zip(contest.entries, built.lineups, strict=True):
        kept = [listing.site_id if listing.started else None for listing in entry.lineup]
        assert [seat.id if seat.locked else None for seat in lineup.players] == kept


def test_our_projections_price_a_real_slate(real_forecast):
    contest = open_contest(SHARED / "draftkings/DKSalaries_classic_20250212_large.csv")
    built = build_lineups(contest, project_contest(real_forecast, contest), LineupOptions(), REAL_NOW)
    assert 240 < built.lineups[0].projection < 380
    assert all(listing.average < 15 for listing in contest.listings if listing.name in built.unmatched)


def test_the_out_are_left_out_the_doubtful_flagged_and_strangers_listed(forecast):
    star, mate = stars(forecast)
    contest = read_contest(draftkings_file(forecast, {star.name: 3000}, strangers=["Nobody Known"]), "dk.csv")

    def best(news, **options):
        return build_lineups(contest, project_contest(news, contest), LineupOptions(**options), NOW)

    healthy = best(forecast)
    [lineup] = healthy.lineups
    assert star.name in [seat.name for seat in lineup.players]
    assert lineup.p10 < lineup.projection < lineup.p90
    assert (healthy.unmatched, healthy.notes) == (["Nobody Known"], [])
    hurt = with_injuries(forecast, {star.athlete_id: Status.OUT, mate.athlete_id: Status.DAY_TO_DAY})
    doubts = {seat.name: seat.doubt for seat in best(hurt, lock=[mate.name]).lineups[0].players}
    assert star.name not in doubts and doubts[mate.name] == Status.DAY_TO_DAY
    assert best(forecast, tournament=True).lineups[0].projection <= lineup.projection + 1e-3


def test_a_file_saved_again_by_a_spreadsheet_reads_the_same(forecast):
    clean = draftkings_file(forecast)
    saved = "Tonight\r\n\r\n" + clean.decode().replace(",", ";").replace(".", ",").replace("TeamAbbrev", "TEAMABBREV")
    assert read_contest(saved.encode("cp1252"), "dk.csv") == read_contest(clean, "dk.csv")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text * 400, "the limit is 2 MB"),
        (lambda text: "name,points\nA,3\n", "not a DraftKings or FanDuel"),
        (lambda text: "", "not a DraftKings or FanDuel"),
        (lambda text: text.replace("PG/G/UTIL", "QB"), "position QB"),
        (lambda text: text.replace(",10001,", ",1.0E+04,"), "not a whole id"),
        (lambda text: text.replace("01/15/2025", "15/01/2025"), "month/day/year"),
        (lambda text: text.replace("AvgPointsPerGame", "Avg"), "no column AvgPointsPerGame"),
        (lambda text: text.replace(",10001,", f",{'9' * 16_000}x,"), "line 2: ID .* longer than 100 characters"),
        (lambda text: text.replace(",10001,", "," * 50_000), "line 2: the row is longer"),
        (lambda text: text + "\n" + text.splitlines()[1].replace("10001", "99999"), "listed twice"),
        (lambda text: text + ("\n" + text.splitlines()[1]) * 1200, "more than 1,200 rows"),
        (lambda text: "Name + ID,Name,ID,Roster Position\nAl (1),Al,1,T1", "Tiers contest, which is not supported"),
    ],
)
def test_a_wrong_file_is_refused_with_the_reason(forecast, spoil, cause):
    with pytest.raises(InputError, match=cause):
        read_contest(spoil(draftkings_file(forecast).decode()).encode(), "dk.csv")


def test_no_cell_that_we_write_can_run_as_a_formula(forecast):
    table = "".join(f"{',' * 13}{line}\n" for line in draftkings_file(forecast).decode().splitlines())
    entries = "Entry ID,Contest Name,Contest ID,Entry Fee,PG,SG,SF,PF,C,G,F,UTIL\n1,=1+1,@A1,-$1\n2,+SUM(A1),5,$1\n"
    contest = read_contest((entries + table).encode(), "entries.csv")
    rows = list(csv.reader(StringIO(upload_csv(contest, build_lineups(contest, None, LineupOptions(), NOW)).decode())))
    assert [row[:4] for row in rows[1:]] == [["1", "'=1+1", "'@A1", "'-$1"], ["2", "'+SUM(A1)", "5", "$1"]]


def test_fanduels_rosters_are_told_apart_and_a_forward_is_no_centre():
    assert read_contest(fanduel_file(), "fd.csv").rules == FD_CLASSIC
    contest = read_contest(fanduel_file(flexible=True), "fd.csv")
    assert contest.rules == FD_CLASSIC_2026
    assert contest.listings[2].slots == {"SF", "G/F", "F/C", "UTIL"}
    built = build_lineups(contest, None, LineupOptions(), NOW)
    assert_legal(contest, built.lineups[0])
    assert upload_csv(contest, built).startswith(b"PG,SG,SF,PF,C,G/F,F/C,UTIL,UTIL")
