from datetime import datetime, timedelta

import pytest

from bot.app.context import Context
from bot.app.settings import Settings, Sources
from engine.core.clock import NEW_YORK
from engine.domain.injuries import Cause, Kind, Region, Status
from engine.domain.news import LiveGame, Phase
from engine.sources.espn.injuries import read_entry, with_official_word
from tests.espn_payloads import serve_quiet_day

SATURDAY = datetime(2026, 3, 14, 18, tzinfo=NEW_YORK)


def entry(comment, status="Day-To-Day", written="2026-03-14T21:00Z", tag="GTD", **details):
    return {
        "status": status,
        "date": written,
        "shortComment": comment,
        "athlete": {"id": 5, "displayName": "Abel Marlowe Jr."},
        "details": {"fantasyStatus": {"abbreviation": tag}, **details},
    }


def status_of(listed, games=()):
    read = read_entry("7", listed)
    return with_official_word(read.injury, read.word, games, SATURDAY).status


@pytest.mark.parametrize(
    ("listed", "status"),
    [
        (entry("Marlowe (knee) is doubtful for Sunday's game."), Status.DOUBTFUL),
        (entry("Marlowe has been upgraded from questionable to probable for Saturday's game."), Status.PROBABLE),
        (entry("Marlowe (knee) has been ruled out for Saturday's game."), Status.OUT),
        (entry("Marlowe won't play Saturday."), Status.OUT),
        (entry("Marlowe is not available for Saturday's game."), Status.OUT),
        (entry("Marlowe (knee) is available for Saturday's game."), Status.AVAILABLE),
        (entry("Marlowe is listed as probable for Sunday's game.", "Out"), Status.PROBABLE),
        (entry("Marlowe is listed as probable for Sunday's game.", "Out", tag="OUT"), Status.OUT),
        (entry("Marlowe is out for Friday's game.", written="2026-03-14T05:01Z"), Status.DAY_TO_DAY),
        (entry("Marlowe is out for Friday's game."), Status.DAY_TO_DAY),
        (entry("Marlowe is out for Saturday's game.", written="2026-03-07T21:00Z"), Status.DAY_TO_DAY),
        (entry("Marlowe is questionable to return to Saturday's game."), Status.DAY_TO_DAY),
        (entry("Marlowe will start because Kestrel is out for Saturday's game."), Status.DAY_TO_DAY),
        (entry("Coach Gus Juniper said Friday that Marlowe is doubtful for Sunday's game."), Status.DOUBTFUL),
        (entry("Marlowe is doubtful for Sunday's game.", written="soon"), Status.DAY_TO_DAY),
        (entry(None), Status.DAY_TO_DAY),
    ],
)
def test_the_comments_word_counts_if_it_is_his_and_for_a_game_to_come(listed, status):
    assert status_of(listed) == status


def test_the_word_is_for_his_teams_next_game_only():
    def tonight(phase):
        return [LiveGame(1, 2026, 2, SATURDAY - timedelta(hours=2), 7, 8, phase)]

    today, tomorrow = entry("Marlowe is out for Saturday's game."), entry("Marlowe is probable for Sunday.", "Out")
    assert [status_of(one, tonight(Phase.IN_PROGRESS)) for one in (today, tomorrow)] == [Status.OUT, Status.OUT]
    assert [status_of(one, tonight(Phase.FINAL)) for one in (today, tomorrow)] == [Status.DAY_TO_DAY, Status.PROBABLE]


def test_the_details_give_the_cause_kind_and_region():
    injury = read_entry(7, entry("", "Out", tag="OFS", type="Knee", detail="Surgery", location="Leg")).injury
    assert (injury.cause, injury.kind, injury.region) == (Cause.INJURY, Kind.SURGERY, Region.KNEE)
    assert injury.out_for_season
    assert read_entry(7, entry("", type="Not Injury Related")).injury.cause == Cause.PERSONAL


def test_a_saved_word_lapses_with_its_day(loopback, tmp_path):
    serve_quiet_day(loopback)
    loopback.routes["/injuries"] = {"injuries": [{"id": "7", "injuries": [entry("Marlowe is doubtful Saturday.")]}]}
    settings = Settings(data_dir=tmp_path, offline=False, sources=Sources(espn_url=loopback.url))
    assert Context(settings, lambda: SATURDAY).live_feeds.refresh().injuries[5].status == Status.DOUBTFUL
    next_day = Context(settings, lambda: SATURDAY + timedelta(hours=15))
    assert next_day.live_feeds.saved().injuries[5].status == Status.DAY_TO_DAY
