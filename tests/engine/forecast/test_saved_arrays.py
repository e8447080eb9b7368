from dataclasses import replace
from itertools import count

import numpy as np

from engine.domain.injuries import Injury, Status
from engine.domain.news import News
from engine.forecast.saved_arrays import saved_arrays


def test_arrays_are_made_again_only_after_news_a_new_schedule_or_damage(forecast, tmp_path):
    published = replace(forecast.snapshot.published, folder=tmp_path / "snapshots" / "one")
    forecast, calls = replace(forecast, snapshot=replace(forecast.snapshot, published=published)), count()

    def call_number(**changes):
        return saved_arrays(replace(forecast, **changes), "kind", lambda: {"call": np.array(next(calls))})["call"]

    assert [call_number(), call_number()] == [0, 0]
    (saved,) = (tmp_path / "live" / "kind").iterdir()
    saved.write_bytes(saved.read_bytes()[:50])
    assert [call_number(), call_number()] == [1, 1]
    assert call_number(news=News(injuries={1: Injury(Status.OUT, out_for_season=True)})) == 2
    assert call_number(coming=forecast.coming[:-2]) == 3
