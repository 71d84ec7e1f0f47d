"""What went wrong with a provider, told apart across vendors."""

import json
import re
from enum import StrEnum
from typing import Any


class Trouble(StrEnum):
    CREDIT = "credit"
    KEY = "key"
    MODEL = "model"
    RATE = "rate"
    FILTER = "filter"
    TIMEOUT = "timeout"
    UNAVAILABLE = "unavailable"


class ModelError(Exception):
    """No answer could be had. The text is for the log, and holds no secret."""

    def __init__(self, trouble: Trouble, text: str) -> None:
        super().__init__(text)
        self.trouble = trouble


# Vendors disagree on statuses (an empty account is 400, 402, 403 or 429), so their words come first.
_SIGNS = {
    Trouble.FILTER: r"content exists risk|data_?inspection_?failed|content_(filter|policy)|SensitiveContent"
    r"|^1301$|敏感内容",
    # DashScope words its limit on tokens a minute as OpenAI words an empty account. Only its link differs.
    Trouble.RATE: r"error-code#token-limit|^allocated quota exceeded",
    Trouble.CREDIT: r"arrearage|余额不足|欠费|insufficient[ _](balance|quota|credit)|exceeded_current_quota"
    r"|AccountOverdue|^1113$",
    Trouble.KEY: r"(invalid|incorrect)[ _]api[ _]key|api[ _]key[ _](not valid|invalid|expired)|valid api key",
    Trouble.MODEL: r"model_not_found|model not exist|not found the model|^model \S+ not found|模型不存在",
}
_STATUSES = {
    "401": Trouble.KEY,
    "402": Trouble.CREDIT,
    "403": Trouble.KEY,
    "408": Trouble.TIMEOUT,
    "429": Trouble.RATE,
    "504": Trouble.TIMEOUT,
}
_ERROR_FIELDS = ("code", "type", "status", "message", "msg", "detail")


def refusal(status: int, body: Any) -> ModelError:
    """The error for a reply that is no completion. Its text may still quote a secret."""
    fields = _error_fields(body)
    trouble = _classify(status, fields)
    # A complaint about a key often quotes part of it.
    words = "" if trouble is Trouble.KEY else " ".join(fields.values())
    return ModelError(trouble, f"HTTP {status} {words}" if words else f"HTTP {status}, no completion")


def _error_fields(body: Any) -> dict[str, str]:
    if isinstance(body, list) and body:
        body = body[0]
    if isinstance(body, dict):
        body = body.get("error") or body
    if isinstance(body, dict):
        return {key: _as_text(body[key]) for key in _ERROR_FIELDS if body.get(key)}
    if isinstance(body, str) and body.strip() and not body.lstrip().startswith("<"):
        return {"message": body}
    return {}


def _as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _classify(status: int, fields: dict[str, str]) -> Trouble:
    for trouble, sign in _SIGNS.items():
        if any(re.search(sign, value, re.IGNORECASE) for value in fields.values()):
            return trouble
    if status == 403 and not fields:  # A page from a firewall on the way says nothing of the key.
        return Trouble.UNAVAILABLE
    # A gateway that answers 200 puts the real status in the body.
    return _STATUSES.get(fields.get("code", "") if status == 200 else str(status), Trouble.UNAVAILABLE)
