"""Atomic writes and the writer lock: a crash, a full disk or a second process leaves nothing half written."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

from engine.core.errors import NotReadyError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Atomic write: yield a temporary path, which is renamed to `path` only if the block finishes."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid4().hex}.{path.name}")
    try:
        yield draft
        flush(draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def flush(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())


@contextmanager
def sole_writer(data_dir: Path) -> Iterator[None]:
    """A file lock: one sync, import or training at a time. The system frees it if the process is killed."""
    from filelock import FileLock, Timeout

    data_dir.mkdir(parents=True, exist_ok=True)
    lock = FileLock(data_dir / "writer.lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise NotReadyError(f"Another sync or training is at work in {data_dir}. Try again when it ends.") from None
    try:
        for abandoned in data_dir.glob("seasons/**/.*"):
            if abandoned.is_file():
                abandoned.unlink()
        yield
    finally:
        lock.release()


def keep_newest(folder: Path, count: int) -> None:
    for old in sorted(folder.iterdir(), key=lambda file: file.stat().st_mtime)[:-count]:
        old.unlink()
