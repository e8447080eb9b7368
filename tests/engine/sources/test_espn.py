import errno
import json
import os
from datetime import UTC, datetime, timedelta

import pandas as pd
import pytest

from engine.core.errors import SourceError
from engine.domain.injuries import Status
from engine.domain.news import Phase
from engine.sources.espn.feeds import read_injuries, read_roster, read_scoreboard
from engine.sources.espn.late_games import drop_superseded, fetch_late_games
from engine.sources.espn.summary import read_summary
from engine.sources.plays import team_totals
from engine.store.seasons import LATE, SeasonStore
from engine.store.tables import BOX, GAMES, HALF_STATS
from tests.conftest import NOW
from tests.espn_payloads import event, injury_list
from tests.loopback import Response
from tests.shared import SHARED, needs_shared


def recorded(name):
    return json.loads((SHARED / "espn" / f"{name}.json").read_text())


@needs_shared
@pytest.mark.parametrize("name", ["summary_final_401585135", "summary_final_401585607"])
def test_stats_counted_from_plays_equal_the_box_score(name):
    summary = read_summary(recorded(name))
    counted = team_totals(summary.plays).set_index("team_id")[list(HALF_STATS)]
    pd.testing.assert_frame_equal(counted, summary.box.groupby("team_id")[list(HALF_STATS)].sum(), check_dtype=False)
    assert tuple(summary.halves.set_index("team_id").pts[[summary.game.home_id, summary.game.away_id]]) == (
        summary.half_score
    )


@needs_shared
def test_summaries_are_read_in_every_phase():
    assert read_summary(recorded("summary_pre_401812480")).box.empty
    assert read_summary(recorded("EXCERPT_summary_halftime_401909961")).half_score == (51, 62)
    live = read_summary(recorded("summary_live_q4_401705066"))
    assert (live.game.phase, live.game.period, len(live.halves)) == (Phase.IN_PROGRESS, 4, 2)
    assert read_summary(recorded("summary_final_2006_260122013")).box.pts.max() == 81


@needs_shared
def test_recorded_scoreboards():
    games = read_scoreboard(recorded("scoreboard_live_and_pre_odds_20260224"))
    assert [game.phase for game in games].count(Phase.SCHEDULED) == 10
    assert next(game for game in games if game.game_id == 401810689).home_spread == -2.5
    assert read_scoreboard(recorded("TRIMMED_scoreboard_postponed_20201223"))[0].phase == Phase.POSTPONED
    assert read_scoreboard(recorded("scoreboard_pre_odds_20251002")) == []


@needs_shared
def test_recorded_injuries_and_roster():
    injuries = read_injuries(recorded("injuries_20260523"))
    assert len(injuries) == 127
    assert (injuries[4585618].injury.status, injuries[4585618].injury.ailment) == (Status.OUT, "Abdomen")
    assert len(read_roster(recorded("roster_13_LAL_20260523"))) == 17


@needs_shared
def test_espn_supplies_last_night_until_the_release_does(espn, loopback, tmp_path):
    store = SeasonStore(tmp_path)
    tip = datetime(2024, 3, 17, 22, tzinfo=UTC)
    loopback.routes["/scoreboard?dates=20240317"] = {"events": [event(401585607, 19, 28, tip, "FINAL", (111, 96))]}
    loopback.routes["/summary?event=401585607"] = recorded("summary_final_401585607")
    morning = tip + timedelta(hours=12)
    assert fetch_late_games(espn, store, morning).added == 1
    assert fetch_late_games(espn, store, morning).added == 0
    assert store.history().box.query("home").pts.sum() == 111

    store.write(GAMES, 2024, store.read(GAMES, LATE))
    store.write(BOX, 2024, store.read(BOX, LATE).assign(ast=7))
    drop_superseded(store)
    assert (store.history().box.ast == 7).all()


def test_news_is_fetched_once_until_it_is_due(feeds_at, loopback):
    loopback.routes["/scoreboard?dates=20250115"] = {"events": [event(1, 2, 3, NOW + timedelta(hours=2))]}
    loopback.routes["/injuries"] = injury_list({5: "Out"})
    assert feeds_at(NOW).refresh().injuries[5].status == Status.OUT
    calls = len(loopback.requests)
    assert feeds_at(NOW + timedelta(minutes=9)).refresh().injuries[5].status == Status.OUT
    assert len(loopback.requests) == calls
    feeds_at(NOW + timedelta(minutes=10)).refresh()
    assert len(loopback.requests) == calls + 2
    assert loopback.requests[0][1]["User-Agent"].startswith("python-httpx")


def test_the_spread_outlives_tip_off(feeds_at, loopback):
    path = "/scoreboard?dates=20250115"
    loopback.routes[path] = {"events": [event(1, 2, 3, NOW, spread=-6.5)]}
    feeds_at(NOW).refresh()
    loopback.routes[path] = {"events": [event(1, 2, 3, NOW, "HALFTIME")]}
    [game] = feeds_at(NOW + timedelta(hours=1)).refresh().games
    assert (game.phase, game.home_spread) == (Phase.HALFTIME, -6.5)


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (Response(status=403), "refused"),
        (Response(status=429), "limiting"),
        (Response(status=500), "HTTP 500"),
        (Response(hang=True), "in time"),
        (Response(b"<html></html>"), "web page"),
        ({"teams": []}, "has changed"),
        ({"injuries": [{"injuries": [{"status": "Out", "athlete": {}}]}]}, "no 'athlete id'"),
    ],
)
def test_a_failing_feed_keeps_the_last_news_then_recovers(feeds_at, loopback, clock, fault, cause):
    loopback.routes["/injuries"] = injury_list({5: "Out"})
    feeds_at(NOW).refresh()
    loopback.routes["/injuries"] = fault
    news = feeds_at(NOW + timedelta(hours=3)).refresh()
    assert cause in news.trouble
    assert (list(news.injuries), news.injuries_at) == ([5], NOW)

    clock[0] += timedelta(hours=1)
    loopback.routes["/injuries"] = injury_list({})
    news = feeds_at(NOW + timedelta(hours=4)).refresh()
    assert (news.injuries, news.trouble) == ({}, None)


def test_old_injury_news_is_not_trusted(feeds_at, loopback):
    loopback.routes["/injuries"] = injury_list({5: "Out"})
    feeds_at(NOW).refresh()
    loopback.routes = {"*": Response(status=500)}
    news = feeds_at(NOW + timedelta(days=2)).refresh()
    assert (news.injuries, news.injuries_at) == ({}, None)


def test_after_a_refusal_espn_is_left_alone(espn, loopback):
    loopback.routes["*"] = Response(status=403)
    for _ in range(3):
        with pytest.raises(SourceError, match="refused"):
            espn.injuries()
    assert len(loopback.requests) == 1


def test_one_bad_roster_costs_only_that_team(feeds_at, loopback):
    roster = {"athletes": [{"id": number, "displayName": "A Player"} for number in range(12)]}
    loopback.routes |= {f"/teams/{team_id}/roster": roster for team_id in range(1, 30)}
    loopback.routes["/teams/30/roster"] = Response(status=404)
    assert len(feeds_at(NOW).refresh().rosters) == 29
    calls = len(loopback.requests)
    feeds_at(NOW + timedelta(minutes=45)).refresh()
    assert len(loopback.requests) == calls


def test_with_a_full_disk_the_news_is_kept_and_not_fetched_again(feeds_at, loopback, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    loopback.routes["/injuries"] = injury_list({5: "Out"})
    feeds_at(NOW).refresh()
    calls = len(loopback.requests)
    assert list(feeds_at(NOW + timedelta(minutes=1)).refresh().injuries) == list(feeds_at(NOW).saved().injuries) == [5]
    assert len(loopback.requests) == calls
