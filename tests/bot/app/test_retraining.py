import asyncio
import errno
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from datetime import date, datetime, timedelta
from pathlib import Path

import pandas as pd
import pytest

from bot.app.context import Context
from bot.app.job_records import RETRAIN_JOB, JobRecords
from bot.app.retraining import RETRY_AFTER, Retraining
from bot.app.scheduler import Scheduler
from bot.app.settings import Schedule, Settings, Sources
from bot.app.worker import sync_and_train
from bot.chat.client import SixthMan
from bot.chat.jobs import schedule_jobs
from bot.cli.operations.processes import run_bot
from engine.advice.players import predict
from engine.core.clock import NEW_YORK
from engine.core.errors import NotReadyError, SourceError
from engine.domain.scoring import DRAFTKINGS
from engine.evaluation.backtests.replay import Replay
from engine.features.form import Form
from engine.sources.releases.reading import PLAYER_BOX, SCHEDULE
from engine.store.files import sole_writer
from engine.store.seasons import SeasonStore
from engine.store.tables import BOX, GAMES
from tests.bot.conftest import MovedClock, online, running, text_of
from tests.conftest import LEAGUE, NOW, context_at, stars, sync_folder, unreported
from tests.loopback import Response

NEXT_MORNING = NOW + timedelta(hours=20)

# Runs the worker's job and dies without warning at the nth rename or flush to disk. Training's models are borrowed.
KILLED_WORKER = """
import os, signal, sys
from datetime import datetime
from bot.app.context import Context
from bot.app.settings import Settings, Sources
from bot.app.worker import sync_and_train
import engine.models.training as training

data_dir, releases, now, survives = sys.argv[1], sys.argv[2], datetime.fromisoformat(sys.argv[3]), int(sys.argv[4])
sources = Sources(releases=releases, first_season=2025)
context = Context.of(Settings(data_dir=data_dir, offline=True, now=now, sources=sources))
served = context.snapshot()
training.PlayerModel.fit = lambda *_: served.player_model
training.PublishedModels.fit = lambda *_: served.published_models
training.AvailabilityModel.fit = lambda *_: served.availability_model
season_models = served.games_ahead_model, served.season_model
training.save_season_models = lambda *given: [model.save(given[-1]) for model in season_models]

def deadly(call):
    def counted(*arguments):
        global survives
        survives -= 1
        if survives == 0:
            os.kill(os.getpid(), signal.SIGKILL)
        return call(*arguments)
    return counted

os.fsync, os.replace, os.rename = map(deadly, (os.fsync, os.replace, os.rename))
sync_and_train(context, lambda *_: None)
"""


@pytest.fixture(scope="session")
def next_releases(built_once):
    return built_once("next-releases", lambda folder: LEAGUE.publish(folder, NEXT_MORNING))


def from_folder(data_dir, releases, now):
    return Context.of(
        Settings(data_dir=data_dir, offline=True, now=now, sources=Sources(releases=str(releases), first_season=2025))
    )


async def test_over_a_night_new_games_are_fetched_and_a_new_snapshot_answers(
    data_dir, loopback, next_releases, forecast
):
    star, _ = stars(forecast)
    async with running(online(data_dir, loopback)) as world:
        server = await world.add_server()
        world.bot.records.finish(RETRAIN_JOB.name, NOW, None)
        loopback.serve_releases(next_releases)
        loopback.routes["*"] = Response(status=404)
        before = text_of(await server.ask("predict", player=star.name))
        assert not await world.bot.retraining.run_if_due()

        world.clock.now = NEXT_MORNING
        retraining = asyncio.create_task(world.bot.retraining.run_if_due())
        while not world.bot.records.read(RETRAIN_JOB.name).done and not retraining.done():  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        assert "through Jan 14" in text_of(await server.ask("similar", player=star.name))
        assert await retraining
        await world.tick()
        after = text_of(await server.ask("predict", player=star.name))
        assert "through Jan 14" in before and "through Jan 15" in after
        assert before.splitlines()[1] != after.splitlines()[1]
        assert not await world.bot.retraining.run_if_due()


async def test_a_first_start_that_fails_says_why_and_tries_again(tmp_path, loopback):
    settings = online(tmp_path, loopback)
    loopback.routes = {"*": Response(status=403)}
    async with running(settings) as world:
        server = await world.add_server()
        assert await world.bot.retraining.run_if_due()
        assert "HTTP 403" in text_of(await server.ask("predict", player="jokic"))
        assert "HTTP 403" in text_of(await server.ask("status"))
        assert NOW < world.bot.retraining.next_run(serving=False) <= NOW + timedelta(minutes=5)


def test_retraining_is_due_daily_after_downtime_and_after_a_failure(tmp_path):
    clock, records = MovedClock(NOW), JobRecords(tmp_path)
    retraining = Retraining(Settings(data_dir=tmp_path), clock, records)
    records.finish(RETRAIN_JOB.name, NOW, None)
    assert retraining.next_run(serving=True) == datetime(2025, 1, 16, 5, 30, tzinfo=NEW_YORK)
    assert retraining.next_run(serving=False) <= NOW
    clock.now = NOW + timedelta(days=4)
    assert retraining.next_run(serving=True) <= clock.now
    records.finish(RETRAIN_JOB.name, clock.now, "It broke.")
    assert retraining.next_run(serving=True) == clock.now + RETRY_AFTER


async def test_the_scheduler_runs_the_jobs_and_makes_the_bot_healthy(world, server):
    await server.set_up()
    world.bot.records.finish(RETRAIN_JOB.name, NOW, None)
    scheduler = Scheduler()
    schedule_jobs(world.bot, scheduler)
    scheduler.start()
    async with asyncio.timeout(30):
        while not (server.posts("Picks") and world.bot.records.read("heartbeat").succeeded_at):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    await scheduler.stop()
    assert len(server.posts("Picks")) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_a_kill_during_sync_or_publishing_leaves_good_data_and_the_next_run_mends_it(data_dir, next_releases):
    def run(survives):
        arguments = map(str, (data_dir, next_releases, NEXT_MORNING.isoformat(), survives))
        return subprocess.run([sys.executable, "-c", KILLED_WORKER, *arguments], check=False).returncode

    store = SeasonStore(data_dir)
    rows = len(store.history().box)
    # Between a season's tables, then before its record is written, then part-way through publishing.
    for survives in (3, 4, 14):
        assert run(survives) == -signal.SIGKILL
        assert len(store.history().box) >= rows
        assert context_at(data_dir, NEXT_MORNING).snapshot().last_day == date(2025, 1, 14)
    assert run(-1) == 0
    assert context_at(data_dir, NEXT_MORNING).snapshot().last_day == date(2025, 1, 15)
    assert not [*data_dir.glob("seasons/*/.*"), *data_dir.glob("snapshots/.*")]


async def test_a_full_disk_loses_nothing_and_the_bot_goes_on(
    world, server, data_dir, next_releases, forecast, monkeypatch
):
    def full(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    before = SeasonStore(data_dir).read_all(BOX)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        with pytest.raises(OSError, match="No space"):
            sync_and_train(from_folder(data_dir, next_releases, NEXT_MORNING), unreported)
        await world.tick()
        assert "80% range" in text_of(await server.ask("predict", player=stars(forecast)[0].name))
        assert "No space left" in text_of(await server.ask("status"))
    assert SeasonStore(data_dir).read_all(BOX).equals(before)
    assert not list(data_dir.glob("seasons/*/.*"))
    await world.tick(NOW + timedelta(minutes=5))
    assert "All is well" in text_of(await server.ask("status"))


async def test_a_damaged_snapshot_is_outlived_and_retraining_falls_due(world, server, data_dir, forecast):
    world.bot.records.finish(RETRAIN_JOB.name, NOW, None)
    await world.tick()
    [good] = data_dir.glob("snapshots/*")
    newer = shutil.copytree(good, good.with_name(f"{good.name}9"))
    for folder in (good, newer):
        (folder / "logs.parquet").write_bytes(b"rot")
    await world.tick()
    assert "80% range" in text_of(await server.ask("predict", player=stars(forecast)[0].name))
    assert world.bot.context.snapshot() is None
    assert world.bot.retraining.next_run(serving=False) <= NOW


def test_a_damaged_season_file_is_fetched_again(data_dir, releases):
    store = SeasonStore(data_dir)
    whole = store.read(BOX, 2025)
    store.path(BOX, 2025).write_bytes(b"rot")
    with pytest.raises(NotReadyError, match="damaged"):
        store.history()
    sync_folder(releases, data_dir)
    assert store.read(BOX, 2025).equals(whole)


def test_a_second_process_leaves_the_data_to_the_first(data_dir, next_releases):
    with sole_writer(data_dir), pytest.raises(NotReadyError, match="Another sync or training"):
        sync_and_train(from_folder(data_dir, next_releases, NEXT_MORNING), unreported)


def test_a_failed_sync_is_reported_and_the_snapshot_stays(data_dir, loopback):
    settings = online(data_dir, loopback)
    loopback.routes = {"*": Response(b"<html>Unicorn!</html>")}
    context = Context(settings, lambda: NEXT_MORNING)
    with pytest.raises(SourceError, match="not a Parquet file"):
        sync_and_train(context, unreported)
    assert context.snapshot().last_day == date(2025, 1, 14)


def test_a_new_season_is_picked_up_before_it_has_box_scores(data_dir, releases, tmp_path, history, forecast):
    folder = shutil.copytree(releases, tmp_path / "releases")
    games = pd.read_parquet(folder / SCHEDULE.pattern.format(2025)).head(15)
    opening = {
        "season": 2026,
        "date": "2025-10-21T23:30Z",
        "status_type_completed": False,
        "status_type_name": "STATUS_SCHEDULED",
    }
    games.assign(game_id=games.game_id + 1000, **opening).to_parquet(folder / SCHEDULE.pattern.format(2026))
    assert not (folder / PLAYER_BOX.pattern.format(2026)).exists()
    october = datetime(2025, 10, 21, 9, tzinfo=NEW_YORK)
    assert from_folder(data_dir, folder, october).sync(unreported).updated == [2026]
    assert (SeasonStore(data_dir).read_all(GAMES).season == 2026).sum() == 15

    opener = Replay(SeasonStore(data_dir).history(), 2026, Form.of(history), forecast.snapshot).forecast(october.date())
    star = stars(forecast)[0].name
    said = predict(opener, star, DRAFTKINGS)
    assert said.game.tip.date() == october.date() and said.play_probability > 0.9
    assert said.mean == pytest.approx(predict(forecast, star, DRAFTKINGS).mean, rel=0.2)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_sigterm_stops_the_worker_and_its_child_and_no_secret_is_logged(tmp_path, loopback):
    loopback.routes["*"] = Response(hang=True)
    environment = os.environ | {
        "SIXTHMAN_OFFLINE": "0",
        "SIXTHMAN_SOURCES": json.dumps({"releases": loopback.url, "espn": False, "fantrax_adp": False}),
    }
    environment |= {"SIXTHMAN_DATABASE_URL": "postgresql://bot:hunter2@127.0.0.1/none"}
    command = [Path(sys.executable).with_name("sixthman"), "worker"]
    with subprocess.Popen(
        command, env=environment, cwd=tmp_path, stderr=subprocess.PIPE, text=True, start_new_session=True
    ) as worker:
        deadline = time.monotonic() + 30
        while not loopback.requests and time.monotonic() < deadline:
            time.sleep(0.05)
        worker.terminate()
        log = worker.communicate(timeout=30)[1]
    assert loopback.requests and worker.returncode == 0
    assert "Stopping" in log and "Traceback" not in log and "hunter2" not in log
    with pytest.raises(ProcessLookupError):
        os.killpg(worker.pid, 0)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
async def test_sigterm_stops_the_bot_even_while_it_reconnects(data_dir, loopback, monkeypatch):
    clients = []

    async def reconnect_for_ever(bot):
        clients.append(bot)
        os.kill(os.getpid(), signal.SIGTERM)
        while not bot.is_closed():
            with suppress(asyncio.CancelledError):
                await asyncio.sleep(0.01)

    monkeypatch.setattr(SixthMan, "login", lambda bot, token: asyncio.sleep(0))
    monkeypatch.setattr(SixthMan, "connect", reconnect_for_ever)
    settings = online(data_dir, loopback, schedule=Schedule(retrain=False))
    await asyncio.wait_for(run_bot(Context(settings, lambda: NOW), "token"), 20)
    assert clients[0].is_closed()
