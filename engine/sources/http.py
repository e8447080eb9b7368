"""HTTP as every source does it: timeouts, retries, and failures in plain words."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import httpx
import stamina
import stamina.instrumentation

from engine.core.errors import RefusedError, SourceError

MAX_BYTES = 200_000_000
# A host that asks for a longer pause than this is not retried now.
LONGEST_PAUSE = 10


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
        self._attempts = attempts
        self._client = httpx.Client(timeout=timeout, follow_redirects=True)

    def close(self) -> None:
        self._client.close()

    def get(
        self,
        url: str,
        headers: Mapping[str, str] | None = None,
        received: Callable[[int, int], None] | None = None,
    ) -> HttpResponse:
        """A 2xx, 304 or 404 response; anything else is a SourceError. `received` gets bytes so far and the total."""
        retrying = stamina.retry(on=_worth_retrying, attempts=self._attempts, timeout=None, wait_initial=0.5)
        try:
            return retrying(self._get_once)(url, headers, received)
        except httpx.HTTPStatusError as error:
            status = error.response.status_code
            if status in (401, 403, 429):
                doing = "is limiting our requests" if status == 429 else "refused us"
                raise RefusedError(f"{self.service} {doing} (HTTP {status}).", status) from None
            raise SourceError(f"{self.service} is not working (HTTP {status}). Try again later.") from None
        except httpx.TimeoutException:
            raise SourceError(f"{self.service} did not answer in time. Try again later.") from None
        except (httpx.RemoteProtocolError, httpx.ReadError, httpx.DecodingError):
            raise SourceError(f"A download from {self.service} was cut off. Try again later.") from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise SourceError(f"{self.service} cannot be reached ({type(error).__name__}).") from None

    def json(self, url: str, headers: Mapping[str, str] | None = None) -> Any:
        """The decoded body, or None for a 404."""
        reply = self.get(url, headers)
        try:
            return None if reply.status == 404 else json.loads(reply.body)
        except ValueError:
            raise SourceError(f"{self.service} sent a web page instead of data. Try again later.") from None

    def _get_once(
        self, url: str, headers: Mapping[str, str] | None, received: Callable[[int, int], None] | None
    ) -> HttpResponse:
        with self._client.stream("GET", url, headers=headers) as response:
            if response.status_code not in (304, 404):
                response.raise_for_status()
            body = bytearray()
            for chunk in response.iter_bytes():
                body += chunk
                if len(body) > MAX_BYTES:
                    raise SourceError(f"{self.service} sent more than {MAX_BYTES // 10**6} MB, which we do not read.")
                if received:
                    received(response.num_bytes_downloaded, int(response.headers.get("content-length", 0)))
            return HttpResponse(response.status_code, response.headers, bytes(body))


def _worth_retrying(error: BaseException) -> bool | float:
    if not isinstance(error, httpx.HTTPStatusError):
        return isinstance(error, httpx.TransportError)
    if error.response.status_code != 429:
        return error.response.is_server_error
    pause = error.response.headers.get("retry-after", "")
    return float(pause) if pause.isdigit() and 0 < int(pause) <= LONGEST_PAUSE else False


@contextmanager
def reading(what: str) -> Iterator[None]:
    """Turns a payload of an unexpected shape into an error that names it."""
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError, StopIteration) as error:
        cause = f"it has no {error}" if isinstance(error, KeyError) else "a value has an unexpected form"
        raise SourceError(f"The format of {what} has changed: {cause}. Check for a Sixth Man update.") from error
