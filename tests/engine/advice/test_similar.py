import numpy as np
import pandas as pd
import pytest

from engine.advice.similar import similar_players
from engine.advice.similar_in_file import SeasonTotalsSearch
from engine.core.errors import InputError
from engine.sources.uploads.season_totals import COLUMNS, SeasonTotals
from tests.conftest import stars
from tests.shared import SHARED, needs_shared


@pytest.fixture
def table():
    numbers = pd.DataFrame(np.random.default_rng(0).integers(1, 900, (12, len(COLUMNS))), columns=COLUMNS, dtype=float)
    numbers[[column for column in COLUMNS if "%" in column]] /= 1000
    numbers.loc[3, "3p%"] = np.nan
    return pd.concat([pd.Series([f"José {letter * 4}" for letter in "abcdefghijkl"], name="player"), numbers], axis=1)


def matches(text, encoding="utf-8"):
    return SeasonTotalsSearch(SeasonTotals.read(text.encode(encoding), "season.csv")).nearest("jose aaaa")[1]


def test_matches_are_the_nearest_by_z_scores(forecast):
    said = similar_players(forecast, stars(forecast)[0].name)
    distances = [match.distance for match in said.matches]
    assert distances == sorted(distances)
    assert {match.season for match in said.matches} == {2025}
    nearest = said.matches[0]
    assert nearest.player != said.subject.player
    apart = [nearest.scores[stat] - score for stat, score in said.subject.scores.items()]
    assert nearest.distance == pytest.approx(np.linalg.norm(apart), rel=1e-4)
    assert said.next_season.points == pytest.approx(said.subject.points, rel=0.25)


def test_all_seasons_at_the_same_age_shows_what_came_next(forecast):
    said = similar_players(forecast, stars(forecast)[0].name, 2024, all_seasons=True, same_age=True)
    assert {match.age for match in said.matches} == {said.subject.age}
    assert len({match.player for match in said.matches}) == 5
    assert all((match.next_points is None) == (match.season == 2025) for match in said.matches)


def test_a_season_he_did_not_play_lists_those_he_did(forecast):
    with pytest.raises(InputError, match="2023, 2024, 2025"):
        similar_players(forecast, stars(forecast)[0].name, 2010)


def test_a_table_reads_the_same_however_it_was_saved(table):
    clean = matches(table.to_csv(index=False))
    shouting = table.rename(columns=str.upper)
    assert matches("Totals\n\n" + shouting.to_csv(sep=";", decimal=","), "cp1252") == clean
    assert matches(table.to_csv(index=False, sep="\t", na_rep="NA"), "utf-16") == clean
    one_team_of_a_traded_player = table.iloc[[5]].assign(g=1, pts=3)
    assert matches(pd.concat([table, one_team_of_a_traded_player]).to_csv(index=False)) == clean


def test_a_missing_column_is_named(table):
    with pytest.raises(InputError, match="no column ast"):
        matches(table.drop(columns="ast").to_csv())


@needs_shared
def test_lebrons_nearest_in_the_tutorials_table():
    _, found = SeasonTotalsSearch.open(SHARED / "seeds/nba_2013.csv").nearest("lebron")
    assert [(match.player, round(match.distance, 4)) for match in found[:3]] == [
        ("Carmelo Anthony", 4.1719),
        ("Monta Ellis", 4.2068),
        ("Goran Dragic", 4.3826),
    ]
