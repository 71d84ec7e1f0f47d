"""What DingTalk's refusals mean. Its newer API names them, and the older one and the webhooks number them."""

from typing import Any

import httpx2

from platforms.calls import CallError, NoAnswerError, TokenRefusedError
from platforms.messages import Outcome, SendResult
from platforms.web_api import json_object

TOO_FAST, NO_SUCH_MEMBER = "send.too.fast", "staffId.notExisted"
_MUTE_RECHECK_S = 300

_BUSY = "-1"
_STALE_TOKEN = {"InvalidAuthentication", "invalidParameter.token.invalid", "40014", "42001"}
_RATE_LIMITED = {
    *(TOO_FAST, "send.byToken.tooFast", "too.many.group", "too.many.people"),
    *("90002", "90018", "130101", "410100"),
}
_MUTED = "bot.forbidden.sendMessage"
_NO_PRIVATE_CHAT = "robot.oto.notExist"
_HOPELESS = {
    NO_SUCH_MEMBER,
    "group.disbanded",
    "invalid.openConversationId",
    "illegal.receivers",
    "invalidParameter.msgParam.tooLong",
    "contain.unsafe.url",
    "contain.notAllowed.text",
    "contain.notAllowed.picture",
    "contain.notAllowed.content",
    "40005",  # The kind of file.
    "40006",  # Its size.
}
_CURES = {
    "Forbidden.AccessDenied.ApiCountLimitForOrg": "the organisation's API calls for this month are spent",
    "Forbidden.AccessDenied.AccessTokenPermissionDenied": "the app lacks a permission",
    "Forbidden.AccessDenied.IpNotInWhiteList": "this machine is not on the app's list of addresses",
    "invalidParameter.robotCode.notExsit": "the bot is not in that group, or robot_code is wrong",
    "chatbotId.notAllow.sendOTO": "the bot is not enabled",
}


def refusal(code: str, status: int = 0) -> CallError:
    """DingTalk's own wording is left out, since it may quote the request."""
    cure = f" ({_CURES[code]})" if code in _CURES else ""
    kind = TokenRefusedError if code in _STALE_TOKEN or status == httpx2.codes.UNAUTHORIZED else CallError
    return kind(f"DingTalk error {code[:80]}{cure}", code, status=status)


def read_answer(response: httpx2.Response) -> dict[str, Any]:
    answer, status = json_object(response), response.status_code
    code = str((answer or {}).get("errcode") or (answer or {}).get("code") or "")
    if response.is_server_error or code == _BUSY or (answer is None and response.is_success):
        raise NoAnswerError(f"no clear answer from DingTalk (HTTP {status})", status=status)
    if code or answer is None or not response.is_success:
        raise refusal(code or f"HTTP {status}", status)
    return answer


def is_rate_limit(error: CallError) -> bool:
    code = str(error.code)
    return code in _RATE_LIMITED or "QpsLimit" in code or error.status == httpx2.codes.TOO_MANY_REQUESTS


def result_of(error: CallError) -> SendResult:
    """What the operator can mend, and what is not known, counts as failed: a push is then never given up."""
    if error.code in _HOPELESS:
        return SendResult(Outcome.REFUSED, str(error))
    if error.code == _MUTED:
        return SendResult(Outcome.HELD, f"{error}; the bot is muted", _MUTE_RECHECK_S)
    if error.code == _NO_PRIVATE_CHAT:
        return SendResult(Outcome.HELD, f"{error}; waiting for the member to write")
    return error.as_result()
