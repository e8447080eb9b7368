"""Updates the stored seasons from the releases."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field

import pandas as pd

from engine.core.errors import SourceError
from engine.core.progress import Progress
from engine.sources.releases.fetching import Releases
from engine.sources.releases.reading import PLAYER_BOX, RELEASE_FILES, SCHEDULE
from engine.store.files import replacing
from engine.store.seasons import SeasonStore
from engine.store.tables import Table

# A republished file that keeps less than this share of our rows is taken to be broken.
LEAST_KEPT = 0.5


@dataclass
class SyncReport:
    updated: list[int] = field(default_factory=list)
    unchanged: list[int] = field(default_factory=list)
    unpublished: list[int] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    # Late box scores are a stopgap, so a failure to fetch them does not fail the sync.
    from_espn: int = 0
    espn_trouble: str = ""


class UnreadableFileError(SourceError):
    """One season's file is bad, which need not stop the other seasons."""


def sync_releases(releases: Releases, store: SeasonStore, seasons: Sequence[int], progress: Progress) -> SyncReport:
    """Each season is stored only once all its files have been read. Failures are reported, not raised."""
    report = SyncReport()
    for number, season in enumerate(seasons):

        def season_progress(step: str, done: float, total: float, number: int = number) -> None:
            progress(step, number + done / total, len(seasons))

        try:
            changed = _sync_season(releases, store, season, season_progress)
        except UnreadableFileError as error:
            report.failures.append(str(error))
        except SourceError as error:
            report.failures.append(str(error))
            break
        else:
            {True: report.updated, False: report.unchanged, None: report.unpublished}[changed].append(season)
    if not (report.updated or report.unchanged or report.failures):
        wanted = SCHEDULE.pattern.format(seasons[-1])
        report.failures.append(f"{releases.location} has none of those seasons: looked for files like {wanted}.")
    return report


def _sync_season(releases: Releases, store: SeasonStore, season: int, progress: Progress) -> bool | None:
    """Whether anything changed; None if the season is not published."""
    record = store.folder / "versions" / f"{season}.json"
    known = json.loads(record.read_text()) if record.exists() else {}
    # A version counts only while it is from this source and all that was made from it is still stored.
    if known.get("source") != releases.location or not all(store.is_intact(part) for part in known["parts"]):
        known = {"parts": [], "versions": {}}
    versions: dict[str, str] = {}
    fresh: list[tuple[Table, str, pd.DataFrame]] = []
    for number, file in enumerate(RELEASE_FILES):
        path = file.pattern.format(season)
        name = path.rpartition("/")[2]

        def received(done: int, total: int, name: str = name, number: int = number) -> None:
            progress(f"Fetching {name}", number + (done / total if total else 0), len(RELEASE_FILES))

        received(0, 0)
        fetched = releases.fetch(path, known["versions"].get(path), received)
        if fetched is None:
            continue
        versions[path] = fetched.version
        if fetched.content is not None:
            try:
                tables = file.tables(fetched.content, name)
            except SourceError as error:
                raise UnreadableFileError(f"{error} The last good data is kept.") from error
            fresh += [(table, f"{season}{file.suffix}", frame) for table, frame in tables]

    if SCHEDULE.pattern.format(season) not in versions:
        if PLAYER_BOX.pattern.format(season) in versions:
            raise UnreadableFileError(f"Season {season} has box scores but no {SCHEDULE.pattern.format(season)}.")
        return None
    changed = [(table, part, frame) for table, part, frame in fresh if _differs(store, table, part, frame)]
    for table, part, frame in changed:
        store.write(table, part, frame)
    parts = {*known["parts"], *(f"{table.name}/{part}.parquet" for table, part, _ in fresh)}
    with replacing(record) as draft:
        draft.write_text(json.dumps({"source": releases.location, "parts": sorted(parts), "versions": versions}))
    return bool(changed)


def _differs(store: SeasonStore, table: Table, part: str, frame: pd.DataFrame) -> bool:
    if not store.is_intact(f"{table.name}/{part}.parquet"):
        return True
    stored = store.read(table, part)
    if len(frame) < LEAST_KEPT * len(stored):
        raise UnreadableFileError(
            f"The release of {part} has {len(frame)} {table.name} rows where we hold {len(stored)}, so it looks broken."
            f" The last good data is kept; to take the release anyway, delete {store.path(table, part)}."
        )
    return not frame.equals(stored)
