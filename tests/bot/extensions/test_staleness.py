"""Answers, /status and `health` say what is stale, and "all is well" means it."""

import re
from dataclasses import replace
from datetime import timedelta

from bot.app.job_records import RETRAIN_JOB, JobRecords
from bot.cards.problems import data_problems
from bot.cli.operations.health import problems
from engine.advice.picks import picks_tonight
from engine.domain.news import News
from engine.domain.scoring import DRAFTKINGS
from engine.forecast.freshness import Freshness
from engine.models.snapshot import Snapshot
from tests.bot.conftest import text_of
from tests.conftest import NOW, context_at, stars
from tests.espn_payloads import injury_list

OPENING_NIGHT = NOW.replace(month=10, day=22)


async def test_with_no_new_schedule_or_rosters_the_answers_and_status_say_so(world, server, forecast):
    star = stars(forecast)[0].name
    await server.member.submit_modal(await server.ask("league paste"), {"name": "Mine", "roster": star})
    await world.tick(OPENING_NIGHT)
    assert "no schedule for the games left in 2025-26" in text_of(await server.ask("week"))
    assert re.search(r"(?s)next season.*1\. ", text_of(await server.ask("rankings")))
    for answer in (
        await server.ask("predict", player=star),
        await server.ask("picks"),
        status := await server.ask("status"),
    ):
        assert re.search("(?s)No schedule for the rest of 2025-26.*Rosters are last season's", text_of(answer))
    assert "Something needs a look" in text_of(status)


async def test_an_empty_injury_list_puts_nobody_back_in_the_picks(world, server, loopback, forecast):
    hurt = {pick.athlete_id: pick.player for pick in picks_tonight(forecast, DRAFTKINGS).players[:5]}
    loopback.routes["/injuries"] = (injury_list(dict.fromkeys(hurt, "Out")), {"injuries": []})
    await world.tick()
    await world.tick(NOW + timedelta(hours=2))
    picks = text_of(await server.ask("picks"))
    assert (
        not any(name in picks.partition("Risers")[0] for name in hurt.values()) and "injury list fell from 5" in picks
    )
    assert "Something needs a look" in text_of(await server.ask("status"))


async def test_a_job_that_has_stopped_is_not_all_well(world, server):
    await world.tick()
    assert "All is well" in text_of(await server.ask("status"))
    world.clock.now += timedelta(hours=3)
    assert re.search("(?s)needs a look.*has not run for 3 hours", text_of(await server.ask("status")))


def test_last_nights_games_are_overdue_from_the_next_morning(snapshot):
    tomorrow = NOW + timedelta(days=1)
    overdue = [Freshness.of(snapshot, News(), tomorrow.replace(hour=hour)).games_overdue for hour in (9, 10)]
    assert overdue == [0, (snapshot.games.day.dt.date == NOW.date()).sum()]


def test_a_model_that_was_kept_for_weeks_is_stale(snapshot):
    kept = Snapshot(replace(snapshot.published, model_trained_at=NOW - timedelta(days=68)))
    assert data_problems(Freshness.of(snapshot, News(), NOW)) == []
    assert data_problems(Freshness.of(kept, News(), NOW)) == ["The model is 68 days old."]


def test_health_names_stale_data_and_failing_jobs(data_dir):
    assert problems(context_at(data_dir, NOW)) == []
    JobRecords(data_dir).finish(RETRAIN_JOB.name, NOW, "The release server is not working.")
    JobRecords(data_dir).finish("posts", NOW, "The database cannot be used.")
    stale, sync, posts = problems(context_at(data_dir, NOW + timedelta(days=2)))
    assert "Box scores stop at Jan 14" in stale and "release server" in sync and "database" in posts
