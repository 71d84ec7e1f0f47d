"""The Stream connection, which only brings messages in. DingTalk sends each of them once."""

import json
import time
from abc import abstractmethod
from contextlib import suppress
from typing import Any

from loguru import logger
from websockets.exceptions import WebSocketException
from websockets.sync.connection import Connection

from platforms.dingtalk.api import MESSAGES_TOPIC, Api
from platforms.network import MALFORMED
from platforms.redial import Backoff, Redialler
from platforms.websocket import dial, hang_up

_LONGEST_WAIT_S = 15
"""Shorter than elsewhere, since whatever is written meanwhile is lost."""
_PROBE_S = 5
_SHORTEST_STAY_S = 1


class Stream(Redialler):
    def __init__(self, account: str, api: Api) -> None:
        super().__init__(account, "DingTalk", Backoff(longest_s=_LONGEST_WAIT_S))
        self._api = api
        self._connection: Connection | None = None

    def stop(self) -> None:
        self._mark_stopped()
        if connection := self._connection:
            hang_up(connection)
        self._api.close()

    def probe(self) -> bool:
        with suppress(OSError, WebSocketException):
            if self.link.up and (connection := self._connection):
                return connection.ping().wait(_PROBE_S)
        return False

    @abstractmethod
    def _on_callback(self, data: Any) -> None:
        """A message has come. It is called on the reading thread, and may raise what is `MALFORMED`."""

    def _serve(self) -> None:
        """DingTalk moves its connections on now and then. That is no outage, so the next is dialled at once."""
        while not self._stopping.is_set():
            began = time.monotonic()
            with dial(self._api.stream_address()) as self._connection:
                moved_on = not self._stopping.is_set() and self._listen(self._connection)
            if not moved_on or time.monotonic() - began < _SHORTEST_STAY_S:
                return

    def _listen(self, connection: Connection) -> bool:
        """True if DingTalk asked for a new connection."""
        self._set_link(True)
        for raw in connection:
            try:
                frame = json.loads(raw)
                topic = frame["headers"]["topic"]
                if topic == "disconnect":
                    return True
                _acknowledge(connection, frame, frame["data"] if topic == "ping" else '{"response": null}')
                if topic == MESSAGES_TOPIC:
                    self._on_callback(json.loads(frame["data"]))
            except MALFORMED as error:
                logger.warning("{} skipped an unreadable frame ({})", self._account, type(error).__name__)
        return False


def _acknowledge(connection: Connection, frame: Any, data: str) -> None:
    headers = {"messageId": frame["headers"].get("messageId"), "contentType": "application/json"}
    with suppress(OSError, WebSocketException):  # The message will not come again, so it is still handled.
        connection.send(json.dumps({"code": 200, "message": "OK", "headers": headers, "data": data}))
