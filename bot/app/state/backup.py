"""Backup and restore. A backup is one SQLite file, whether the database is SQLite or PostgreSQL."""

from contextlib import closing
from pathlib import Path
from shutil import copyfile
from tempfile import TemporaryDirectory

from sqlalchemy import insert, inspect, select
from sqlalchemy.orm import Session

from bot.app.state.database import Database
from bot.app.state.schema import Base, Server
from engine.core.errors import InputError
from engine.store.files import replacing

ROWS_AT_ONCE = 5000


def back_up(database: Database, path: Path) -> int:
    """Safe while the bot runs. Returns the number of rows."""
    if path.exists():
        raise InputError(f"{path} already exists. Name a new file.")
    _require_tables(database)
    database.migrate()
    with TemporaryDirectory() as folder:
        with closing(_scratch(Path(folder))) as copy, database.session() as source, copy.session() as target:
            # Read all tables in one transaction, so that the copy is consistent.
            if database.engine.name == "sqlite":
                source.connection().exec_driver_sql("BEGIN")
            else:
                source.connection(execution_options={"isolation_level": "REPEATABLE READ"})
            rows = _copy(source, target)
        with replacing(path) as draft:
            copyfile(Path(folder) / "state.db", draft)
    return rows


def restore(database: Database, path: Path) -> int:
    """Into an empty database only, so that it can never overwrite anything. An older backup is migrated on the way."""
    content = path.read_bytes()
    if not content.startswith(b"SQLite format 3") or b"alembic_version" not in content:
        raise InputError(f"{path} is not a file made by `sixthman backup`.")
    database.migrate()
    with TemporaryDirectory() as folder:
        (Path(folder) / "state.db").write_bytes(content)
        with closing(_scratch(Path(folder))) as copy, copy.session() as source, database.session() as target:
            if target.scalar(select(Server.guild_id).limit(1)):
                raise InputError(
                    "The database already holds servers. Move it aside, or point database_url at an empty one."
                )
            return _copy(source, target)


def _require_tables(database: Database) -> None:
    url = database.engine.url
    if database.engine.name == "sqlite":
        # Connecting would create the file.
        exists, where = Path(url.database or "").is_file(), f"at {url.database}"
    else:
        exists, where = True, "at database_url"
    if exists:
        with database.session() as session:
            exists = inspect(session.connection()).has_table(Server.__tablename__)
    if not exists:
        raise InputError(f"There is no Sixth Man database {where} to back up. Check data_dir and database_url.")


def _scratch(folder: Path) -> Database:
    database = Database(folder)
    database.migrate()
    return database


def _copy(source: Session, target: Session) -> int:
    copied = 0
    for table in Base.metadata.sorted_tables:
        for rows in source.execute(select(table).execution_options(yield_per=ROWS_AT_ONCE)).mappings().partitions():
            target.execute(insert(table), [dict(row) for row in rows])
            copied += len(rows)
    return copied
