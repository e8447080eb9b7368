import gzip
import tracemalloc
from contextlib import closing

import pytest

from engine.core.errors import SourceError
from engine.sources import http
from engine.sources.http import HttpClient
from tests.loopback import Response


@pytest.fixture(scope="module")
def web():
    with closing(HttpClient("The host", timeout=2, attempts=1)) as client:
        yield client


@pytest.mark.parametrize("start", [b"HTTP/1.1 200 OK\r\nServer: a", b"HTTP/1.1 200 OK\r\n\r\n["], ids=["head", "body"])
def test_a_reply_that_drips_without_end_is_given_up(web, loopback, monkeypatch, start):
    monkeypatch.setattr(http, "JSON_TIMEOUTS", 0.03)
    monkeypatch.setattr(http, "DOWNLOAD_TIMEOUTS", 0.03)
    loopback.routes["/"] = Response(drip=start)
    for call in (web.json, web.get):
        with pytest.raises(SourceError, match="did not answer in time"):
            call(f"{loopback.url}/")


def test_a_compressed_reply_is_read_and_a_redirects_body_is_not(web, loopback):
    loopback.routes["/old"] = Response(drip=b"HTTP/1.1 302 Found\r\nLocation: /new\r\n\r\n")
    loopback.routes["/new"] = Response(gzip.compress(b'{"teams": 12}'), headers={"Content-Encoding": "gzip"})
    assert web.json(f"{loopback.url}/old") == {"teams": 12}


@pytest.mark.parametrize("compressed", [False, True])
def test_a_reply_past_the_limit_is_refused_before_it_fills_memory(web, loopback, monkeypatch, compressed):
    monkeypatch.setattr(http, "MAX_JSON_BYTES", 1_000_000)
    body = b" " * 20_000_000
    loopback.routes["/"] = (
        Response(gzip.compress(body), headers={"Content-Encoding": "gzip"}) if compressed else Response(body)
    )
    tracemalloc.start()
    try:
        with pytest.raises(SourceError, match="more than 1 MB"):
            web.json(f"{loopback.url}/")
        assert tracemalloc.get_traced_memory()[1] < 8_000_000
    finally:
        tracemalloc.stop()


def test_json_that_is_nested_without_end_is_the_hosts_fault(web, loopback):
    loopback.routes["/"] = Response(b"[" * 100_000)
    with pytest.raises(SourceError, match="instead of data"):
        web.json(f"{loopback.url}/")
