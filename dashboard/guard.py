"""Lets in only those who have the token, and only forms that this site has served."""

import hashlib
import hmac
import secrets
import threading
import time
from collections.abc import Callable

from flask import Flask, abort, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

FREE_GUESSES = 10
MAX_WAIT_S = 300
_FORGOTTEN_AFTER_S = 3600
_OPEN_PAGES = ("static", "login", "health.healthz", "calendar.feed")


class Guard:
    def __init__(self, token: str, monotonic: Callable[[], float] = time.monotonic) -> None:
        self._token = _digest(token)
        self._monotonic = monotonic
        self._wrong: dict[str | None, tuple[int, float]] = {}
        """By address: how many guesses were wrong, and when the last was."""
        self._lock = threading.Lock()

    def install(self, app: Flask) -> None:
        app.before_request(self._admit)
        app.add_url_rule("/login", "login", self._login, methods=["GET", "POST"])
        app.add_url_rule("/logout", "logout", _logout, methods=["POST"])
        app.jinja_env.globals["csrf_token"] = lambda: session.setdefault("csrf", secrets.token_urlsafe())

    def _admit(self) -> ResponseReturnValue | None:
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        is_open = request.endpoint in _OPEN_PAGES
        if scheme.lower() == "bearer" and not is_open:
            # A browser never adds this header by itself, so such a request cannot be forged.
            return self._refusal(token.encode("latin-1").decode(errors="replace"))
        if not (is_open or session.get("admitted")):
            return _login_page("", 401)
        if request.method == "POST":
            expected = session.get("csrf")
            if not expected or not hmac.compare_digest(
                _digest(request.form.get("csrf", "")), _digest(expected)
            ):
                abort(403)
        return None

    def _login(self) -> ResponseReturnValue:
        if request.method != "POST":
            return _login_page("", 200)
        if refusal := self._refusal(request.form.get("token", "")):
            return refusal
        session.clear()
        session["admitted"] = True
        return redirect(url_for("overview.show"), 303)

    def _refusal(self, guess: str) -> ResponseReturnValue | None:
        """While an address has to wait, even the right token is refused, or guessing would be no slower."""
        now, address = self._monotonic(), request.remote_addr
        with self._lock:
            self._wrong = {
                key: seen for key, seen in self._wrong.items() if now - seen[1] < _FORGOTTEN_AFTER_S
            }
            count, last = self._wrong.get(address, (0, now))
            wait_s = min(2 ** min(count - FREE_GUESSES, 16), MAX_WAIT_S) if count >= FREE_GUESSES else 0
            if now < last + wait_s:
                return _login_page(f"试错太多次了，请 {wait_s} 秒后再试。", 429, {"Retry-After": str(wait_s)})
            if hmac.compare_digest(_digest(guess), self._token):
                return None
            self._wrong[address] = (count + 1, now)
        return _login_page("口令不对。", 401)


def _digest(text: str) -> bytes:
    """Of one length, so that a comparison does not give the token's length away."""
    return hashlib.sha256(text.strip().encode(errors="replace")).digest()


def _login_page(problem: str, status: int, headers: dict[str, str] | None = None) -> ResponseReturnValue:
    challenge = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    return render_template("login.html", problem=problem), status, challenge | (headers or {})


def _logout() -> ResponseReturnValue:
    session.clear()
    return redirect(url_for("login"), 303)
