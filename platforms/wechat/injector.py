"""Starts the server inside the local WeChat, with the injector that wcferry ships."""

import subprocess
import sys
import time
from collections.abc import Sequence

from platforms.wechat.protocol import WCFERRY_FOLDER

# In a child process, because the injector can block on a dialog box and can call exit().
# The 0 chooses the build that does not log messages to disk.
_INJECT = "import ctypes, sys; sys.exit(ctypes.CDLL(sys.argv[1]).WxInitSDK(0, int(sys.argv[2])) != 0)"
_COMMAND = (sys.executable, "-c", _INJECT, str(WCFERRY_FOLDER / "sdk.dll"))
_RETRY_AFTER_FAILURE_S = 30


class Injector:
    def __init__(self, port: int, command: Sequence[str] = _COMMAND, grace_s: float = 3) -> None:
        self._command = [*command, str(port)]
        self._grace_s = grace_s
        self._child: subprocess.Popen[bytes] | None = None
        self._due: float | None = None

    @property
    def started_server(self) -> bool:
        return self._child is not None and self._child.poll() == 0

    @property
    def failed(self) -> bool:
        return self._child is not None and bool(self._child.poll())

    @property
    def waiting(self) -> bool:
        """The first injection stays so until somebody answers WeChatFerry's disclaimer."""
        return self._child is not None and self._child.poll() is None

    def tend(self, connected: bool) -> None:
        """Inject once the port has stayed silent for longer than a running server takes to answer."""
        if connected or self.waiting:
            self._due = None
        elif self._due is None:
            self._due = time.monotonic() + (_RETRY_AFTER_FAILURE_S if self.failed else self._grace_s)
        elif time.monotonic() >= self._due:
            self._due = None
            quiet = subprocess.DEVNULL
            self._child = subprocess.Popen(self._command, stdin=quiet, stdout=quiet, stderr=quiet)

    def stop(self) -> None:
        """End an injection that is still waiting, as on a dialog box."""
        if self._child is not None:
            self._child.kill()
            self._child.wait()
