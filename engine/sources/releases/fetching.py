"""Release files from a folder or over HTTP, fetched only when they have changed."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from engine.core.errors import InputError
from engine.sources.http import HttpClient

# For conditional requests: each validator in a response, and the request header that sends it back.
_VALIDATORS = {"etag": "If-None-Match", "last-modified": "If-Modified-Since"}


@dataclass(frozen=True)
class Fetched:
    version: str
    # None when the file is still the version that we have.
    content: bytes | None


class Releases(Protocol):
    location: str

    def fetch(self, path: str, version: str | None, received: Callable[[int, int], None]) -> Fetched | None:
        """None if there is no such file."""


class ReleaseFolder:
    def __init__(self, folder: Path) -> None:
        if not folder.is_dir():
            raise InputError(f"{folder} is not a folder. Give the folder or URL that holds espn_nba_schedules/.")
        self._folder = folder
        self.location = str(folder.resolve())

    def fetch(self, path: str, version: str | None, received: Callable[[int, int], None]) -> Fetched | None:
        file = self._folder / path
        if not file.exists():
            return None
        stat = file.stat()
        current = f"{stat.st_size}:{stat.st_mtime_ns}:{stat.st_ctime_ns}"
        return Fetched(current, None if current == version else file.read_bytes())


class ReleaseServer:
    def __init__(self, url: str, http: HttpClient) -> None:
        self.location = url.rstrip("/")
        self._http = http

    def fetch(self, path: str, version: str | None, received: Callable[[int, int], None]) -> Fetched | None:
        reply = self._http.get(f"{self.location}/{path}", json.loads(version or "{}"), received)
        if reply.status == 404:
            return None
        if reply.status == 304:
            return Fetched(version or "{}", None)
        conditions = {ask: reply.headers[name] for name, ask in _VALIDATORS.items() if name in reply.headers}
        return Fetched(json.dumps(conditions), reply.body)
