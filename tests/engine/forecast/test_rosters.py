from dataclasses import replace

from engine.domain.injuries import Injury, Status
from engine.domain.news import News, RosterSpot
from engine.forecast.current import build_forecast
from engine.forecast.rosters import unlisted_share


def test_an_injury_list_is_trusted_as_far_as_it_has_shown_who_would_sit(real_forecast):
    snapshot, now = real_forecast.snapshot, real_forecast.now
    unproven = News(injuries_at=now)
    thorough = replace(unproven, listed_on={day: frozenset(sat) for day, sat in snapshot.excused_on.items()})
    patchy = replace(unproven, listed_on=dict.fromkeys(snapshot.excused_on, frozenset()))
    assert unlisted_share(snapshot, unproven) == unlisted_share(snapshot, thorough) == 0
    assert unlisted_share(snapshot, patchy) > 0.9

    def chance_after_sitting_hurt(news):
        rows = build_forecast(snapshot, news, now).projections.frame
        sat_hurt = snapshot.form.players.query("hurt_last == 1 and minutes_ewm_8 > 20").owner
        return rows.play_probability[rows.athlete_id.isin(sat_hurt) & (rows.games_missed == 0)].mean()

    assert chance_after_sitting_hurt(thorough) > 0.8
    assert chance_after_sitting_hurt(patchy) < chance_after_sitting_hurt(thorough) - 0.15


def test_a_player_who_comes_off_the_list_is_expected_back(real_forecast):
    snapshot, now = real_forecast.snapshot, real_forecast.now
    rows = real_forecast.projections.frame
    away = rows.athlete_id[rows.games_missed.between(1, 8) & (rows.minutes > 18)]
    days = snapshot.form.teams.day.dt.date

    def chance(listed):
        rows = build_forecast(
            snapshot, News(injuries_at=now, listed_on=dict.fromkeys(days, listed)), now
        ).projections.frame
        return rows.availability[rows.athlete_id.isin(away)].mean()

    assert chance(frozenset(away)) > 0.8
    assert chance(frozenset()) < 0.6


def test_a_short_handed_team_dresses_its_last_men(real_forecast):
    snapshot, now, rows = real_forecast.snapshot, real_forecast.now, real_forecast.projections.frame
    rows = rows[rows.is_next]
    team = rows[rows.team_id == rows.team_id.value_counts().idxmax()].nlargest(17, "availability")
    rosters = {team.team_id.iloc[0]: tuple(RosterSpot(athlete_id, "", "G") for athlete_id in team.athlete_id)}

    def last_mens_chance(hurt):
        news = News(rosters, dict.fromkeys(team.athlete_id[:hurt], Injury(Status.OUT)), now)
        rows = build_forecast(snapshot, news, now).projections.frame
        return rows.availability[rows.athlete_id.isin(team.athlete_id[-4:])].mean()

    assert last_mens_chance(hurt=5) > last_mens_chance(hurt=0) + 0.25
