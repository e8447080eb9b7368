"""An HTTP server on this machine that plays the part of an outside service."""

import hashlib
import json
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Response:
    body: bytes = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    cut_off: bool = False
    hang: bool = False
    # Sent in place of a reply, and followed by a space every few milliseconds, without end.
    drip: bytes = b""


class Loopback:
    """`routes` maps a path to a Response, a JSON value, or a tuple of them to give in turn (the last repeats)."""

    def __init__(self):
        self.routes = {}
        self.requests = []
        self.statuses = []
        self._closing = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def hang_up(self):
        """Ends every request that hangs or drips, now or later."""
        self._closing.set()

    def close(self):
        self.hang_up()
        self._server.shutdown()
        self._server.server_close()

    def serve_releases(self, folder):
        """As GitHub does: each download redirects to an asset with an ETag."""
        for file in folder.rglob("*.parquet"):
            path, body = f"/{file.relative_to(folder).as_posix()}", file.read_bytes()
            self.routes[path] = Response(status=302, headers={"Location": f"/assets{path}"})
            self.routes[f"/assets{path}"] = Response(body, headers={"ETag": f'"{hashlib.sha1(body).hexdigest()}"'})

    def _response(self, path):
        route = self.routes.get(path, self.routes.get("*", Response(b'{"code": 404}', 404)))
        if isinstance(route, tuple):
            self.routes[path], route = route[1:] or route, route[0]
        return route if isinstance(route, Response) else Response(json.dumps(route).encode())

    def _handler(self):
        loopback = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                loopback.requests.append((self.path, self.headers))
                response = loopback._response(self.path)
                if response.hang:
                    loopback._closing.wait(5)
                    return
                if response.drip:
                    with suppress(OSError):
                        self.wfile.write(response.drip)
                        while not loopback._closing.wait(0.005):
                            self.wfile.write(b" ")
                    return
                if "ETag" in response.headers and self.headers["If-None-Match"] == response.headers["ETag"]:
                    response = Response(status=304)
                loopback.statuses.append(response.status)
                self.send_response(response.status)
                for name, value in {"Content-Length": len(response.body), **response.headers}.items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(response.body[: len(response.body) // 2] if response.cut_off else response.body)

            def log_message(self, *args):
                pass

        return Handler
