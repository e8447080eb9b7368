"""Alembic's entry point. The connection comes from `alembic_config`."""

from alembic import context

from bot.app.state.schema import Base

connection = context.config.attributes["connection"]
# Python's SQLite driver opens no transaction for DDL by itself, and a kill must not leave half a migration.
if connection.dialect.name == "sqlite" and not connection.connection.in_transaction:
    connection.exec_driver_sql("BEGIN")
context.configure(connection=connection, target_metadata=Base.metadata, render_as_batch=True)
context.run_migrations()
