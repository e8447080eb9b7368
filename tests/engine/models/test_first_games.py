from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from engine.advice.reasons import main_reasons
from engine.domain.counts import NEWCOMER_RATES
from engine.domain.scoring import DRAFTKINGS
from engine.models.player.examples import Examples, Expectation
from engine.models.player.first_games import FirstGamesModel

FIRST_PICK, UNDRAFTED_ROOKIE, VETERAN = range(3)


def test_a_high_pick_is_learnt_to_play_more_and_a_veteran_is_left_alone():
    who = np.arange(600) % 3
    slate = pd.DataFrame({"athlete_id": who, "season": 2020 + np.arange(600) // 300, "availability": 1.0})
    inputs = pd.DataFrame({"career_games": 150.0 * (who == VETERAN), "team_season_games": 1.0})
    inputs = inputs.assign(log_days_away=0.0, minutes_regular_season=np.nan, minutes_ewm_3=np.nan)
    played = (who != UNDRAFTED_ROOKIE) | (np.arange(600) % 5 == 0)
    minutes = np.array([28.0, 5.0, 12.0])[who] * played
    examples = Examples(slate, inputs, played, played, played, minutes, minutes[:, None] * NEWCOMER_RATES)
    form = SimpleNamespace(bios=pd.DataFrame({"athlete_id": [FIRST_PICK], "draft_pick": [1.0]}))

    def alike(slate, inputs):
        ones = np.ones(len(slate))
        return Expectation(0.6 * ones, 12 * ones, 12 * ones[:, None] * NEWCOMER_RATES, 5 * ones)

    model = FirstGamesModel.fit(form, examples, SimpleNamespace(predict=alike))
    expected = model.corrected(form, slate[:3], inputs[:3], alike(slate[:3], inputs[:3]))
    assert expected.minutes == pytest.approx([28, 5, 12], abs=1.5)
    assert expected.plays == pytest.approx([1, 0.2, 0.6], abs=0.08)
    assert expected.counts[FIRST_PICK] / expected.minutes[FIRST_PICK] == pytest.approx(NEWCOMER_RATES, rel=0.02)


def test_a_starter_rested_last_spring_gets_his_minutes_back_and_a_benched_reserve_does_not():
    starter = np.arange(600) % 2 == 0
    slate = pd.DataFrame({"athlete_id": starter * 1, "season": 2020 + np.arange(600) // 300, "availability": 1.0})
    usual, played = np.where(starter, 35.0, 20.0), np.ones(600, bool)
    inputs = pd.DataFrame({"minutes_regular_season": usual, "minutes_ewm_3": usual - 7})
    inputs = inputs.assign(career_games=150.0, team_season_games=0.0, log_days_away=np.log1p(190))
    minutes = np.where(starter, usual, usual - 7)
    examples = Examples(slate, inputs, played, played, played, minutes, minutes[:, None] * NEWCOMER_RATES)
    form = SimpleNamespace(bios=pd.DataFrame({"athlete_id": [0], "draft_pick": [20.0]}))

    def as_lately(slate, inputs):
        lately, ones = inputs.minutes_ewm_3.to_numpy(), np.ones(len(slate))
        return Expectation(0.9 * ones, lately, lately[:, None] * NEWCOMER_RATES, 5 * ones)

    model = FirstGamesModel.fit(form, examples, SimpleNamespace(predict=as_lately))
    for team_games, right in ((0.0, [35, 13]), (20.0, [28, 13])):
        then = inputs[:2].assign(team_season_games=team_games)
        expected = model.corrected(form, slate[:2], then, as_lately(slate[:2], then))
        assert expected.minutes == pytest.approx(right, abs=0.6)


@pytest.mark.parametrize(
    ("draft_pick", "years_away", "words"),
    [(1, np.nan, "a No. 1 pick"), (61, np.nan, "a newcomer"), (2, 2.8, "Last played about 3 years ago")],
)
def test_a_line_without_recent_games_says_what_it_rests_on(forecast, draft_pick, years_away, words):
    row = forecast.projections.rows[0]._replace(athlete_id=-5, draft_pick=draft_pick, years_away=years_away)
    assert words in main_reasons(forecast, row, 20, DRAFTKINGS)[0].text
