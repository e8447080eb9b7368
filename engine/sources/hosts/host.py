"""What every league host's adapter provides."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar, Protocol

from engine.core.errors import InputError
from engine.domain.draft import Draft
from engine.domain.league import League
from engine.domain.nba import NbaData
from engine.sources.http import HttpClient

# Opens a client for the named service.
Connect = Callable[[str], HttpClient]


class PrivateLeagueError(InputError):
    """The host wants credentials, or better ones."""


@dataclass(frozen=True)
class Credentials:
    """What an admin entered, keyed by `LoginField.key`."""

    values: Mapping[str, str] = field(repr=False)


@dataclass(frozen=True)
class LoginField:
    key: str
    label: str
    max_length: int


@dataclass(frozen=True)
class LoginForm:
    """What to ask an admin for when a league is private."""

    title: str
    instructions: tuple[str, ...]
    fields: tuple[LoginField, ...]
    # Cleans up what was typed, or raises InputError.
    read: Callable[[Mapping[str, str]], Credentials]


class Host(Protocol):
    """A site that runs fantasy leagues. One instance serves every server, from any thread."""

    # Stored with each link, and typed as the `host` option.
    key: ClassVar[str]
    name: ClassVar[str]
    # What `doctor` calls its API.
    api_name: ClassVar[str]
    # The `sources` setting that holds its address.
    url_setting: ClassVar[str]
    # None if every league is public.
    login: ClassVar[LoginForm | None]

    def __init__(self, url: str, connect: Connect, data_dir: Path) -> None: ...

    def league_id(self, typed: str) -> str:
        """From an id or a league's web address. Raises InputError if it holds none."""

    def fetch(self, league_id: str, credentials: Credentials | None, nba: NbaData) -> League:
        """Raises PrivateLeagueError for missing or refused credentials, and SourceError when the host fails."""

    def draft(self, league_id: str, credentials: Credentials | None, nba: NbaData) -> Draft | None:
        """As it stands now. Cheap enough to poll where `Draft.live`. Raises as `fetch` does."""

    def ping(self) -> None:
        """Raises SourceError unless the host answers."""


def numeric_league_id(typed: str) -> str:
    if found := re.search(r"(?i)(?:^|leagueId=|leagues?/)(\d{1,20})(?!\d)", typed.strip()):
        return found[1]
    raise InputError("The league id is the number in your league's web address. Paste that, or the whole address.")
