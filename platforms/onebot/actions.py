"""An action whose answer is waited for, by any thread but the one that reads."""

import threading
import time
from typing import Any

from platforms.messages import storable
from platforms.onebot.line import Line

NO_SUCH_ACTION = 1404


class ActionFailed(OSError):
    """The implementation answered, and said no."""


def error_words(answer: dict[str, Any]) -> str:
    words = dict.fromkeys(str(answer[key]) for key in ("wording", "message", "msg") if answer.get(key))
    return " ".join(words)


def error_detail(answer: dict[str, Any]) -> str:
    return storable(" ".join(f"retcode {answer.get('retcode')} {error_words(answer)}".split())[:200])


class Action:
    """It leaves as soon as it is made."""

    def __init__(self, line: Line, name: str, **params: Any) -> None:
        self._name = name
        self._answer: dict[str, Any] | None = None
        self._ended = threading.Event()
        if not line.call(name, params, self._take):
            self._ended.set()

    def data(self, deadline: float) -> dict[str, Any]:
        """By a `time.monotonic` deadline. It raises `OSError` for every way to fail."""
        if not self._ended.wait(max(0, deadline - time.monotonic())):
            raise TimeoutError(f"the OneBot implementation did not answer {self._name}")
        if (answer := self._answer) is None:
            raise ConnectionError(f"the connection closed before {self._name} was answered")
        if answer.get("retcode") == NO_SUCH_ACTION:
            raise ActionFailed(f"this OneBot implementation has no {self._name}")
        if answer.get("status") == "failed" or not isinstance(data := answer.get("data"), dict):
            raise ActionFailed(f"{self._name} gave nothing: {error_detail(answer)}")
        return data

    def _take(self, answer: dict[str, Any] | None) -> None:
        self._answer = answer
        self._ended.set()
