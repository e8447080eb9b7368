from dataclasses import replace
from datetime import timedelta

import pytest

from engine.core.errors import NotReadyError
from engine.features.form import Form
from engine.features.slate import Knowing
from engine.models.player.examples import Examples
from engine.models.player.model import PlayerModel
from engine.models.player.trees import TreeModel
from engine.models.published.models import PublishedModels
from engine.models.training import has_news_for, is_clearly_worse
from engine.store.files import sole_writer
from engine.store.snapshots import KEPT, SnapshotStore
from tests.conftest import NOW, context_at, unreported


def publish(snapshots, knows_until):
    with snapshots.draft() as draft:
        (draft / "model").write_text(str(knows_until))
        return snapshots.publish(draft, knows_until, knows_until, "")


def test_a_replay_is_served_only_what_was_known_then(tmp_path):
    snapshots = SnapshotStore(tmp_path)
    late, early = publish(snapshots, NOW), publish(snapshots, NOW - timedelta(days=9))
    assert snapshots.newest_good(NOW) == late
    assert snapshots.newest_good(NOW - timedelta(minutes=5)) == early
    assert snapshots.newest_good(NOW - timedelta(days=10)) is None


@pytest.mark.parametrize("file", ["model", "manifest.json"])
@pytest.mark.parametrize("damage", [lambda path: path.write_text("?"), lambda path: path.unlink()])
def test_a_damaged_snapshot_is_passed_over(tmp_path, file, damage):
    snapshots = SnapshotStore(tmp_path)
    good, bad = publish(snapshots, NOW - timedelta(days=1)), publish(snapshots, NOW)
    damage(bad.folder / file)
    assert snapshots.newest_good(NOW) == good


def test_old_snapshots_are_pruned_but_never_the_one_that_knows_most(tmp_path):
    snapshots = SnapshotStore(tmp_path)
    latest = publish(snapshots, NOW)
    for days in range(1, 8):
        publish(snapshots, NOW - timedelta(days=days))
    assert len(snapshots.names()) == KEPT + 1
    assert snapshots.newest_good(NOW) == latest


def test_a_second_writer_is_turned_away(tmp_path):
    with sole_writer(tmp_path), pytest.raises(NotReadyError, match="Another sync"), sole_writer(tmp_path):
        pass


def test_nothing_new_means_no_retraining(trained_dir, snapshot):
    assert not has_news_for(snapshot.published, trained_dir, NOW + timedelta(days=1))
    assert has_news_for(replace(snapshot.published, knows_until=NOW - timedelta(days=2)), trained_dir, NOW)


def test_a_clearly_worse_model_is_not_published(data_dir, history, snapshot, monkeypatch):
    served = snapshot.player_model
    broken = replace(served, trees=TreeModel(served.trees.minutes, served.trees.minutes))
    recent = Examples.of(history, Form.of(history), Knowing.MORNING).where(history.box.day > "2025-01-01")
    assert not is_clearly_worse(served, broken, recent)

    monkeypatch.setattr(PlayerModel, "fit", lambda *_: broken)
    monkeypatch.setattr(PublishedModels, "fit", lambda *_: snapshot.published_models)
    retrained = context_at(data_dir, NOW + timedelta(hours=1)).train(unreported)
    assert "last one was kept" in retrained.published.note
    assert retrained.published.model_trained_at == NOW < retrained.published.trained_at
    assert retrained.player_model.trees.rate.booster.save_raw() == served.trees.rate.booster.save_raw()
