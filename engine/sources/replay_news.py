"""The news for a replay, saved so that each command need not read every season for it."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from engine.core.errors import NotReadyError
from engine.domain.news import News
from engine.sources.past_news import past_news
from engine.store.files import replacing
from engine.store.seasons import SeasonStore
from engine.store.tables import REPORTS, ROSTERS


@dataclass(frozen=True)
class _Saved:
    now: datetime
    # Each stored file, and when it was written.
    files: dict[str, int]
    news: News


_FORMAT = TypeAdapter(_Saved)


def replay_news(data_dir: Path, now: datetime) -> News:
    store, path = SeasonStore(data_dir), data_dir / "live" / "replay.json"
    stored = list(store.folder.glob("*/[!.]*.parquet"))
    if not any(file.parent.name in (REPORTS.name, ROSTERS.name) for file in stored):
        return News()
    files = {f"{file.parent.name}/{file.name}": file.stat().st_mtime_ns for file in stored}
    with suppress(OSError, ValidationError):
        saved = _FORMAT.validate_json(path.read_bytes())
        if (saved.now, saved.files) == (now, files):
            return saved.news
    try:
        news = past_news(store.history(), now)
    except NotReadyError as error:
        return News(trouble=str(error))
    with suppress(OSError), replacing(path) as draft:
        draft.write_bytes(_FORMAT.dump_json(_Saved(now, files, news)))
    return news
