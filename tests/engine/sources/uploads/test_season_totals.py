import pandas as pd
import pytest

from engine.advice import similar_in_file
from engine.core.errors import InputError
from engine.sources.uploads.season_totals import COLUMNS, SeasonTotals


def read(minutes, count="40", rate="0.512", separator=",", headings=COLUMNS):
    cells = [minutes if column == "mp" else rate if "%" in column else count for column in COLUMNS]
    rows = [["player", *headings], ["Al Able", *cells], ["Bo Baker", *cells], ["Source: a footnote"]]
    return SeasonTotals.read("\n".join(map(separator.join, rows)).encode(), "season.csv").stats


@pytest.mark.parametrize(("minutes", "rate", "separator"), [("2.902", "0.512", ","), ("2,902", "0,512", ";")])
def test_thousands_written_with_the_decimal_mark_are_refused(minutes, rate, separator):
    with pytest.raises(InputError, match=r"line 2: mp .* could be a decimal or thousands"):
        read(minutes, rate=rate, separator=separator)


def test_three_places_are_read_where_the_file_shows_what_they_mean():
    assert read("2.902", rate="0,512", separator=";").mp[0] == 2902
    assert read('"2,902"', rate="1.000").mp[0] == 2902
    assert read("2.902", count="0.750").mp[0] == 2.902


@pytest.mark.parametrize("percent", ["_percent", "_pct", ".", " %"])
def test_percentages_go_by_several_names(percent):
    headings = [("x" * column[0].isdigit() + column).replace("%", percent) for column in COLUMNS]
    assert read("2902", headings=headings).equals(read("2902"))


def test_a_table_too_long_to_index_is_still_searched(monkeypatch):
    monkeypatch.setattr(similar_in_file, "MOST_INDEXED", 2)
    names = ["Al Able", "Bo Baker", "Cy Clark", "Di Dončić"]
    totals = SeasonTotals(names, [None] * 4, pd.DataFrame(dict.fromkeys(COLUMNS, (1.0, 8.0, 3.0, 9.0))))
    player, matches = similar_in_file.SeasonTotalsSearch(totals).nearest("doncic")
    assert (player, matches[0].player) == ("Di Dončić", "Bo Baker")


def test_a_footnote_is_not_a_player():
    assert len(read("2902")) == 2
