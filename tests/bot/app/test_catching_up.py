from contextlib import closing
from dataclasses import replace
from datetime import datetime, timedelta
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from bot.app.context import Context
from bot.app.job_records import RETRAIN_JOB, JobRecords
from bot.app.retraining import RETRY_AFTER, Retraining
from bot.app.settings import Settings, Sources
from bot.app.state.backup import back_up
from bot.app.state.database import Database
from bot.app.worker import sync_and_train
from engine.core.clock import NEW_YORK
from engine.core.errors import InputError, NotReadyError, SourceError
from engine.models import training
from engine.models.published.regressors import PUBLISHED_SETTINGS
from engine.models.published.tuning import tuned_settings
from engine.sources.releases.reading import PLAYER_BOX, SCHEDULE
from engine.store.seasons import SeasonStore
from engine.store.snapshots import SnapshotStore
from tests.conftest import NOW, unreported
from tests.engine.sources.test_feed_faults import box, schedule

DAWN = datetime(2025, 1, 15, 5, 30, tzinfo=NEW_YORK)


def test_sync_goes_on_until_last_night_is_in_and_trains_only_on_news(tmp_path, monkeypatch):
    folder, data_dir, now, trained = tmp_path / "releases", tmp_path / "data", [DAWN], []
    settings = Settings(data_dir=data_dir, offline=True, sources=Sources(releases=str(folder), first_season=2025))
    context, records = Context(settings, lambda: now[0]), JobRecords(data_dir)
    retraining = Retraining(settings, context.clock, records)

    def release(final, scheduled):
        for file, table in ((SCHEDULE, schedule(final, scheduled)), (PLAYER_BOX, box(*final))):
            (folder / file.pattern).parent.mkdir(parents=True, exist_ok=True)
            table.to_parquet(folder / file.pattern.format(2025))

    def train(context, progress):
        trained.append(set(SeasonStore(data_dir).history().box.game_id))
        with context.snapshots.draft() as draft:
            context.snapshots.publish(draft, now[0], now[0], "")

    def run():
        sync_and_train(context, unreported, catching_up=bool(trained))
        records.finish(RETRAIN_JOB.name, now[0], None)
        now[0] = retraining.next_run(serving=True)
        return now[0]

    monkeypatch.setattr(Context, "train", train)
    release([2], [1, 0])
    assert [run(), run()] == [DAWN + RETRY_AFTER, DAWN + 2 * RETRY_AFTER]
    release([1, 2], [0])
    assert run() == DAWN + timedelta(days=1)
    assert trained == [{2}, {1, 2}]

    now[0] += timedelta(hours=12)
    with pytest.raises(SourceError, match="no box score yet for 1 game since Jan 15"):
        run()


def off_by(error):
    return SimpleNamespace(predict=lambda slate, inputs: SimpleNamespace(fantasy_points=np.full(50, error)))


def test_a_kept_model_has_its_real_age_and_a_limit(tmp_path, monkeypatch):
    holdout = SimpleNamespace(slate=None, inputs=pd.DataFrame(), fantasy_points=0, minutes_known=np.ones(50, bool))
    good, worse, not_numbers = off_by(1), off_by(5), off_by(np.nan)
    monkeypatch.setattr(training, "Snapshot", lambda published: SimpleNamespace(player_model=good))
    snapshots, fitted = SnapshotStore(tmp_path), NOW - timedelta(days=9)
    with snapshots.draft() as draft:
        snapshots.publish(draft, NOW, NOW, "", fitted)
    served = snapshots.newest_good(NOW)
    assert training.model_to_serve(worse, served, holdout, NOW)[:2] == (good, fitted)

    old = replace(served, model_trained_at=NOW - training.OLDEST_MODEL)
    assert training.model_to_serve(worse, old, holdout, NOW) == (worse, NOW, "")
    assert training.model_to_serve(not_numbers, old, holdout, NOW)[:2] == (good, old.model_trained_at)
    with pytest.raises(NotReadyError, match="not numbers"):
        training.model_to_serve(not_numbers, None, holdout, NOW)


@pytest.mark.parametrize("written", ["", "[]", '{"trees": 3}'])
def test_damaged_tuned_settings_give_way_to_the_published_ones(tmp_path, written):
    (tmp_path / "tuning").mkdir()
    (tmp_path / "tuning" / "best.json").write_text(written)
    assert tuned_settings(tmp_path) == PUBLISHED_SETTINGS


def test_a_backup_of_no_database_is_an_error_and_makes_none(tmp_path):
    with closing(Database(tmp_path)) as database:
        with pytest.raises(InputError, match="no Sixth Man database"):
            back_up(database, tmp_path / "backup.db")
        assert not list(tmp_path.iterdir())
        (tmp_path / "state.db").touch()
        with pytest.raises(InputError, match="no Sixth Man database"):
            back_up(database, tmp_path / "backup.db")
