"""Keeps the server pushing messages, across its restarts and WeChat's logouts."""

import threading
import time

from platforms.wechat.commands import CommandError, Commands, status_of
from platforms.wechat.line import Line
from platforms.wechat.protocol import wcf

# How long the message port may stay shut before receiving is switched off and on.
_GRACE_WHEN_OPENING_S = 10
_GRACE_WHEN_LOST_S = 1


class Subscription:
    """Every method is called within a turn of `commands`."""

    def __init__(self, commands: Commands, command_line: Line, push_line: Line) -> None:
        self.self_id = ""
        self.identified = threading.Event()
        self._commands = commands
        self._command_line = command_line
        self._push_line = push_line
        # The connection on which each step was last done.
        self._identified_on = self._subscribed_on = self._receiving_on = 0
        self._renew_at: float | None = None

    def require_login(self) -> None:
        if status_of(self._commands.call(wcf.Request(func=wcf.FUNC_IS_LOGIN))) != 1:
            # Receiving outlasts a logout, and renewing it would lose what WeChat fetches on logging in.
            self._identified_on = 0
            raise CommandError("WeChat is not logged in")

    def maintain(self) -> None:
        """Raise `CommandError` unless WeChat is logged in and its messages reach us."""
        self.require_login()
        connection = self._command_line.connection
        if self._identified_on != connection:
            self._identify()
            self._identified_on = connection
        if self._subscribed_on != connection or self._push_port_overdue():
            self._subscribed_on = 0
            self._subscribe()
            self._subscribed_on = connection
        if not (receiving_on := self._push_line.connection):
            raise CommandError(f"waiting for the message port {self._push_line.address}")
        self._receiving_on, self._renew_at = receiving_on, None

    def _push_port_overdue(self) -> bool:
        if self._push_line.connection:
            return False
        if self._renew_at is None:
            self._renew_at = time.monotonic() + _GRACE_WHEN_LOST_S
        return time.monotonic() > self._renew_at

    def _identify(self) -> None:
        self_id = self._commands.self_id()
        if not self_id:
            raise CommandError("WeChat has not finished logging in")
        self.self_id = self_id
        self.identified.set()

    def _subscribe(self) -> None:
        # Dialled only once the command port is ours, so that a second bot cannot take the first's messages.
        # An old connection goes too: we never write on it, so it looks alive after the server has reset.
        if self._push_line.connection in (0, self._receiving_on):
            self._push_line.dial()
        # A killed client leaves receiving on, and enabling it twice may crash WeChat.
        self._switch(wcf.Request(func=wcf.FUNC_DISABLE_RECV_TXT), "stop")
        self._switch(wcf.Request(func=wcf.FUNC_ENABLE_RECV_TXT, flag=False), "start")
        self._renew_at = time.monotonic() + _GRACE_WHEN_OPENING_S

    def _switch(self, request: object, verb: str) -> None:
        # 1 means that it was so already.
        if (status := status_of(self._commands.call(request))) not in (0, 1):
            raise CommandError(f"the server would not {verb} receiving (status {status})")
