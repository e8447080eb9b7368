"""Published snapshots: immutable folders, each published by one atomic rename."""

import json
import logging
import shutil
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from engine.store.files import flush

log = logging.getLogger(__name__)

# Incremented whenever a snapshot's files or the models' inputs change. Snapshots of other formats are retrained.
FORMAT = 4
KEPT = 3
_MANIFEST = "manifest.json"
_STAMP = "%Y%m%dT%H%MZ"


@dataclass(frozen=True)
class PublishedSnapshot:
    folder: Path
    # The data cutoff: the end of the last game whose result it includes.
    knows_until: datetime
    trained_at: datetime
    # A message from training, such as that the older model was kept.
    note: str
    # When its player model was fitted: before `trained_at` if later ones were turned down.
    model_trained_at: datetime


class SnapshotStore:
    def __init__(self, data_dir: Path) -> None:
        self.folder = data_dir / "snapshots"

    def names(self, now: datetime | None = None) -> list[str]:
        """Newest first, leaving out any whose data cutoff is after `now`."""
        names = sorted((path.name for path in self.folder.glob("[0-9]*")), reverse=True)
        return [name for name in names if now is None or name.partition("-")[0] <= f"{now.astimezone(UTC):{_STAMP}}"]

    def newest_good(self, now: datetime) -> PublishedSnapshot | None:
        return next(filter(None, map(self.verified, self.names(now))), None)

    def verified(self, name: str) -> PublishedSnapshot | None:
        """The snapshot, or None if it has another format or fails its checksums."""
        folder = self.folder / name
        try:
            manifest = json.loads((folder / _MANIFEST).read_text())
            if manifest["format"] != FORMAT:
                return None
            if manifest["checksums"] == {file: _checksum(folder / file) for file in manifest["checksums"]}:
                knows_until, trained_at = (
                    datetime.fromisoformat(manifest[key]) for key in ("knows_until", "trained_at")
                )
                model_trained_at = datetime.fromisoformat(manifest.get("model_trained_at", manifest["trained_at"]))
                return PublishedSnapshot(folder, knows_until, trained_at, manifest["note"], model_trained_at)
        except (OSError, ValueError, KeyError, TypeError):
            pass
        log.warning("Snapshot %s is damaged and is passed over.", name)
        return None

    @contextmanager
    def draft(self) -> Iterator[Path]:
        """An empty folder to fill and publish. The caller must hold the `sole_writer` lock."""
        draft = self.folder / ".draft"
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(parents=True)
        try:
            yield draft
        finally:
            shutil.rmtree(draft, ignore_errors=True)

    def publish(
        self,
        draft: Path,
        knows_until: datetime,
        trained_at: datetime,
        note: str,
        model_trained_at: datetime | None = None,
    ) -> PublishedSnapshot:
        """Give `model_trained_at` when the player model is carried over from an earlier snapshot."""
        model_trained_at = model_trained_at or trained_at
        files = sorted(path for path in draft.rglob("*") if path.is_file())
        manifest = {
            "format": FORMAT,
            "knows_until": knows_until.isoformat(),
            "trained_at": trained_at.isoformat(),
            "model_trained_at": model_trained_at.isoformat(),
            "note": note,
            "checksums": {path.relative_to(draft).as_posix(): _checksum(path) for path in files},
        }
        (draft / _MANIFEST).write_text(json.dumps(manifest, indent=1))
        for path in (*files, draft / _MANIFEST):
            flush(path)
        folder = draft.rename(self.folder / f"{knows_until.astimezone(UTC):{_STAMP}}-{time.time_ns()}")
        self._prune()
        return PublishedSnapshot(folder, knows_until, trained_at, note, model_trained_at)

    def _prune(self) -> None:
        """Keep the last few made, and the one with the latest data cutoff, which replays must not evict."""
        names = self.names()
        last_made = sorted(names, key=lambda name: name.partition("-")[2])[-KEPT:]
        for name in set(names) - {names[0], *last_made}:
            shutil.rmtree(self.folder / name, ignore_errors=True)


def _checksum(path: Path) -> int:
    return zlib.crc32(path.read_bytes())
