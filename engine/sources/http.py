"""HTTP as every source does it: timeouts, retries, and failures in plain words."""

import json
import time
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

import httpx
import stamina
import stamina.instrumentation

from engine.core.errors import RefusedError, SourceError

# The largest download and the largest JSON reply, once decompressed.
MAX_BYTES, MAX_JSON_BYTES = 200_000_000, 30_000_000
# A client's timeout is its longest silence. A whole download, or a whole JSON reply, may take this many of them.
DOWNLOAD_TIMEOUTS, JSON_TIMEOUTS = 20, 2
# A host that asks for a longer pause than this is not retried now.
LONGEST_PAUSE = 10

# When this thread's request must end, on the monotonic clock.
_deadline: ContextVar[float] = ContextVar("deadline")


@dataclass(frozen=True)
class HttpResponse:
    status: int
    headers: httpx.Headers
    body: bytes


class HttpClient:
    """Calls one service. The User-Agent is httpx's own: we never pose as a browser."""

    def __init__(self, service: str, timeout: float, attempts: int = 3) -> None:
        # Its default hooks can log a retried call's arguments, and the headers may hold cookies.
        stamina.instrumentation.set_on_retry_hooks(())
        self.service = service
        self._timeout, self._attempts = timeout, attempts
        self._client = httpx.Client(
            timeout=timeout,
            follow_redirects=True,
            headers={"Accept-Encoding": "gzip"},
            event_hooks={"response": [_skip_redirect_body]},
        )

    def close(self) -> None:
        self._client.close()

    def get(
        self,
        url: str,
        headers: Mapping[str, str] | None = None,
        received: Callable[[int, int], None] | None = None,
    ) -> HttpResponse:
        """A 2xx, 304 or 404 response; anything else is a SourceError. `received` gets bytes so far and the total."""
        return self._get(url, headers, received, MAX_BYTES, DOWNLOAD_TIMEOUTS * self._timeout)

    def json(self, url: str, headers: Mapping[str, str] | None = None) -> Any:
        """The decoded body, or None for a 404."""
        reply = self._get(url, headers, None, MAX_JSON_BYTES, JSON_TIMEOUTS * self._timeout)
        try:
            return None if reply.status == 404 else json.loads(reply.body)
        except (ValueError, RecursionError):
            raise SourceError(f"{self.service} sent a web page instead of data. Try again later.") from None

    def _get(
        self,
        url: str,
        headers: Mapping[str, str] | None,
        received: Callable[[int, int], None] | None,
        most_bytes: int,
        seconds: float,
    ) -> HttpResponse:
        def attempt() -> HttpResponse:
            _deadline.set(time.monotonic() + seconds)
            with self._client.stream("GET", url, headers=headers, extensions={"trace": _limit_reads}) as response:
                if response.status_code not in (304, 404):
                    response.raise_for_status()
                return HttpResponse(response.status_code, response.headers, self._body(response, received, most_bytes))

        retrying = stamina.retry(on=_worth_retrying, attempts=self._attempts, timeout=None, wait_initial=0.5)
        try:
            return retrying(attempt)()
        except httpx.HTTPStatusError as error:
            status = error.response.status_code
            if status in (401, 403, 429):
                doing = "is limiting our requests" if status == 429 else "refused us"
                raise RefusedError(f"{self.service} {doing} (HTTP {status}).", status) from None
            raise SourceError(f"{self.service} is not working (HTTP {status}). Try again later.") from None
        except httpx.TimeoutException:
            raise SourceError(f"{self.service} did not answer in time. Try again later.") from None
        except (httpx.RemoteProtocolError, httpx.ReadError, zlib.error):
            raise SourceError(f"A download from {self.service} was cut off. Try again later.") from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise SourceError(f"{self.service} cannot be reached ({type(error).__name__}).") from None

    def _body(self, response: httpx.Response, received: Callable[[int, int], None] | None, most_bytes: int) -> bytes:
        # httpx inflates each chunk whole, and through any number of layers, before its size can be checked.
        gzip = (
            zlib.decompressobj(zlib.MAX_WBITS | 16)
            if "gzip" in response.headers.get("content-encoding", "").lower()
            else None
        )
        body = bytearray()
        for chunk in response.iter_raw():
            body += gzip.decompress(chunk, most_bytes + 1 - len(body)) if gzip else chunk
            if max(len(body), response.num_bytes_downloaded) > most_bytes:
                raise SourceError(f"{self.service} sent more than {most_bytes // 10**6} MB, which we do not read.")
            if received:
                received(response.num_bytes_downloaded, int(response.headers.get("content-length", 0)))
        return bytes(body)


def _limit_reads(event: str, details: Mapping[str, Any]) -> None:
    """Holds a new connection's reads to the deadline. httpx times each on its own, so a slow drip would never end."""
    if not event.endswith(("connect_tcp.complete", "start_tls.complete")):
        return
    stream = details["return_value"]
    read = stream.read

    def read_in_time(max_bytes: int, timeout: float) -> bytes:
        if (left := _deadline.get() - time.monotonic()) <= 0:
            raise httpx.ReadTimeout("The deadline has passed.")
        return read(max_bytes, min(timeout, left))

    stream.read = read_in_time


def _skip_redirect_body(response: httpx.Response) -> None:
    """httpx would read all of it into memory."""
    if response.has_redirect_location and isinstance(response.stream, httpx.SyncByteStream):
        response.stream.close()
        response.stream = httpx.ByteStream(b"")


def _worth_retrying(error: BaseException) -> bool | float:
    if not isinstance(error, httpx.HTTPStatusError):
        return isinstance(error, httpx.TransportError)
    if error.response.status_code != 429:
        return error.response.is_server_error
    pause = error.response.headers.get("retry-after", "")
    return float(pause) if pause.isdecimal() and 0 < float(pause) <= LONGEST_PAUSE else False


@contextmanager
def reading(what: str) -> Iterator[None]:
    """Turns a payload of an unexpected shape into an error that names it."""
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, StopIteration) as error:
        cause = f"it has no {error}" if isinstance(error, KeyError) else "a value has an unexpected form"
        raise SourceError(f"The format of {what} has changed: {cause}. Check for a Sixth Man update.") from error
