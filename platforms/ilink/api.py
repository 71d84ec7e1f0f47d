"""iLink's HTTP calls. No error raised here holds an address or a token."""

import base64
import secrets
from typing import Any

from platforms.calls import CallError, TokenRefusedError
from platforms.web_api import WebApi

LONG_POLL_S = 45.0
"""The server answers an idle poll within 35 seconds."""
CALL_S = 10.0
_VERSION = (2, 4, 9)
"""The release of Tencent's client whose protocol this speaks."""
_BASE_INFO = {"channel_version": ".".join(map(str, _VERSION)), "bot_agent": "Dingning/1"}
_HEADERS = {"iLink-App-Id": "bot", "iLink-App-ClientVersion": str(int.from_bytes(bytes(_VERSION), "big"))}
_STALE_TOKEN = -14


class Api(WebApi):
    def __init__(self) -> None:
        super().__init__("iLink")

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
        answer = self.call(method, f"{base_url.rstrip('/')}/ilink/bot/{path}", timeout_s, **request)
        codes = answer.get("ret"), answer.get("errcode")
        if _STALE_TOKEN in codes:
            raise TokenRefusedError("iLink refused the token", _STALE_TOKEN)
        if code := codes[0] or codes[1]:
            raise CallError(f"iLink error {code} {answer.get('errmsg', '')!s:.100}".strip(), code)
        return answer
