"""Feishu's REST API."""

from typing import Any

import httpx2

from platforms.calls import CallError, NoAnswerError, TokenRefusedError
from platforms.feishu.errors import QuotaError
from platforms.tokens import AccessToken
from platforms.web_api import WebApi, json_object

TIMEOUT_S = 10.0
FETCH_S = 60.0
_UPLOAD_S = 30.0
_TOKEN_PATH = "auth/v3/tenant_access_token/internal"
_STALE_TOKEN = {99991661, 99991663}
_RATE_LIMITED = {99991400, 230020}
_QUOTA_SPENT = 99991403


class Api:
    """Not the SDK's, whose token is shared by the process and outlives its revocation."""

    def __init__(self, app_id: str, app_secret: str, domain: str) -> None:
        self._credentials = {"app_id": app_id, "app_secret": app_secret}
        self._web = WebApi("Feishu", f"{domain}/open-apis/")
        self._token = AccessToken("Feishu", self._new_token)

    def close(self) -> None:
        self._web.close()

    def call(
        self, path: str, body: dict[str, str] | None = None, timeout_s: float = TIMEOUT_S, **query: str
    ) -> Any:
        """GET, or POST when there is a body. It raises `CallError` unless Feishu reports success."""
        with self._token.use(timeout_s) as token:
            request = {"json": body, "params": query or None, "headers": _headers(token)}
            return _read(self._web.request("POST" if body else "GET", path, timeout_s, **request))

    def upload(self, path: str, fields: dict[str, str], part: str, content: bytes) -> Any:
        with self._token.use(TIMEOUT_S) as token:
            request = {"data": fields, "files": {part: (part, content)}, "headers": _headers(token)}
            return _read(self._web.request("POST", path, _UPLOAD_S, **request))

    def download(self, path: str, max_bytes: int) -> bytes:
        with self._token.use(TIMEOUT_S) as token:
            return self._web.download(path, max_bytes, FETCH_S, headers=_headers(token))

    def _new_token(self, timeout_s: float) -> tuple[str, float]:
        try:
            answer = _read(self._web.request("POST", _TOKEN_PATH, timeout_s, json=self._credentials))
        except CallError as error:
            if not error.code or error.retry_after_s:
                raise
            raise CallError(f"credentials refused; check app_id and app_secret ({error})") from None
        return str(answer["tenant_access_token"]), answer["expire"]


def _headers(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"}


def _read(response: httpx2.Response) -> Any:
    status = response.status_code
    answer: Any = json_object(response)
    try:
        code = int(answer["code"])
        detail = f"Feishu error {code}: {str(answer.get('msg', ''))[:300]}"
    except (ValueError, KeyError, TypeError):
        answer, code, detail = None, 0, f"an unreadable answer from Feishu (HTTP {status})"
    if code == _QUOTA_SPENT:
        raise QuotaError(code)
    if status == 429 or code in _RATE_LIMITED:
        reset = response.headers.get("x-ogw-ratelimit-reset", "")
        raise CallError(detail, code, min(max(int(reset), 1), 300) if reset.isdecimal() else 1)
    if status >= 500 or (answer is None and status < 400):
        raise NoAnswerError(detail)
    if code or answer is None:
        raise (TokenRefusedError if code in _STALE_TOKEN else CallError)(detail, code)
    return answer
