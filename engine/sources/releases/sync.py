"""Updates the stored seasons from the releases."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path, PurePosixPath

from pydantic import BaseModel, ValidationError

from engine.core.errors import SourceError
from engine.core.progress import Progress, portion
from engine.sources.outages import OutageWatch, by_cause
from engine.sources.releases.fetching import Releases
from engine.sources.releases.merging import merged
from engine.sources.releases.reading import PLAYER_BOX, READER, RELEASE_FILES, SCHEDULE, ReleaseFile, Tables
from engine.store.files import replacing
from engine.store.seasons import SeasonStore
from engine.store.tables import GAMES


@dataclass
class SyncReport:
    """Seasons are in order. One with a failure is listed only if another of its files changed."""

    updated: list[int] = field(default_factory=list)
    unchanged: list[int] = field(default_factory=list)
    unpublished: list[int] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    from_espn: int = 0
    # Why ESPN did not give box scores that we lack.
    espn_failures: list[str] = field(default_factory=list)
    # Says which games up to last night still have no box score, and whether that is later than usual.
    missing: str = ""
    overdue: bool = False
    # The number of players in a new ADP from Fantrax, or why there is none. That fails nothing else.
    adp_players: int = 0
    adp_failure: str = ""


class _StoredFile(BaseModel):
    version: str
    # What was made from it, as paths in the store.
    parts: list[str]


class _Versions(BaseModel):
    """The release files of one season that are stored, by path."""

    source: str
    reader: int
    files: dict[str, _StoredFile]


def sync_releases(releases: Releases, store: SeasonStore, seasons: Sequence[int], progress: Progress) -> SyncReport:
    """Each file succeeds or fails on its own, the latest season's first. Failures are reported, not raised."""
    run = _Run(releases, store)
    wanted = list(product(sorted(seasons, reverse=True), RELEASE_FILES))
    for number, (season, file) in enumerate(wanted):
        if not run.host.down:
            run.sync(season, file, portion(progress, number / len(wanted), (number + 1) / len(wanted)))
        else:
            run.failed.add(season)

    report = SyncReport(updated=sorted(run.changed), failures=[*by_cause(run.not_fetched), *run.faults])
    for season in sorted(set(seasons) - run.failed):
        if (season, PLAYER_BOX) in run.published and not store.path(GAMES, season).exists():
            report.failures.append(f"Season {season} has box scores but no {SCHEDULE.pattern.format(season)}.")
        elif season not in run.changed:
            (report.unchanged if (season, SCHEDULE) in run.published else report.unpublished).append(season)
    if not (report.updated or report.unchanged or report.failures):
        example = SCHEDULE.pattern.format(seasons[-1])
        report.failures.append(f"{releases.location} has none of those seasons: looked for files like {example}.")
    return report


class _Run:
    def __init__(self, releases: Releases, store: SeasonStore) -> None:
        self._releases, self._store = releases, store
        # All of one season's files may fail while the host is up.
        self.host = OutageWatch(most_in_a_row=len(RELEASE_FILES))
        self.published: set[tuple[int, ReleaseFile]] = set()
        self.changed: set[int] = set()
        self.failed: set[int] = set()
        # By file name, why it could not be had.
        self.not_fetched: dict[str, str] = {}
        # What is wrong with files that did arrive.
        self.faults: list[str] = []

    def sync(self, season: int, file: ReleaseFile, progress: Progress) -> None:
        path, versions = file.pattern.format(season), self._versions(season)
        name, known = PurePosixPath(path).name, versions.files.get(path)
        # A version counts only while all that was made from it is still stored.
        version = known.version if known and all(map(self._store.is_intact, known.parts)) else None

        def received(done: int, total: int) -> None:
            progress(f"Fetching {name}", done / total if total else 0, 1)

        received(0, 0)
        try:
            with self.host.call():
                fetched = self._releases.fetch(path, version, received)
        except SourceError as error:
            self.not_fetched[name] = str(error)
            self.failed.add(season)
            return
        if fetched is None:
            return
        self.published.add((season, file))
        if fetched.content is None:
            return
        try:
            tables = file.tables(fetched.content, name)
        except SourceError as error:
            self._fault(season, f"{error} The last good data is kept.")
            return
        parts = self._store_tables(season, f"{season}{file.suffix}", tables, name)
        versions.files[path] = _StoredFile(version=fetched.version, parts=parts)
        with replacing(self._versions_path(season)) as draft:
            draft.write_text(versions.model_dump_json())

    def _store_tables(self, season: int, part: str, tables: Tables, name: str) -> list[str]:
        store, all_lost = self._store, set[int]()
        for table, released in tables:
            rows, lost = merged(table, store.read_if_intact(table, part), released)
            if store.update(table, part, rows):
                self.changed.add(season)
            all_lost |= lost
        # Box scores also come for games that do not count, which are no loss.
        if all_lost := all_lost & set(store.read_if_intact(GAMES, season).game_id):
            self._fault(
                season, f"{name} looks broken: it lacks {len(all_lost):,} of the games that we hold. Ours are kept."
            )
        return [store.path(table, part).relative_to(store.folder).as_posix() for table, _ in tables]

    def _fault(self, season: int, message: str) -> None:
        self.faults.append(message)
        self.failed.add(season)

    def _versions(self, season: int) -> _Versions:
        """Empty if the record is damaged, or is of another source or reader, so that the files are read again."""
        none = _Versions(source=self._releases.location, reader=READER, files={})
        try:
            known = _Versions.model_validate_json(self._versions_path(season).read_bytes())
        except (FileNotFoundError, ValidationError):
            return none
        return known if (known.source, known.reader) == (none.source, none.reader) else none

    def _versions_path(self, season: int) -> Path:
        return self._store.folder / "versions" / f"{season}.json"
