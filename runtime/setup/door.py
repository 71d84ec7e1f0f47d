"""Lets in the one browser that opened the link first."""

import secrets
import threading

from flask import Flask, abort, redirect, request, session, url_for
from flask.typing import ResponseReturnValue


class Door:
    def __init__(self) -> None:
        self.key = secrets.token_urlsafe(24)
        self._is_used = False
        self._lock = threading.Lock()

    def install(self, app: Flask) -> None:
        app.config.update(
            SECRET_KEY=secrets.token_bytes(32),
            # Cookies do not tell ports apart, so it must not be named as the dashboard's is.
            SESSION_COOKIE_NAME="dingning-setup",
            SESSION_COOKIE_SAMESITE="Lax",
        )
        app.before_request(self._admit)

    def _admit(self) -> ResponseReturnValue | None:
        if request.endpoint in ("static", "setup.static"):
            return None
        if "key" in request.args and request.method == "GET":
            with self._lock:
                if not self._is_used and _same(request.args["key"], self.key):
                    self._is_used, session["csrf"] = True, secrets.token_urlsafe()
            if "csrf" in session:
                return redirect(url_for("setup.choose"), 303)
        if "csrf" not in session:
            abort(401)
        if request.method == "POST" and not _same(request.form.get("csrf", ""), session["csrf"]):
            abort(403)
        return None


def _same(given: str, expected: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), expected.encode())
