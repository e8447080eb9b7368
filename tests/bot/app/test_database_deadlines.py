"""A database that is locked, or that stops answering without closing its connections."""

import select
import socket
import socketserver
import threading
from contextlib import closing, suppress

import pytest
from filelock import FileLock
from sqlalchemy import make_url

from bot.app.context import Context
from bot.app.state import database as database_module
from bot.app.state.database import Database
from bot.app.state.servers import read_server, scoring_of, stored_server
from engine.core.errors import NotReadyError
from engine.domain.scoring import DRAFTKINGS, SYSTEMS


class Proxy(socketserver.ThreadingTCPServer):
    """Stands before the test's PostgreSQL, and passes nothing on while it is `frozen`."""

    def __init__(self, url):
        self.frozen = False
        host, port = url.query.get("host") or url.host, url.port or 5432

        class Handler(socketserver.BaseRequestHandler):
            def handle(handler):
                local = host.startswith("/")
                with socket.socket(socket.AF_UNIX if local else socket.AF_INET) as server, suppress(OSError):
                    server.connect(f"{host}/.s.PGSQL.{port}" if local else (host, port))
                    other = {server: handler.request, handler.request: server}
                    while data := (source := select.select(list(other), [], [])[0][0]).recv(65536):
                        if not self.frozen:
                            other[source].sendall(data)

        super().__init__(("127.0.0.1", 0), Handler)
        self.url = url.difference_update_query(["host"]).set(host="127.0.0.1", port=self.server_address[1])
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()


@pytest.fixture
def database(settings, monkeypatch):
    with closing(Context.of(settings).open_database()) as patient:
        patient.migrate()
        with patient.session() as session:
            stored_server(session, 1)
    monkeypatch.setattr(database_module, "ANSWER_SECONDS", 0.15)
    with closing(Context.of(settings).open_database()) as database:
        yield database


def server_scoring(database, guild_id):
    return scoring_of(database.read_promptly(lambda session: read_server(session, guild_id)))


def set_scoring(database, scoring):
    with database.session() as session:
        stored_server(session, 1).scoring = scoring


def test_a_write_gives_up_on_a_lock_and_works_once_it_is_free(database):
    with database.session() as holder:
        stored_server(holder, 1).scoring = "yahoo"
        holder.flush()
        with pytest.raises(NotReadyError, match=r"database cannot be used.*Nothing was changed"):
            set_scoring(database, "espn")
        assert server_scoring(database, 1) == DRAFTKINGS
    assert server_scoring(database, 1) == SYSTEMS["yahoo"]
    set_scoring(database, "espn")
    assert server_scoring(database, 1) == SYSTEMS["espn"]


@pytest.mark.parametrize("settings", ["postgresql"], indirect=True)
def test_an_open_connection_that_goes_silent_is_given_up(settings, database):
    with Proxy(make_url(settings.database_url.get_secret_value())) as proxy:
        with closing(Database(settings.data_dir, proxy.url.render_as_string(False))) as behind:
            with pytest.raises(NotReadyError, match="Nothing was changed"), behind.session() as session:
                read_server(session, 1)
                proxy.frozen = True
                read_server(session, 2)
            proxy.frozen = False
            with pytest.raises(NotReadyError, match="check whether it was saved"), behind.session() as session:
                read_server(session, 1)
                proxy.frozen = True
            proxy.frozen = False
            set_scoring(behind, "yahoo")
        proxy.shutdown()
    assert server_scoring(database, 1) == SYSTEMS["yahoo"]


def test_a_migration_gives_up_on_another_that_never_ends(tmp_path, monkeypatch):
    monkeypatch.setattr(database_module, "MIGRATION_SECONDS", 0.05)
    with FileLock(tmp_path / "migration.lock"), pytest.raises(NotReadyError, match="still upgrading"):
        Database(tmp_path).migrate()
