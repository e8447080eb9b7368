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
    inputs = inputs.assign(log_days_away=0.0, minutes_regular_season=np.nan)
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


@pytest.mark.parametrize(
    ("draft_pick", "years_away", "words"),
    [(1, np.nan, "a No. 1 pick"), (61, np.nan, "a newcomer"), (2, 2.8, "Last played about 3 years ago")],
)
def test_a_line_without_recent_games_says_what_it_rests_on(forecast, draft_pick, years_away, words):
    row = forecast.projections.rows[0]._replace(athlete_id=-5, draft_pick=draft_pick, years_away=years_away)
    assert words in main_reasons(forecast, row, 20, DRAFTKINGS)[0].text
