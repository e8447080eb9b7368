import pandas as pd

from engine.features.form import Form
from engine.features.slate import Knowing
from engine.models.player.examples import Examples
from engine.models.player.starters import StartersModel, starter_inputs


def test_likely_starters_make_five_and_beat_naming_the_last_games(real_history):
    history = real_history.since(2023).as_of(pd.Timestamp("2024-01-15", tz="UTC"))
    examples = Examples.of(history, Form.of(history), Knowing.MORNING)
    past, coming = (examples.where(examples.slate.season == season) for season in (2023, 2024))
    slate, fit = coming.slate, coming.slate.availability > 0
    chance = StartersModel.fit(past).predict(slate, starter_inputs(slate, coming.inputs))
    as_last_time = coming.inputs.started_lately.fillna(0).round()
    assert ((chance - coming.started) ** 2)[fit].mean() < 0.6 * ((as_last_time - coming.started) ** 2)[fit].mean()
    assert (chance * slate.availability).groupby([slate.game_id, slate.team_id]).sum().between(4.5, 5.5).mean() > 0.97


def test_a_known_five_is_not_guessed_at(history, snapshot):
    examples = Examples.of(history.since(2025), Form.of(history.since(2025)), Knowing.LINEUPS)
    assert (snapshot.player_model.starters.with_lineups(examples).inputs.starter == examples.started).all()
