import numpy as np
import pandas as pd
import pytest

from engine.core.errors import InputError
from engine.domain.counts import NEWCOMER_RATES, stat_lines
from engine.domain.scoring import COLUMN, STATS
from engine.evaluation.backtests.careers import backtest_careers, career_forecasts
from engine.models.similarity.careers import Careers, share_of_season
from engine.models.similarity.seasons import described


@pytest.fixture(scope="module")
def table():
    """A made-up league in which minutes grow until 26 and then fall, and half of those over 32 leave each year."""
    random, rows, born = np.random.default_rng(0), [], {}
    for athlete_id in range(500):
        season, age, minutes = int(random.integers(2003, 2021)), 20, random.uniform(8, 22)
        born[athlete_id] = pd.Timestamp(season - age - 1, 8, 1)
        while season <= 2020 and (age <= 33 or random.random() < 0.5):
            if season >= 2014:
                rows.append((season, athlete_id, int(random.integers(50, 83)), max(4, minutes + random.normal())))
            season, age, minutes = season + 1, age + 1, minutes + (2 if age < 26 else -1.5)
    averages = pd.DataFrame(rows, columns=["season", "athlete_id", "games", "played"])
    minutes = averages.pop("played").to_numpy()
    counts = minutes[:, None] * NEWCOMER_RATES * random.uniform(0.95, 1.05, (len(rows), len(NEWCOMER_RATES)))
    averages[list(STATS)] = stat_lines(minutes, counts)
    return described(averages, pd.DataFrame({"athlete_id": list(born), "born": born.values(), "draft_pick": np.nan}))


def test_the_young_grow_the_old_fade_and_leavers_count_as_no_games(table):
    now = table.assign(share_played=share_of_season(table))[table.season == 2020].reset_index(drop=True)
    paths = Careers.fit(table[table.season < 2020]).project(now)
    change = paths.stat_lines[..., COLUMN["minutes"]] - now.minutes.to_numpy()[:, None]
    np.testing.assert_allclose(change[now.age == 21].mean(axis=0), [2, 4, 6], atol=1)
    assert (np.diff(change[now.age == 29].mean(axis=0), prepend=0) < -0.5).all()
    assert paths.chance_out[now.age == 24].max() < 0.05 < 0.3 < paths.chance_out[now.age == 34, 0].mean()
    assert paths.games[now.age == 34, 2].mean() < 20 < 60 < paths.games[now.age == 24, 2].mean()


@pytest.mark.parametrize(("first", "ahead"), [(2020, 0), (2019, 0), (2018, 1), (2016, 3)])
def test_few_stored_seasons_give_fewer_seasons_ahead(table, first, ahead):
    now = table.assign(share_played=0.8, age=np.nan).tail(3).reset_index(drop=True)
    paths = Careers.fit(table[table.season.between(first, 2019)]).project(now)
    assert paths.stat_lines.shape == (3, ahead, len(STATS)) and np.isfinite(paths.stat_lines).all()


def test_the_backtest_beats_no_change_and_ignores_the_future(table):
    table = table[table.season >= 2017]
    figures = backtest_careers(table, [2020])
    assert figures["ahead_1_total_rmse"] < figures["ahead_1_same_total_rmse"]
    rewritten = table.copy()
    rewritten.loc[table.season == 2020, [*STATS, "games"]] //= 2
    forecast = ["athlete_id", "ahead", "points", "games", "chance_out"]
    pd.testing.assert_frame_equal(*(career_forecasts(one, [2020])[forecast] for one in (table, rewritten)))
    with pytest.raises(InputError, match="Sync earlier seasons"):
        backtest_careers(table, [2018])
