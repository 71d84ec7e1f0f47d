"""Feishu's REST API, through the SDK's transport. Importing this takes seconds."""

import json
import time
from typing import Any

import httpx2
import lark_oapi as lark
from lark_oapi.core.http import Transport
from lark_oapi.core.model import Config
from urllib3.exceptions import ConnectTimeoutError

from platforms.downloads import download
from platforms.feishu.errors import FeishuError, NoAnswerError, QuotaError

TIMEOUT_S = 10.0
FETCH_S = 60.0
_TOKEN_PATH = "auth/v3/tenant_access_token/internal"
_TOKEN_MARGIN_S = 600
_STALE_TOKEN = {99991661, 99991663}
_RATE_LIMITED = {99991400, 230020}
_QUOTA_SPENT = 99991403


class Api:
    """It keeps its own token: the SDK's is shared by the process, and outlives its revocation."""

    def __init__(self, app_id: str, app_secret: str, domain: str) -> None:
        self._credentials = {"app_id": app_id, "app_secret": app_secret}
        self._domain = domain
        self._token = ("", 0.0)

    def call(
        self, path: str, body: dict[str, str] | None = None, timeout_s: float = TIMEOUT_S, **query: str
    ) -> Any:
        """GET, or POST when there is a body. It raises `FeishuError` unless Feishu reports success."""
        try:
            return self._request(path, body, query, self._fresh_token(timeout_s), timeout_s)
        except FeishuError as error:
            if error.code in _STALE_TOKEN:
                self._token = ("", 0.0)
            raise

    def download(self, path: str, max_bytes: int) -> bytes:
        """Not through the SDK, which would read a file of any size into memory."""
        url = f"{self._domain}/open-apis/{path}"
        headers = {"Authorization": f"Bearer {self._fresh_token(TIMEOUT_S)}"}
        return download(httpx2.stream("GET", url, headers=headers, timeout=TIMEOUT_S), max_bytes, FETCH_S)

    def _fresh_token(self, timeout_s: float) -> str:
        token, good_until = self._token
        if time.time() < good_until:
            return token
        try:
            answer = self._request(_TOKEN_PATH, self._credentials, {}, "", timeout_s)
            token = str(answer["tenant_access_token"])
            self._token = (token, time.time() + answer["expire"] - _TOKEN_MARGIN_S)
        except (NoAnswerError, KeyError, TypeError):
            # The call that wanted the token has not left, so its fate is certain.
            raise FeishuError("Feishu gave no access token") from None
        except FeishuError as error:
            if not error.code or error.retry_after_s:
                raise
            raise FeishuError(f"credentials refused; check app_id and app_secret ({error})") from None
        return token

    def _request(
        self, path: str, body: dict[str, str] | None, query: dict[str, str], token: str, timeout_s: float
    ) -> Any:
        config = Config()
        config.domain, config.timeout = self._domain, timeout_s
        request = lark.BaseRequest()
        request.http_method = lark.HttpMethod.POST if body else lark.HttpMethod.GET
        request.uri, request.queries, request.body = f"/open-apis/{path}", list(query.items()), body
        request.headers = {"Content-Type": "application/json; charset=utf-8"}
        request.token_types = {lark.AccessTokenType.TENANT} if token else set()
        option = lark.RequestOption.builder().tenant_access_token(token).build()
        try:
            return _read(Transport.execute(config, request, option))
        except FeishuError:
            raise
        except OSError as error:
            if error.args and isinstance(getattr(error.args[0], "reason", None), ConnectTimeoutError):
                raise FeishuError("cannot reach Feishu") from None
            raise NoAnswerError(f"no answer from Feishu ({type(error).__name__})") from None


def _read(response: Any) -> Any:
    status = response.status_code
    try:
        answer = json.loads(response.content)
        code = int(answer["code"])
        detail = f"Feishu error {code}: {str(answer.get('msg', ''))[:300]}"
    except (ValueError, KeyError, TypeError):
        answer, code, detail = None, 0, f"an unreadable answer from Feishu (HTTP {status})"
    if code == _QUOTA_SPENT:
        raise QuotaError(code)
    if status == 429 or code in _RATE_LIMITED:
        reset = {name.lower(): value for name, value in response.headers.items()}.get(
            "x-ogw-ratelimit-reset", ""
        )
        raise FeishuError(detail, code, min(max(int(reset), 1), 300) if reset.isdecimal() else 1)
    if status >= 500 or (answer is None and status < 400):
        raise NoAnswerError(detail)
    if code or answer is None:
        raise FeishuError(detail, code)
    return answer
