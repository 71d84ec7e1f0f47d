"""The tenant's monthly allowance of API calls. Once it is spent, Feishu refuses every send until the 1st."""

import threading
from collections.abc import Callable
from contextlib import suppress

from platforms.calls import CallError
from platforms.feishu.errors import QuotaError

FIRST_RECHECK_S, MAX_RECHECK_S = 60.0, 600.0


class Quota:
    def __init__(
        self, try_call: Callable[[], object], on_change: Callable[[], None], stopping: threading.Event
    ) -> None:
        """`try_call` makes a call that counts against the quota, and that members do not see."""
        self.refusal = ""
        """Empty unless the quota is spent."""
        self._try_call = try_call
        self._on_change = on_change
        self._stopping = stopping
        self._lock = threading.Lock()
        self._rechecks = 0

    def note_refusal(self, error: QuotaError) -> None:
        with self._lock:
            if self.refusal:
                return
            self.refusal = str(error)
        self._on_change()
        threading.Thread(target=self._await_renewal, name="feishu-quota", daemon=True).start()

    def note_delivery(self) -> None:
        """Only this shortens the wait again, in case the recheck passes while sends are still refused."""
        self._rechecks = 0

    def _await_renewal(self) -> None:
        while not self._stopping.wait(min(FIRST_RECHECK_S * (self._rechecks + 1), MAX_RECHECK_S)):
            self._rechecks += 1
            with suppress(CallError):
                self._try_call()
                self.refusal = ""
                self._on_change()
                return
