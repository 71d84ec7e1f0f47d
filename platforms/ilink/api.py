"""iLink's HTTP calls. No error raised here holds an address or a token."""

import base64
import secrets
from typing import Any

import httpx2

LONG_POLL_S = 45.0
"""The server answers an idle poll within 35 seconds."""
CALL_S = 10.0
_VERSION = (2, 4, 9)
"""The release of Tencent's client whose protocol this speaks."""
_BASE_INFO = {"channel_version": ".".join(map(str, _VERSION)), "bot_agent": "Dingning/1"}
_HEADERS = {"iLink-App-Id": "bot", "iLink-App-ClientVersion": str(int.from_bytes(bytes(_VERSION), "big"))}
_STALE_TOKEN = -14


class ApiError(Exception):
    """A call that did not succeed. Unless it is a `NoAnswerError`, it had no effect."""

    def __init__(self, detail: str, *, code: object = 0, status: int = 0) -> None:
        super().__init__(detail)
        self.code = code
        self.status = status


class LoginExpiredError(ApiError):
    pass


class NoAnswerError(ApiError):
    """The request left, and what became of it is not known."""


class SilenceError(NoAnswerError):
    pass


class Api:
    def __init__(self) -> None:
        self.http = httpx2.Client()

    def get(self, base_url: str, path: str, query: dict[str, str]) -> dict[str, Any]:
        return self._call("GET", base_url, path, LONG_POLL_S, params=query, headers=_HEADERS)

    def post(
        self, base_url: str, path: str, body: dict[str, Any], token: str = "", timeout_s: float | None = None
    ) -> dict[str, Any]:
        headers = _HEADERS | {
            "AuthorizationType": "ilink_bot_token",
            "X-WECHAT-UIN": base64.b64encode(str(secrets.randbits(32)).encode()).decode(),
        }
        if token:
            headers["Authorization"] = f"Bearer {token}"
            body = body | {"base_info": _BASE_INFO}
        return self._call("POST", base_url, path, timeout_s or CALL_S, json=body, headers=headers)

    def _call(
        self, method: str, base_url: str, path: str, timeout_s: float, **request: Any
    ) -> dict[str, Any]:
        url = f"{base_url.rstrip('/')}/ilink/bot/{path}"
        try:
            response = self.http.request(
                method, url, timeout=httpx2.Timeout(timeout_s, connect=CALL_S), **request
            )
        except (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.PoolTimeout, httpx2.ProxyError) as error:
            raise ApiError(f"cannot reach iLink ({type(error).__name__})") from None
        except httpx2.ReadTimeout:
            raise SilenceError("iLink did not answer in time") from None
        except httpx2.HTTPError as error:
            raise NoAnswerError(f"the connection to iLink broke ({type(error).__name__})") from None
        return _answer(response)


def _answer(response: httpx2.Response) -> dict[str, Any]:
    status = response.status_code
    if status == httpx2.codes.UNAUTHORIZED:
        raise LoginExpiredError("iLink refused the token", status=status)
    if not response.is_success:
        # A gateway that gives up may have passed the request on.
        in_doubt = response.is_server_error and status != httpx2.codes.SERVICE_UNAVAILABLE
        raise (NoAnswerError if in_doubt else ApiError)(f"iLink answered HTTP {status}", status=status)
    try:
        answer = response.json()
    except ValueError:
        answer = None
    if not isinstance(answer, dict):
        raise NoAnswerError("iLink's answer is not a JSON object")
    codes = answer.get("ret"), answer.get("errcode")
    if _STALE_TOKEN in codes:
        raise LoginExpiredError("iLink refused the token", code=_STALE_TOKEN)
    if code := codes[0] or codes[1]:
        raise ApiError(f"iLink error {code} {answer.get('errmsg', '')!s:.100}".strip(), code=code)
    return answer
