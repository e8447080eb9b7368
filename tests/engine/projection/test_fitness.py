import pandas as pd
import pytest

from engine.features.form import Form
from engine.features.slate import past_slate
from engine.projection.fitness import Fitness


def test_those_who_sat_hurt_were_the_doubted_ones(real_history):
    history = real_history.since(2023).as_of(pd.Timestamp("2024-05-01", tz="UTC"))
    form = Form.of(history)
    slate = form.in_hindsight(past_slate(history))
    fitness, coming = Fitness.fit(form, slate[slate.day < "2024-01-01"]), slate[slate.day >= "2024-01-01"]
    foreseen = fitness.foreseen(form, coming).present
    assert ((foreseen - coming.present) ** 2).mean() < 0.85 * coming.present.var()
    assert foreseen.mean() == pytest.approx(coming.present.mean(), abs=0.01)
    pd.testing.assert_series_equal(fitness.foreseen(form, coming.assign(present=0.0)).present, foreseen)
