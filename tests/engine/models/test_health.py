import pandas as pd
import pytest

from engine.features.form import Form
from engine.features.slate import past_slate
from engine.models.availability.health import HealthModel


def test_those_who_sat_hurt_were_the_doubted_ones(real_history):
    history = real_history.since(2023).as_of(pd.Timestamp("2024-05-01", tz="UTC"))
    form = Form.of(history)
    slate = form.in_hindsight(past_slate(history))
    health_model, coming = HealthModel.fit(form, slate[slate.day < "2024-01-01"]), slate[slate.day >= "2024-01-01"]
    foreseen = health_model.before_tip_off(form, coming).availability
    assert ((foreseen - coming.availability) ** 2).mean() < 0.85 * coming.availability.var()
    assert foreseen.mean() == pytest.approx(coming.availability.mean(), abs=0.01)
    pd.testing.assert_series_equal(
        health_model.before_tip_off(form, coming.assign(availability=0.0)).availability, foreseen
    )
