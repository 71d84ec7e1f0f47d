"""An HTTP server on loopback that answers by path.

An answer is JSON data, bytes, text, a `(status, answer)` pair, `TRICKLE`, or a callable from a `Request` to any of these.
"""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

TRICKLE = object()
"""HTTP 200, and then a space now and then, for ever."""


class Request(NamedTuple):
    path: str
    query: dict
    headers: object
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class WebServer:
    def __init__(self):
        self.routes = {}
        self.requests = []
        self.closing = threading.Event()
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.owner = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._http.shutdown()
        self._http.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        owner, url = self.server.owner, urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = Request(url.path, dict(parse_qsl(url.query)), self.headers, body)
        owner.requests.append(request)
        answer = owner.routes.get(url.path, (404, "not found"))
        answer = answer(request) if callable(answer) else answer
        status, answer = answer if isinstance(answer, tuple) else (200, answer)
        with suppress(ConnectionError):
            self.send_response(status)
            if isinstance(answer, dict | list):
                self.send_header("Content-Type", "application/json")
                answer = json.dumps(answer)
            self.end_headers()
            while answer is TRICKLE and not owner.closing.wait(0.05):
                self.wfile.write(b" ")
            if answer is not TRICKLE:
                self.wfile.write(answer.encode() if isinstance(answer, str) else answer)

    do_POST = do_GET

    def log_message(self, *_):
        pass
