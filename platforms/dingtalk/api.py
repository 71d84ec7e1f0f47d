"""The HTTP calls that the bot makes. Each raises `CallError` unless DingTalk reports success."""

import json
from collections.abc import Sequence
from pathlib import PurePath
from typing import Any
from urllib.parse import urlencode, urlsplit

from platforms.calls import CallError, NoAnswerError
from platforms.dingtalk.errors import NO_SUCH_MEMBER, TOO_FAST, is_rate_limit, read_answer, refusal
from platforms.dingtalk.settings import DingTalkSettings
from platforms.tokens import AccessToken
from platforms.web_api import WebApi
from storage.files import File

MESSAGES_TOPIC = "/v1.0/im/bot/messages/get"
TIMEOUT_S = 10.0
_TRANSFER_S = 60.0
_MAX_PAGES = 20
_LOOPBACK = ("localhost", "127.0.0.1", "::1")

Content = dict[str, str]
"""A push's `msgKey` and `msgParam`."""


def text_content(text: str) -> Content:
    return _content("sampleText", content=text)


def _content(key: str, **parameters: str) -> Content:
    return {"msgKey": key, "msgParam": json.dumps(parameters, ensure_ascii=False)}


class Api:
    def __init__(self, settings: DingTalkSettings) -> None:
        self._settings = settings
        self._robot = {"robotCode": settings.robot_code or settings.client_id}
        self._web = WebApi("DingTalk", settings.api_url)
        self._token = AccessToken("DingTalk", self._fetch_token)

    def close(self) -> None:
        self._web.close()

    def stream_address(self) -> str:
        """Good for one connection."""
        answer = self._log_in(
            "/v1.0/gateway/connections/open",
            clientId=self._settings.client_id,
            clientSecret=self._settings.client_secret.get_secret_value(),
            subscriptions=[{"type": "CALLBACK", "topic": MESSAGES_TOPIC}],
        )
        ticket = urlencode({"ticket": _field(answer, "ticket")})
        return f"{self._safe(_field(answer, 'endpoint'), 'wss')}?{ticket}"

    def reply(self, webhook: str, text: str, at: dict[str, object]) -> None:
        self._post(self._safe(webhook), json={"msgtype": "text", "text": {"content": text}, "at": at})

    def push_to_group(self, group_id: str, content: Content) -> None:
        self._call("/v1.0/robot/groupMessages/send", **self._robot, openConversationId=group_id, **content)

    def push_to_members(self, member_ids: Sequence[str], content: Content) -> dict[str, CallError]:
        """Why it did not reach some of them."""
        answer = self._call("/v1.0/robot/oToMessages/batchSend", **self._robot, userIds=member_ids, **content)
        missed = {
            "flowControlledStaffIdList": TOO_FAST,
            "invalidStaffIdList": NO_SUCH_MEMBER,
            "filteredStaffIdList": "illegal.receivers",
        }
        return {member: refusal(code) for key, code in missed.items() for member in answer.get(key) or ()}

    def upload(self, file: File) -> Content:
        kind = "image" if file.is_picture else "file"
        try:
            answer = self._call_older(
                "/media/upload", _TRANSFER_S, data={"type": kind}, files={"media": (file.name, file.content)}
            )
        except NoAnswerError as error:
            raise CallError(str(error)) from None  # No member has seen anything yet.
        media_id = _field(answer, "media_id")
        if file.is_picture:
            return _content("sampleImageMsg", photoURL=media_id)
        extension = PurePath(file.name).suffix.lstrip(".").lower()
        return _content("sampleFile", mediaId=media_id, fileName=file.name, fileType=extension)

    def download(self, code: str, max_bytes: int) -> bytes:
        answer = self._call("/v1.0/robot/messageFiles/download", **self._robot, downloadCode=code)
        return self._web.download(self._safe(_field(answer, "downloadUrl")), max_bytes, _TRANSFER_S)

    def name_of(self, member_id: str, timeout_s: float = TIMEOUT_S) -> str:
        answer = self._call_older("/topapi/v2/user/get", timeout_s, json={"userid": member_id})
        return _field(answer.get("result"), "name")

    def members_of(self, group_id: str) -> list[str]:
        query: dict[str, object] = {"openConversationId": group_id, "maxResults": 100}
        if self._settings.cool_app_code:
            query["coolAppCode"] = self._settings.cool_app_code
        members: list[str] = []
        for _ in range(_MAX_PAGES):
            page = self._call("/v1.0/im/sceneGroups/members/batchQuery", **query)
            members += page["memberUserIds"]
            if not page.get("hasMore"):
                return members
            query["nextToken"] = page["nextToken"]
        raise refusal("too many members to list")

    def _fetch_token(self, timeout_s: float) -> tuple[str, float]:
        key, secret = self._settings.client_id, self._settings.client_secret.get_secret_value()
        answer = self._log_in("/v1.0/oauth2/accessToken", timeout_s, appKey=key, appSecret=secret)
        return _field(answer, "accessToken"), float(answer["expireIn"])

    def _log_in(self, path: str, timeout_s: float = TIMEOUT_S, **body: object) -> dict[str, Any]:
        try:
            return self._post(path, timeout_s, json=body)
        except CallError as error:
            if error.status not in (400, 401) or is_rate_limit(error):
                raise
            raise CallError(f"credentials refused; check client_id and client_secret ({error})") from None

    def _call(self, path: str, **body: object) -> dict[str, Any]:
        with self._token.use() as token:
            return self._post(path, json=body, headers={"x-acs-dingtalk-access-token": token})

    def _call_older(self, path: str, timeout_s: float, **request: Any) -> dict[str, Any]:
        url = self._settings.oapi_url + path
        with self._token.use(min(timeout_s, TIMEOUT_S)) as token:
            return self._post(url, timeout_s, params={"access_token": token}, **request)

    def _post(self, url: str, timeout_s: float = TIMEOUT_S, **request: Any) -> dict[str, Any]:
        return read_answer(self._web.request("POST", url, timeout_s, **request))

    def _safe(self, url: str, scheme: str = "https") -> str:
        """An address that DingTalk gave, over TLS: files come with plain ones. A local server's stay local."""
        try:
            parts = urlsplit(url)
        except ValueError:
            raise CallError("DingTalk gave an address that cannot be read") from None
        if urlsplit(self._settings.api_url).hostname not in _LOOPBACK:
            return parts._replace(scheme=scheme).geturl()
        if parts.hostname not in _LOOPBACK:
            raise CallError("api_url is on this machine, and the address that it gave is not")
        return url


def _field(answer: object, key: str) -> str:
    if isinstance(answer, dict) and isinstance(value := answer.get(key), str) and value:
        return value
    raise CallError(f"DingTalk's answer has no {key}")
