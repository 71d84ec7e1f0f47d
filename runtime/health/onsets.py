"""Since when each part of the status has been as it is. The watcher asks twice a second, which is how exact it is."""

import threading
from collections.abc import Hashable
from dataclasses import replace
from datetime import datetime

from services.monitor import Status


class Onsets:
    def __init__(self) -> None:
        self._since: dict[Hashable, datetime] = {}
        self._lock = threading.Lock()

    def dated(self, status: Status, now: datetime) -> Status:
        with self._lock:
            before, self._since = self._since, {}

            def since(*state: Hashable) -> datetime:
                """What no longer holds is forgotten. The clock may have been put back."""
                return self._since.setdefault(state, min(before.get(state, now), now))

            return replace(
                status,
                accounts=[replace(one, since=since(one.id, one.up, one.standby)) for one in status.accounts],
                # A summary may hold a count. A detail starts with its account, if it has one.
                ailments=[
                    replace(
                        one,
                        since=since(
                            one.work, *(a.id for a in status.accounts if one.detail.startswith(f"{a.id}:"))
                        ),
                    )
                    for one in status.ailments
                ],
                since=since(status.healthy),
            )
