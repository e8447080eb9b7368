from dataclasses import replace
from datetime import timedelta

import numpy as np
import pandas as pd
import pytest

from engine.domain.injuries import Injury, Status, injury_from
from engine.domain.news import News, RosterSpot
from engine.domain.scoring import COLUMN, DRAFTKINGS
from engine.forecast.rest_of_season import rest_of_season
from engine.forecast.season_outlook import season_outlook
from tests.conftest import NOW, stars


def outlook_with(forecast, injuries, **news):
    return season_outlook(forecast.snapshot, News(injuries=injuries, injuries_at=NOW, **news), forecast.coming)


@pytest.fixture(scope="module")
def healthy(forecast):
    return outlook_with(forecast, {})


def test_the_next_game_is_tonights_projection_and_every_line_adds_up(forecast):
    ahead, projections = rest_of_season(forecast), forecast.projections
    rows = np.flatnonzero(np.isfinite(ahead.tips).any(axis=1))
    first = np.isfinite(ahead.tips[rows]).argmax(axis=1)
    assert ahead.chance[rows, first] == pytest.approx(projections.column("play_probability")[rows])
    assert ahead.stat_lines[rows, first] == pytest.approx(projections.stat_lines[rows])
    assert not ahead.chance[np.isnan(ahead.tips)].any()
    stat = {name: ahead.mean_lines[:, column] for name, column in COLUMN.items()}
    assert stat["pts"] == pytest.approx(2 * stat["fgm"] + stat["fg3m"] + stat["ftm"], abs=1e-3)
    for made, tried in (("fgm", "fga"), ("fg3m", "fg3a"), ("ftm", "fta")):
        assert ((stat[made] >= 0) & (stat[made] <= stat[tried])).all()
    assert ((ahead.level_std > 0) & (ahead.level_std < 1)).all()


def test_a_regulars_season_is_near_his_average(forecast, healthy):
    averages = forecast.snapshot.averages(DRAFTKINGS).reindex(healthy.athlete_ids)
    regular = (averages.minutes > 25).to_numpy()
    ratio = DRAFTKINGS.weighted(healthy.mean_lines)[regular] / averages.points[regular]
    assert ratio.mean() == pytest.approx(1, abs=0.07)


def test_a_return_date_is_the_earliest_and_the_chance_then_rises(forecast, healthy):
    star = stars(forecast)[0]
    days = forecast.coming.day[forecast.coming.team_id == star.team_id]
    back_on = NOW + timedelta(days=(days.iloc[3].date() - NOW.date()).days)
    outlook = outlook_with(forecast, {star.athlete_id: Injury(Status.OUT, back_on=back_on)})
    row = outlook.athlete_ids.get_loc(star.athlete_id)
    chance = outlook.chance[row]
    assert not chance[:3].any()
    assert 0 < chance[3] < healthy.chance[row, 3] - 0.1
    assert chance[4:].max() > chance[3]


def test_a_torn_acl_or_achilles_ends_his_season_and_a_sore_one_does_not(forecast):
    reasons = {
        "Left Knee; Sprain/ACL tear": False,
        "Right Achilles; Tendon Repair": False,
        "Left Achilles; Soreness": True,
        "Left Knee; Partial ACL Tear": True,
    }
    ids = dict(zip(forecast.projections.frame.nlargest(20, "minutes").athlete_id.unique(), reasons, strict=False))
    outlook = outlook_with(forecast, {who: injury_from(Status.OUT, reason) for who, reason in ids.items()})
    assert {reason: outlook.chance[outlook.athlete_ids.get_loc(who)].any() for who, reason in ids.items()} == reasons


def test_teammates_gain_for_as_long_as_a_star_is_out(forecast, healthy):
    both = stars(forecast)
    rows = healthy.athlete_ids.get_indexer([star.athlete_id for star in both])
    frame = forecast.projections.frame
    teammates = healthy.athlete_ids.isin(frame.athlete_id[frame.team_id == both[0].team_id])
    teammates[rows] = False
    last = healthy.scheduled[rows[0]].sum() - 1

    def with_injury(injury):
        outlook = outlook_with(forecast, {star.athlete_id: injury for star in both})
        lift = (outlook.stat_lines - healthy.stat_lines)[teammates, last, COLUMN["minutes"]].sum()
        return outlook, lift

    done, lasting = with_injury(Injury(Status.OUT, out_for_season=True))
    _, passing = with_injury(Injury(Status.OUT))
    assert not done.chance[rows].any()
    assert (DRAFTKINGS.weighted(done.mean_lines[rows]) > 15).all()
    assert lasting > max(2 * passing, 2)


def test_with_no_schedule_a_first_pick_is_ahead_of_an_undrafted_rookie(forecast):
    frame = forecast.projections.frame
    team_id = frame.team_id.iloc[0]
    spots = [RosterSpot(who, "Veteran", "G") for who in set(frame.athlete_id[frame.team_id == team_id])]
    spots += [RosterSpot(9001, "First Pick", "F", draft_pick=1), RosterSpot(9002, "Undrafted", "F")]
    outlook = season_outlook(forecast.snapshot, News(rosters={team_id: tuple(spots)}), forecast.coming[:0])
    assert not outlook.scheduled.any()
    assert np.isfinite(outlook.mean_lines).all()
    first_pick, undrafted = outlook.mean_lines[outlook.athlete_ids.get_indexer([9001, 9002]), COLUMN["minutes"]]
    assert first_pick > undrafted + 5


def test_only_this_seasons_adp_moves_a_player(forecast, healthy):
    snapshot, points = forecast.snapshot, DRAFTKINGS.weighted(healthy.mean_lines)
    order = np.argsort(-points)[:160]
    # The market takes our hundredth player first, and leaves out our fifth.
    liked, ignored = order[100], order[4]
    order = [liked, *(row for row in order if row not in (liked, ignored))]
    adp = pd.DataFrame({"athlete_id": healthy.athlete_ids[order], "adp": np.arange(len(order)) + 1.0})

    def change(season):
        drafted = replace(snapshot)
        vars(drafted)["adp"] = adp.assign(season=season)
        outlook = season_outlook(drafted, News(injuries_at=NOW), forecast.coming)
        return DRAFTKINGS.weighted(outlook.mean_lines) / points - 1

    moved = change(2025)
    assert moved[liked] > 0.03
    assert moved[ignored] < -0.02
    assert abs(np.median(moved[order])) < 0.02
    assert not change(2024).any()
