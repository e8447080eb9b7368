"""`settings` gives SQLite, and PostgreSQL too when TEST_POSTGRES_URL names a server to make databases on."""

import os
from uuid import uuid4

import pytest
from sqlalchemy import create_engine, make_url, text

from bot.app.settings import Settings

POSTGRES = os.environ.get("TEST_POSTGRES_URL")


@pytest.fixture(params=["sqlite", "postgresql"])
def settings(request, data_dir):
    if request.param == "sqlite":
        yield Settings(data_dir=data_dir, offline=True)
        return
    if not POSTGRES:
        pytest.skip("TEST_POSTGRES_URL is not set")
    url, name = make_url(POSTGRES), f"test_{uuid4().hex}"
    admin = create_engine(url.set(drivername="postgresql+psycopg"), isolation_level="AUTOCOMMIT")
    with admin.connect() as connection:
        connection.execute(text(f"CREATE DATABASE {name}"))
        yield Settings(data_dir=data_dir, offline=True, database_url=url.set(database=name).render_as_string(False))
        connection.execute(text(f"DROP DATABASE {name} WITH (FORCE)"))
    admin.dispose()
