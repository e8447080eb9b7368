import pandas as pd
import pytest

from engine.core.errors import InputError
from engine.sources.uploads.imports import import_table
from engine.store.seasons import SeasonStore
from engine.store.tables import BETTING_LINES, HALVES, SALARIES
from tests.shared import SHARED, needs_shared


def imported(tmp_path, content, table=BETTING_LINES):
    path = tmp_path / "upload.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    store = SeasonStore(tmp_path)
    import_table(store, table, path)
    return store.read_all(table)


@pytest.mark.parametrize(
    "content",
    [
        "game_id,home_spread,total\n1,-3.5,221\n2,4,\n",
        "\ufeffGame ID;Home Spread;TOTAL\r\n1;-3,5;221\r\n\r\n2;+4;NA\r\n;;\r\n",
        "Closing lines, 2025\n\ntotal\tgame_id\thome_spread\n221\t1.0\t−3.5\n\t2\t4\n".encode("utf-16"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, content):
    assert imported(tmp_path, content).fillna(0).to_numpy().tolist() == [[1, -3.5, 221], [2, 4, 0]]


def test_salaries_may_have_dollar_signs_and_thousands(tmp_path):
    rows = imported(tmp_path, "game_id;athlete_id;salary\n1;2;$7.500\n1;3;10,200\n", SALARIES)
    assert rows.salary.tolist() == [7500, 10200]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("game_id,total\n1,200\n", "no column home_spread"),
        ("game_id,home_spread\n1,pick\n", "line 2: home_spread “pick” is not a number"),
        ("game_id;home_spread\n1;1,500\n", "could be a decimal or thousands"),
        ("game_id,home_spread\n1,3\n1,4\n", "two different rows for game_id 1"),
        ("game_id,home_spread\n1,3,5\n", "more cells than the header"),
        ("game_id,home_spread\n,3\n", "no game_id"),
        ("game_id,home_spread\n", "no rows"),
        ("hello\n", "needs a header row"),
        (b"PK\x03\x04\0\0\x08\0\x81", "save it as CSV"),
        (b"PAR1 and no more", "cannot be read"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        imported(tmp_path, content)


def test_a_second_import_adds_and_corrects(tmp_path):
    imported(tmp_path, "game_id,home_spread\n1,3\n2,4\n")
    assert imported(tmp_path, "game_id,home_spread\n2,5\n3,6\n").home_spread.tolist() == [3, 5, 6]


@needs_shared
@pytest.mark.parametrize(
    ("table", "name"),
    [(HALVES, "first_half_teams"), (BETTING_LINES, "closing_lines"), (SALARIES, "draftkings_salaries")],
)
def test_the_real_tables_import_whole(tmp_path, table, name):
    path = SHARED / "tables" / f"{name}.parquet"
    assert import_table(SeasonStore(tmp_path), table, path)[0] == len(pd.read_parquet(path))


@pytest.mark.parametrize(
    ("rows", "change", "cause"),
    [
        (750_001, {}, "more than 750,000 rows"),
        (100, {"positions": "C" * 100_000}, "longer than 100 characters"),
        (1, {"game_id": 1.5}, "not a whole number"),
        (1, {"salary": float("inf")}, "too large"),
    ],
)
def test_a_small_parquet_file_that_holds_too_much_is_refused(tmp_path, rows, change, cause):
    table = pd.DataFrame({"game_id": 1, "athlete_id": 2, "salary": 3000} | change, index=range(rows))
    with pytest.raises(InputError, match=cause):
        imported(tmp_path, table.to_parquet(), SALARIES)
