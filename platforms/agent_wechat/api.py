"""agent-wechat's HTTP calls. No error raised here holds the token or anyone's words."""

import re
import time
from collections.abc import Callable
from typing import Any, NamedTuple
from urllib.parse import quote

import httpx2

from platforms.calls import CallError, NoAnswerError
from platforms.web_api import WebApi, json_object

Json = dict[str, Any]

PAGE = 200
"""The most items that the server lists at once."""
UNDER_WAY = ("queued", "submitting", "running")
"""The states of a send, a download or a refresh that has not ended."""
_API_VERSION = 1


class Login(NamedTuple):
    self_id: str
    log: str
    """Names the event log, since a cursor means nothing in another."""
    version: str


class Api:
    """A path is given by its segments, below the account."""

    def __init__(self, url: str, account: str, token: str, timeout_s: float) -> None:
        self.timeout_s = timeout_s
        self._account = account
        self._web = WebApi("agent-wechat", f"{url}/v1/")
        self._web.http.headers["Authorization"] = f"Bearer {token}"

    def close(self) -> None:
        self._web.close()

    def get(self, *path: str, **query: str | int) -> Json:
        return self._call("GET", self._url(path), params=query)

    def find(self, *path: str, **query: str | int) -> Json | None:
        """None if the server says that there is no such thing."""
        try:
            return self.get(*path, **query)
        except CallError as error:
            if error.status == httpx2.codes.NOT_FOUND and error.code:
                return None
            raise

    def post(self, *path: str, **request: Any) -> Json:
        return self._call("POST", self._url(path), **request)

    def download(self, *path: str, max_bytes: int, query: dict[str, str]) -> bytes:
        return self._web.download(self._url(path), max_bytes, params=query)

    def login(self) -> Login:
        """It raises unless WeChat is online."""
        server = self._call("GET", "status")
        version = server.get("version")
        if not isinstance(version, dict) or version.get("apiVersion") != _API_VERSION:
            raise CallError(f"the server does not speak version {_API_VERSION} of agent-wechat's API")
        if (account := self.find()) is None:
            raise CallError(f"agent-wechat has no account {self._account!r}; see `wx accounts list`")
        if not (account.get("authenticated") and (self_id := account.get("ownUsername"))):
            raise CallError("WeChat is not logged in; run `wx auth login`")
        if account.get("connection") != "online":
            raise CallError("agent-wechat is not connected to WeChat")
        return Login(self_id, f"{server.get('serverId')}/{account.get('id')}", str(version.get("version")))

    def require_sending(self) -> None:
        """Looking a send up takes the same scope as making one."""
        self.receipt("dingning-check")

    def receipt(self, key: str) -> Json | None:
        return self.find("sends", "by-idempotency-key", key=key)

    def _url(self, path: tuple[str, ...]) -> str:
        return "/".join(quote(part, safe="") for part in ("accounts", self._account, *path))

    def _call(self, method: str, url: str, **request: Any) -> Json:
        response = self._web.request(method, url, self.timeout_s, **request)
        answer = json_object(response)
        if not response.is_success:
            raise _refusal(response.status_code, answer)
        if answer is None:
            raise NoAnswerError("agent-wechat's answer is not a JSON object")
        return answer


def await_end(work: Json, look: Callable[[str], Json], within_s: float) -> Json:
    """The last that was seen of it, which is still under way if the time ran out."""
    deadline, pause_s = time.monotonic() + within_s, 0.01
    while work["state"] in UNDER_WAY and time.monotonic() < deadline:
        time.sleep(pause_s)
        work, pause_s = look(work["id"]), min(pause_s * 2, 0.5)
    return work


def _refusal(status: int, answer: object) -> CallError:
    match answer:
        case {"error": {"code": str(code)}} if re.fullmatch(r"\w{1,80}", code):
            pass
        case _:
            code = ""
    reason = f"HTTP {status} {code}".strip()
    if status == httpx2.codes.UNAUTHORIZED:
        return CallError(f"agent-wechat refused the token or the login ({reason})", code, status=status)
    if status == httpx2.codes.FORBIDDEN:
        needs = "the token needs this account and the scopes read, send and media"
        return CallError(f"agent-wechat refused ({reason}); {needs}", code, status=status)
    return CallError(f"agent-wechat answered {reason}", code, status=status)
