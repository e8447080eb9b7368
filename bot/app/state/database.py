"""The database connection, its transactions and its migrations."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from filelock import FileLock
from sqlalchemy import URL, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DatabaseError, IntegrityError, ProgrammingError
from sqlalchemy.orm import Session

from engine.core.errors import InputError, NotReadyError

if TYPE_CHECKING:
    from alembic.config import Config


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
        timeouts = {"timeout": 20} if sqlite else {"connect_timeout": 5}
        try:
            self.engine = create_engine(url, connect_args=timeouts, pool_pre_ping=not sqlite, hide_parameters=True)
        except (ImportError, ArgumentError):
            raise InputError("database_url needs SQLite, or PostgreSQL with the `postgres` extra installed.") from None
        if sqlite:
            event.listen(self.engine, "connect", _set_sqlite_pragmas)

    def migrate(self) -> None:
        from alembic import command
        from alembic.util import CommandError

        self._data_dir.mkdir(parents=True, exist_ok=True)
        with FileLock(self._data_dir / "migration.lock"), self.session() as session:
            try:
                command.upgrade(alembic_config(session), "head")
            except CommandError:
                raise NotReadyError("The database was written by a newer Sixth Man. Upgrade this one.") from None

    @contextmanager
    def session(self) -> Iterator[Session]:
        """One transaction. What it loaded stays readable afterwards."""
        try:
            with Session(self.engine, expire_on_commit=False) as session, session.begin():
                yield session
        except (IntegrityError, ProgrammingError):
            raise
        except DatabaseError as error:
            cause = (
                str(error.orig).partition("\n")[0]
                if self.engine.name == "sqlite"
                else "it is down, full or refusing us"
            )
            raise NotReadyError(f"The database cannot be used: {cause}. Nothing was changed.") from error

    def close(self) -> None:
        self.engine.dispose()


def alembic_config(session: Session) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": session.connection()})
    config.set_main_option("script_location", str(Path(__file__).parent / "migrations").replace("%", "%%"))
    return config


def _set_sqlite_pragmas(connection: Any, record: Any) -> None:
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")
