from dataclasses import replace

import pandas as pd
import pytest

from engine.features.form import Form
from engine.features.slate import past_slate
from engine.news import News
from engine.outlook import build_outlook
from engine.projection.fitness import Fitness
from engine.projection.rosters import unlisted_share


def test_those_who_sat_hurt_were_the_doubted_ones(real_history):
    history = real_history.since(2023).as_of(pd.Timestamp("2024-05-01", tz="UTC"))
    form = Form.of(history)
    slate = form.in_hindsight(past_slate(history))
    fitness, coming = Fitness.fit(form, slate[slate.day < "2024-01-01"]), slate[slate.day >= "2024-01-01"]
    foreseen = fitness.foreseen(form, coming).present
    assert ((foreseen - coming.present) ** 2).mean() < 0.85 * coming.present.var()
    assert foreseen.mean() == pytest.approx(coming.present.mean(), abs=0.01)
    pd.testing.assert_series_equal(fitness.foreseen(form, coming.assign(present=0.0)).present, foreseen)


def test_an_injury_list_is_trusted_as_far_as_it_has_shown_who_would_sit(real_outlook):
    snapshot, now = real_outlook.snapshot, real_outlook.now
    unproven = News(injuries_at=now)
    thorough = replace(unproven, listed_on={day: frozenset(sat) for day, sat in snapshot.excused_on.items()})
    patchy = replace(unproven, listed_on=dict.fromkeys(snapshot.excused_on, frozenset()))
    assert unlisted_share(snapshot, unproven) == unlisted_share(snapshot, thorough) == 0
    assert unlisted_share(snapshot, patchy) > 0.9

    def chance_after_sitting_hurt(news):
        rows = build_outlook(snapshot, news, now).board.rows
        sat_hurt = snapshot.form.players.query("hurt_last == 1 and minutes_8 > 20").owner
        return rows.play_probability[rows.athlete_id.isin(sat_hurt) & (rows.games_missed == 0)].mean()

    assert chance_after_sitting_hurt(thorough) > 0.8
    assert chance_after_sitting_hurt(patchy) < chance_after_sitting_hurt(thorough) - 0.15
