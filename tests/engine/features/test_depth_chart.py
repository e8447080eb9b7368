import pandas as pd
import pytest

from engine.features.depth_chart import depth_chart

FIVE, UNDERSTUDY, RESERVE = [1, 2, 3, 4, 5], 6, 7
STAR, EVERYONE = FIVE[0], [*FIVE, UNDERSTUDY, RESERVE]
FIRST_DAY = pd.Timestamp("2024-01-01")


def chart(nights_out, availability, games=12):
    """The understudy starts on the nights that the star is out. `availability` is the star's chance tonight."""
    rows = []
    for team_game in range(games):
        dressed = [player for player in EVERYONE if player != STAR or team_game not in nights_out]
        rows += [(team_game, player, place < 5, 36 if place < 5 else 12) for place, player in enumerate(dressed)]
    nights = pd.DataFrame(rows, columns=["team_game", "athlete_id", "starter", "minutes"])
    nights = nights.assign(team_id=1, available=True, day=FIRST_DAY + pd.to_timedelta(nights.team_game, "D"))
    slate = pd.DataFrame({"athlete_id": EVERYONE, "availability": [availability, *[1.0] * 6]}, index=EVERYONE)
    slate = slate.assign(team_id=1, game_id=1, day=FIRST_DAY + pd.Timedelta(days=games))
    lately = nights.groupby("athlete_id").tail(2).groupby("athlete_id")[["starter", "minutes"]].mean()
    players = pd.DataFrame(dict.fromkeys(("started_ewm_2", "started_ewm_8", "started_ewm_30"), lately.starter)).assign(
        size=0.0,
        **dict.fromkeys(("minutes_with_dnp_ewm_2", "minutes_with_dnp_ewm_6", "minutes_ewm_25"), lately.minutes),
    )
    return depth_chart(nights, slate, players)


def test_an_understudy_is_back_on_the_bench_when_the_star_returns():
    understudy = chart(nights_out=range(8, 12), availability=1.0).loc[UNDERSTUDY]
    assert understudy.precedent_strict_starts == pytest.approx(-1, abs=0.1)
    assert understudy.precedent_strict_minutes < -20
    assert understudy.depth_benched_for_1 > 1


def test_the_last_absence_says_who_steps_in():
    out, playing = (chart(nights_out=[5, 6], availability=availability) for availability in (0.0, 1.0))
    assert out.precedent_strict_starts[UNDERSTUDY] > 0.9
    assert out.precedent_strict_starts[RESERVE] == 0
    assert playing.precedent_strict_starts[UNDERSTUDY] < 0.01


def test_doubt_about_a_player_leaves_his_own_place_alone():
    sure, doubted = (chart(nights_out=[5, 6], availability=availability).loc[STAR] for availability in (1.0, 0.3))
    pd.testing.assert_series_equal(sure, doubted, atol=1e-5)
