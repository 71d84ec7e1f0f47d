"""What every form gets: it runs once however often it is sent, and leads back to where it stood.

The macros `form`, `button` and `csrf` in parts.html add the hidden fields. A view need only end in `back()`.
"""

import hashlib
import re
import secrets
import threading
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

from flask import Flask, Response, g, redirect, request, session
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.wrappers import Response as AnyResponse

from dashboard.nav import page_home
from platforms.messages import storable
from platforms.recent import Recent

ROW_ID = f"int(max={2**63 - 1})"
"""A route's converter for a row's id. The database would fail on a larger number."""

_REMEMBERED = 500
_OUR_PATH = re.compile(r"/(?![/\\])[!-~]{0,4000}")


def field_text(name: str, default: str = "") -> str:
    """A field of the form or the query, trimmed, and fit to be stored."""
    return storable(request.form.get(name, request.args.get(name, default))).strip()


def field_lines(name: str) -> str:
    """A browser sends each line break as two characters, though its `maxlength` counts one."""
    return field_text(name).replace("\r\n", "\n")


def here() -> str:
    """This page with its query. A page that answers a POST stands where its form stood."""
    if request.method == "POST":
        return back_url()
    query = quote(request.query_string, safe="%&=+")
    return request.script_root + quote(request.path) + f"?{query}" * bool(query)


def back_url(default: str = "") -> str:
    """Where the form stood, if that is on this site."""
    try:
        asked = request.form.get("back", "")
    except RequestEntityTooLarge:  # The form is never read.
        came_from = (request.referrer or "").partition("://")[2]
        asked = came_from.removeprefix(request.host) if came_from.startswith(f"{request.host}/") else ""
    return asked if _OUR_PATH.fullmatch(asked) else default or page_home()


def back(default: str = "") -> AnyResponse:
    """To the same page, query and row. `default` is for a request without a form, as from a script."""
    return redirect(back_url(default), 303)


@dataclass
class _Sending:
    turn: threading.Lock = field(default_factory=threading.Lock)
    answer: tuple[bytes, int, list[tuple[str, str]]] | None = None
    flashes: list[Any] = field(default_factory=list)


class Once:
    """A form that comes again with the same values waits for its first sending, and gets that answer."""

    def __init__(self) -> None:
        self._sendings: Recent[str, _Sending] = Recent(_REMEMBERED)

    def install(self, app: Flask) -> None:
        app.before_request(self._begin)
        app.after_request(_keep_answer)
        app.teardown_request(_release_turn)
        app.jinja_env.globals.update(once_key=lambda: secrets.token_urlsafe(9), here=here)

    def _begin(self) -> Response | None:
        if request.method != "POST" or request.blueprint is None or not request.form.get("once"):
            return None
        sending = self._sendings.setdefault(_fingerprint(), _Sending())
        sending.turn.acquire()
        g.sending, g.flashed_before = sending, len(session.get("_flashes", []))
        if sending.answer is None:
            return None
        # A browser drops the answer to the first click, and the cookie with it.
        waiting = session.get("_flashes", [])
        session["_flashes"] = waiting + [flash for flash in sending.flashes if flash not in waiting]
        return Response(*sending.answer)


def _fingerprint() -> str:
    digest = hashlib.sha256(ascii([request.full_path, list(request.form.items(multi=True))]).encode())
    for _, file in request.files.items(multi=True):
        while chunk := file.stream.read(2**20):
            digest.update(chunk)
        file.stream.seek(0)
    return digest.hexdigest()


def _keep_answer(response: Response) -> Response:
    """An error or a download has changed nothing, and may be tried again."""
    sending = g.get("sending")
    is_download = response.direct_passthrough or "Content-Disposition" in response.headers
    if sending and sending.answer is None and response.status_code < 400 and not is_download:
        sending.answer = response.get_data(), response.status_code, list(response.headers)
        sending.flashes = session.get("_flashes", [])[g.flashed_before :]
    return response


def _release_turn(_: BaseException | None) -> None:
    if sending := g.pop("sending", None):
        sending.turn.release()
