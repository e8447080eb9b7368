"""ESPN's replies are checked before they are believed."""

from datetime import timedelta

import pytest

from tests.conftest import NOW
from tests.espn_payloads import event, injury_list
from tests.loopback import Response

SCOREBOARD = "/scoreboard?dates=20250115"


def out(count):
    return injury_list(dict.fromkeys(range(1, count + 1), "Out"))


@pytest.mark.parametrize(("held", "reply"), [(5, {"injuries": []}), (100, out(0)), (100, out(40))])
def test_a_collapsed_injury_list_is_not_believed(feeds_at, loopback, held, reply):
    loopback.routes["/injuries"] = (out(held), reply, out(held - 1))
    feeds_at(NOW).refresh()
    news = feeds_at(NOW + timedelta(hours=3)).refresh()
    assert (len(news.injuries), news.injuries_at) == (held, NOW) and "injury list fell" in news.trouble
    news = feeds_at(NOW + timedelta(hours=3, minutes=5)).refresh()
    assert (len(news.injuries), news.trouble) == (held - 1, None)


def test_a_list_that_stays_empty_means_no_news_and_one_that_stays_short_is_taken(feeds_at, loopback):
    loopback.routes["/injuries"] = (out(100), out(0), out(30))
    feeds_at(NOW).refresh()
    assert feeds_at(NOW + timedelta(days=2)).refresh().injuries_at is None
    assert len(feeds_at(NOW + timedelta(days=3)).refresh().injuries) == 30


def test_an_emptied_scoreboard_keeps_its_games_and_the_injuries_still_come(feeds_at, loopback):
    loopback.routes[SCOREBOARD] = ({"events": [event(1, 2, 3, NOW), event(2, 4, 5, NOW)]}, {"events": []})
    feeds_at(NOW).refresh()
    loopback.routes["/injuries"] = out(1)
    news = feeds_at(NOW + timedelta(hours=1)).refresh()
    assert (len(news.games), len(news.injuries)) == (2, 1) and "scoreboard" in news.trouble


def test_one_odd_game_or_injury_costs_only_itself(feeds_at, loopback):
    loopback.routes[SCOREBOARD] = {"events": [{"id": "9"}, event(1, 2, 3, NOW)]}
    injuries = loopback.routes["/injuries"] = out(3)
    first, second, _ = injuries["injuries"][0]["injuries"]
    first["status"], second["details"]["returnDate"] = None, "soon"
    news = feeds_at(NOW).refresh()
    assert ([game.game_id for game in news.games], list(news.injuries), news.trouble) == ([1], [2, 3], None)


@pytest.mark.parametrize("fault", [Response(status=500), {"athletes": []}])
def test_a_team_keeps_its_last_roster_for_a_week(feeds_at, loopback, fault):
    def roster(ids):
        return {"athletes": [{"id": number, "displayName": "A Player"} for number in ids]}

    loopback.routes |= {"/teams/1/roster": (roster(range(12)), fault), "/teams/2/roster": roster(range(11, 23))}
    feeds_at(NOW).refresh()
    assert [spot.athlete_id for spot in feeds_at(NOW + timedelta(days=1)).refresh().rosters[1]] == list(range(11))
    assert list(feeds_at(NOW + timedelta(days=8)).refresh().rosters) == [2]


@pytest.mark.parametrize("name", ["espn-paused-until", "news.json"])
@pytest.mark.parametrize("content", [b"", b"\xff\0", b"2025-01-15T12:00", b"2099-01-01T00:00+00:00"])
def test_a_damaged_live_file_stops_nothing(feeds_at, loopback, tmp_path, name, content):
    (tmp_path / "live").mkdir()
    (tmp_path / "live" / name).write_bytes(content)
    loopback.routes["/injuries"] = out(1)
    assert list(feeds_at(NOW).refresh().injuries) == [1]


def test_a_game_under_way_before_its_listed_time_has_begun(feeds_at, loopback):
    loopback.routes[SCOREBOARD] = {"events": [event(1, 2, 3, NOW + timedelta(hours=5), "IN_PROGRESS")]}
    assert [feeds_at(NOW + timedelta(hours=hours)).refresh().games[0].tip for hours in (0, 1)] == [NOW, NOW]
