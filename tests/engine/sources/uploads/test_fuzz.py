"""Damaged files get an answer or a one-line refusal, in bounded memory."""

import tracemalloc
from contextlib import contextmanager
from io import BytesIO

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.advice.lineups.build import build_lineups
from engine.advice.lineups.lineup import LineupOptions
from engine.advice.lineups.upload import upload_csv
from engine.advice.similar_in_file import SeasonTotalsSearch
from engine.core.errors import InputError
from engine.sources.uploads.imports import import_table
from engine.sources.uploads.salary_files import read_contest
from engine.sources.uploads.season_totals import COLUMNS, SeasonTotals
from engine.store.seasons import SeasonStore
from engine.store.tables import SALARIES
from tests.conftest import NOW
from tests.salary_files import fanduel_file

MOST_BYTES = 100_000_000
CELLS = st.text(max_size=6) | st.sampled_from(
    [
        *("", '"', '"a\nb"', "\0", "\r", "-1", "0", "50", "99950", "1e99", "nan", "inf", "2.902", '"1,5"', "(3)", "²"),
        *("9" * 99, "9" * 16_000 + "x", "," * 30_000, "a" * 150, "UTIL", "CPT", "/", "T1", "Entry ID", "Salary"),
        *("Postponed", "In Progress", "A@B 12/31/9999 11:00PM ET", "1003 (LOCKED)", "77-3 (LOCKED)", "P3", "O"),
    ]
)
DRAFTKINGS = "\n".join(
    [
        "Entry ID,Contest Name,PG,SG,SF,PF,C,G,F,UTIL",
        "1,Cup,1000 (LOCKED),1001,1002,1003,1004,1005,1006,",
        "," * 11 + "Name + ID,Name,ID,Roster Position,Salary,Game Info,TeamAbbrev,AvgPointsPerGame",
        *(
            "," * 11
            + f"x,P{at},{1000 + at},PG/SG/SF/PF/C/G/F/UTIL,5000,A@B{at % 2} 01/15/2025 11:00PM ET,B{at % 2},{at}"
            for at in range(12)
        ),
    ]
)
SEASON = "\n".join(
    [",".join(["player", *COLUMNS]), *(",".join([f"Al {name}", *[str(len(name))] * 26]) for name in ("Bo", "Cyd", "X"))]
)
IMPORT = "game_id,athlete_id,salary,positions\n1,2,3000,PG\n1,3,4500,C"


@st.composite
def damaged(draw, text):
    rows = [line.split(",") for line in text.splitlines()]
    for _ in range(draw(st.integers(1, 3))):
        row = rows[draw(st.integers(0, len(rows) - 1))]
        place, change = -draw(st.integers(1, len(row))), draw(st.sampled_from(["set", "set", "insert", "repeat"]))
        if change == "repeat":
            rows.append(list(row))
        elif change == "insert":
            row.insert(place, draw(CELLS))
        else:
            row[place] = draw(CELLS)
    content = "\n".join(map(draw(st.sampled_from(",;\t")).join, rows)).encode(
        draw(st.sampled_from(["utf-8", "utf-16"]))
    )
    return content[: draw(st.none() | st.integers(0, len(content)))]


@contextmanager
def answered_or_refused():
    tracemalloc.start()
    try:
        yield
    except InputError as error:
        assert "\n" not in str(error) and len(str(error)) < 400
    finally:
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    assert peak < MOST_BYTES


@given(damaged(DRAFTKINGS) | damaged(fanduel_file(entries=[[""] * 9]).decode()))
def test_salary_and_entry_files(content):
    with answered_or_refused():
        contest = read_contest(content, "slate.csv")
        upload = upload_csv(contest, build_lineups(contest, None, LineupOptions(), NOW))
        assert upload.count(b"\r\n") > max(1, len(contest.entries))


@given(damaged(SEASON))
def test_season_tables(content):
    with answered_or_refused():
        _, matches = SeasonTotalsSearch(SeasonTotals.read(content, "season.csv")).nearest("Al Bo")
        assert all(match.distance >= 0 for match in matches)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("imports")


@st.composite
def damaged_parquet(draw):
    cells = st.sampled_from(
        [1, 2.5, float("inf"), None, "7", "x\ny", "x" * 500, [1], b"1", True, pd.Timestamp(0), 2**63]
    )
    columns = {"game_id": 1, "athlete_id": 2, "salary": 3000, "positions": "C"}
    columns[draw(st.sampled_from([*columns, "Game ID"]))] = draw(cells)
    pd.DataFrame([columns]).to_parquet(file := BytesIO())
    content = bytearray(file.getvalue())
    if draw(st.booleans()):
        content[draw(st.integers(4, len(content) - 1))] = draw(st.integers(0, 255))
    return bytes(content)


@given(content=damaged(IMPORT) | damaged_parquet())
def test_imports(folder, content):
    (folder / "upload").write_bytes(content)
    with answered_or_refused():
        assert import_table(SeasonStore(folder), SALARIES, folder / "upload")[0] > 0
