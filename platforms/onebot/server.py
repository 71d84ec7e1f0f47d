"""The port that the OneBot implementation dials, and who is let in."""

import hmac
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from urllib.parse import parse_qs

from pydantic import SecretStr
from websockets.http11 import Request

from platforms.base import PlatformError
from platforms.onebot.line import Line
from platforms.reach import split_address

PATH = "/onebot/v11/ws"
_MAX_CONNECTIONS = 64


class Server:
    def __init__(
        self,
        listen: str,
        token: SecretStr,
        timeout_s: float,
        serve: Callable[[Line, Request], None],
        on_refusal: Callable[[str], None],
    ) -> None:
        self._token = token
        self._timeout_s = timeout_s
        self._serve = serve
        self._on_refusal = on_refusal
        self._lines: set[Line] = set()
        self._stopped = False
        host, port, family = split_address(listen)
        try:
            self._socket = socket.create_server((host, port), family=family)
        except (OSError, TypeError, UnicodeError) as error:
            raise PlatformError(
                f"cannot listen on {listen}: {error}. Stop what is using that port, or change `listen`."
            ) from None
        self._socket.settimeout(0.5)  # Not every system wakes `accept` when its socket is shut down.
        self._thread = threading.Thread(target=self._accept, name="onebot-accept", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopped = True
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        self._thread.join(0.6)
        self._socket.close()
        for line in list(self._lines):
            line.hang_up()

    def _accept(self) -> None:
        while not self._stopped:
            try:
                connection, _ = self._socket.accept()
            except TimeoutError:
                continue
            except OSError:
                time.sleep(0.01)
                continue
            if len(self._lines) >= _MAX_CONNECTIONS:
                connection.close()
                continue
            line = Line(connection, self._timeout_s)
            self._lines.add(line)
            threading.Thread(target=self._handle, args=(line,), name="onebot-read", daemon=True).start()

    def _handle(self, line: Line) -> None:
        try:
            if not (request := line.request()):
                return
            if objection := self._objection(request):
                status, reason = objection
                self._on_refusal(f"a connection was refused: {reason}")
                line.respond(line.protocol.reject(status, f"{reason}\n"))
            elif line.respond(line.protocol.accept(request)):
                self._serve(line, request)
        finally:
            line.close()
            self._lines.discard(line)

    def _objection(self, request: Request) -> tuple[HTTPStatus, str] | None:
        path, _, query = request.path.partition("?")
        if path.rstrip("/") != PATH:
            return HTTPStatus.NOT_FOUND, f"the path must be {PATH}"
        # A token pasted into a URL keeps its plus signs.
        offered = [
            token
            for form in (query, query.replace("+", "%2B"))
            for token in parse_qs(form).get("access_token", [])
        ]
        for header in request.headers.get_all("Authorization"):
            scheme, _, token = header.partition(" ")
            if scheme.lower() in ("bearer", "token"):
                offered.append(token.strip())
        if not offered:
            return HTTPStatus.UNAUTHORIZED, "it gave no token"
        expected = self._token.get_secret_value().encode()
        if not any(
            hmac.compare_digest(token.encode(errors="surrogateescape"), expected) for token in offered
        ):
            return HTTPStatus.FORBIDDEN, "its token is not the account's `token`"
        if any(role.lower() in ("api", "event") for role in request.headers.get_all("X-Client-Role")):
            return HTTPStatus.BAD_REQUEST, "use one Universal connection, not separate API and Event ones"
        return None
