"""The database connection, its transactions and its migrations."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from filelock import FileLock, Timeout
from sqlalchemy import URL, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError, ProgrammingError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError
from sqlalchemy.orm import Session, sessionmaker

from bot.app.state.schema import Server
from engine.core.caching import Cache
from engine.core.errors import InputError, NotReadyError
from engine.domain.league_rules import Category
from engine.domain.scoring import Scoring

if TYPE_CHECKING:
    from alembic.config import Config

T = TypeVar("T")

# The longest waits, in seconds: for a connection, for an answer or a lock, for a read that an answer can do
# without, and for another process's migration.
CONNECT_SECONDS, ANSWER_SECONDS, PROMPT_SECONDS, MIGRATION_SECONDS = 5, 10.0, 1.0, 120.0


def _url(data_dir: Path, written: str | None) -> URL:
    if written is None:
        return URL.create("sqlite", database=str(data_dir / "state.db"))
    try:
        url = make_url(written)
    except (ArgumentError, ValueError):
        raise InputError("database_url must look like postgresql://user:password@host/name.") from None
    return url.set(drivername="postgresql+psycopg") if url.drivername in ("postgres", "postgresql") else url


class Database:
    """Every use blocks, so the bot uses it from threads."""

    def __init__(self, data_dir: Path, database_url: str | None = None) -> None:
        """With no URL it is SQLite in `data_dir`."""
        self._data_dir = data_dir
        url = _url(data_dir, database_url)
        sqlite = url.get_backend_name() == "sqlite"
        timeouts = {"timeout": ANSWER_SECONDS} if sqlite else {"connect_timeout": CONNECT_SECONDS}
        try:
            self.engine = create_engine(
                url, connect_args=timeouts, pool_pre_ping=not sqlite, pool_timeout=CONNECT_SECONDS, hide_parameters=True
            )
        except (ImportError, ArgumentError):
            raise InputError("database_url needs SQLite, or PostgreSQL with the `postgres` extra installed.") from None
        if sqlite:
            event.listen(self.engine, "connect", _set_sqlite_pragmas)
        elif self.engine.driver == "psycopg":
            event.listen(self.engine, "do_connect", _connect_to_postgres)
        self._sessions = sessionmaker(self.engine, expire_on_commit=False)
        event.listen(self._sessions, "loaded_as_persistent", _note_server)
        # Each server's settings as a transaction last left them, for when the database does not answer.
        self.last_known: Cache[int, Server] = Cache(100_000, timedelta(days=30))
        # Likewise by server and channel, a league's scoring or categories where they differ from the server's.
        self.last_measures: Cache[tuple[int, int | None], Scoring | tuple[Category, ...] | None] = Cache(
            100_000, timedelta(days=30)
        )
        self._readers = ThreadPoolExecutor(4, "prompt-reads")
        self._stalled, self._probing = False, threading.Lock()

    def migrate(self) -> None:
        from alembic import command
        from alembic.util import CommandError

        self._data_dir.mkdir(parents=True, exist_ok=True)
        try:
            with FileLock(self._data_dir / "migration.lock", timeout=MIGRATION_SECONDS), self.session() as session:
                command.upgrade(alembic_config(session), "head")
        except CommandError:
            raise NotReadyError("The database was written by a newer Sixth Man. Upgrade this one.") from None
        except Timeout:
            raise NotReadyError("Another Sixth Man is still upgrading the database. Stop it, or try again.") from None

    @contextmanager
    def session(self) -> Iterator[Session]:
        """One transaction. What it loaded stays readable afterwards."""
        sqlite, outcome = self.engine.name == "sqlite", "Nothing was changed."
        try:
            with self._sessions.begin() as session:
                yield session
                session.flush()
                if not sqlite:
                    # A commit may arrive though its answer does not.
                    outcome = "If you were changing something, check whether it was saved."
        except (IntegrityError, ProgrammingError):
            raise
        except PoolTimeoutError as error:
            raise NotReadyError(f"The database cannot be used: it is too busy. {outcome}") from error
        except DBAPIError as error:
            cause = str(error.orig).partition("\n")[0] if sqlite else "it is down, full or refusing us"
            raise NotReadyError(f"The database cannot be used: {cause}. {outcome}") from error
        self._stalled = False
        for server in session.info.get("servers", ()):
            self.last_known.put(server.guild_id, server)

    def read_promptly(self, read: Callable[[Session], T]) -> T:
        """For an answer that can do without the database. Raises NotReadyError rather than wait long.

        Once a read is late, the rest are refused at once until some transaction succeeds.
        """

        def in_transaction() -> T:
            with self.session() as session:
                return read(session)

        if not self._stalled:
            reading = self._readers.submit(in_transaction)
            try:
                return reading.result(PROMPT_SECONDS)
            except TimeoutError:
                self._stalled = True
                reading.cancel()
        elif self._probing.acquire(blocking=False):
            self._readers.submit(in_transaction).add_done_callback(lambda _: self._probing.release())
        raise NotReadyError("The database cannot be used: it is not answering.")

    def close(self) -> None:
        self.engine.dispose()


def alembic_config(session: Session) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": session.connection()})
    config.set_main_option("script_location", str(Path(__file__).parent / "migrations").replace("%", "%%"))
    return config


def _note_server(session: Session, row: object) -> None:
    if isinstance(row, Server):
        session.info.setdefault("servers", []).append(row)


def _connect_to_postgres(dialect: Any, record: Any, arguments: Any, options: Any) -> Any:
    # psycopg is an optional extra.
    from bot.app.state.postgres import TimedConnection

    connection = TimedConnection.connect(*arguments, **options)
    connection.timeout = ANSWER_SECONDS
    return connection


def _set_sqlite_pragmas(connection: Any, record: Any) -> None:
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")
