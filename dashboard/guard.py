"""Lets in only those who have the token, and only forms that this site has served."""

import hashlib
import hmac
import secrets
import threading
import time
from collections.abc import Callable

from flask import Flask, abort, make_response, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from dashboard.forms import back, here
from platforms.recent import Recent

LOGIN_LIFE_S = 12 * 3600
FREE_GUESSES = 10
MAX_WAIT_S = 300
_FORGOTTEN_AFTER_S = 3600
_MOST_LOGINS = 100
_FORM_COOKIE = "dingning_login"
_OPEN_PAGES = ("static", "login", "health.healthz", "calendar.feed")


class Guard:
    def __init__(self, token: str, monotonic: Callable[[], float] = time.monotonic) -> None:
        self._token = _digest(token)
        self._monotonic = monotonic
        self._wrong: dict[str | None, tuple[int, float]] = {}
        """By address: how many guesses were wrong, and when the last was."""
        self._logins: Recent[str, float] = Recent(_MOST_LOGINS)
        """When each ends. A cookie that is not here opens nothing, however well it is signed."""
        self._lock = threading.Lock()

    def install(self, app: Flask) -> None:
        app.before_request(self._admit)
        app.add_url_rule("/login", "login", self._login, methods=["GET", "POST"])
        app.add_url_rule("/logout", "logout", self._logout, methods=["POST"])
        app.jinja_env.globals["csrf_token"] = lambda: session.get("csrf", "")

    def _admit(self) -> ResponseReturnValue | None:
        if request.endpoint in _OPEN_PAGES:
            return None
        if from_script():
            token = request.headers["Authorization"].partition(" ")[2]
            # A browser never adds this header by itself, so such a request cannot be forged.
            return self._refusal(token.encode("latin-1").decode(errors="replace"))
        if not self._is_signed_in():
            return _login_page("登录过期了，刚才那一步没有做。请重新登录。" * (request.method == "POST"), 401)
        if request.method == "POST" and not _carries(session["csrf"]):
            abort(403)
        return None

    def _is_signed_in(self) -> bool:
        ends = self._logins.get(session.get("login", ""))
        return ends is not None and self._monotonic() < ends

    def _login(self) -> ResponseReturnValue:
        if request.method != "POST":
            return _login_page("", 200)
        if not _carries(request.cookies.get(_FORM_COOKIE, "")):
            return _login_page("这个登录页过期了，请再输入一次。浏览器要允许 Cookie 才能登录。", 403)
        if refusal := self._refusal(request.form.get("token", "")):
            return refusal
        if not self._is_signed_in():  # Or the forms in the operator's other tabs would be spoilt.
            session.clear()
            session.update(login=secrets.token_urlsafe(), csrf=secrets.token_urlsafe())
            self._logins.remember(session["login"], self._monotonic() + LOGIN_LIFE_S)
        return back()

    def _logout(self) -> ResponseReturnValue:
        self._logins.forget(session.get("login", ""))
        session.clear()
        return redirect(url_for("login"), 303)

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


def from_script() -> bool:
    """Whether the request brings the token itself, and not a login."""
    return request.headers.get("Authorization", "").partition(" ")[0].lower() == "bearer"


def _digest(text: str) -> bytes:
    """Of one length, so that a comparison does not give the token's length away."""
    return hashlib.sha256(text.strip().encode(errors="replace")).digest()


def _carries(expected: str) -> bool:
    return bool(expected) and hmac.compare_digest(_digest(request.form.get("csrf", "")), _digest(expected))


def _login_page(problem: str, status: int, headers: dict[str, str] | None = None) -> ResponseReturnValue:
    """Its form is checked against a cookie of its own, which needs no key and so outlives a restart."""
    key = request.cookies.get(_FORM_COOKIE, "")
    key = key if key.isascii() and key.isalnum() else secrets.token_hex()
    asked = request.method == "POST" or request.endpoint not in ("login", "logout", None)
    page = render_template("login.html", problem=problem, form_key=key, onward=here() if asked else "")
    challenge = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    response = make_response(page, status, challenge | (headers or {}))
    response.set_cookie(_FORM_COOKIE, key, httponly=True, samesite="Lax")
    return response
