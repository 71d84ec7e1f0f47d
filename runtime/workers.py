"""Runs requests: in order for one sender in one chat, and side by side otherwise."""

import queue
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import partial

from loguru import logger
from sqlalchemy.exc import OperationalError

from function_calls.router import FunctionCallRouter
from storage.identity import Chat, Member
from storage.inbox import Inbox, Request

FAST_WORKERS = 4
SLOW_WORKERS = 64
_IDLE_LIFE_S = 60
_DATABASE_RETRY_S = 2

Lane = tuple[Chat, Member | int]
"""A chat and a sender. A scheduled call has a lane of its own, so that it holds up nobody."""
Source = Callable[[], Request | None]
"""Gives the request when its turn has come."""


class _Pool:
    """Grows on demand. Unlike `ThreadPoolExecutor`'s, its threads do not hold up the exit."""

    def __init__(self, name: str, size: int) -> None:
        self._name = name
        self._tasks: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._lock = threading.Lock()
        self._room = size
        self._spare = 0
        """Idle threads less waiting tasks."""

    def submit(self, task: Callable[[], None]) -> None:
        with self._lock:
            self._spare -= 1
            self._tasks.put(task)
            if self._spare < 0 and self._room:
                self._room, self._spare = self._room - 1, self._spare + 1
                threading.Thread(target=self._work, name=self._name, daemon=True).start()

    def _work(self) -> None:
        while True:
            try:
                task = self._tasks.get(timeout=_IDLE_LIFE_S)
            except queue.Empty:
                with self._lock:
                    if self._spare > 0:
                        self._room, self._spare = self._room + 1, self._spare - 1
                        return
                continue
            task()
            with self._lock:
                self._spare += 1


class Workers:
    def __init__(
        self,
        router: FunctionCallRouter,
        inbox: Inbox,
        fenced: Callable[[], AbstractContextManager[None]] = nullcontext,
    ) -> None:
        self._fenced = fenced
        self._router = router
        self._inbox = inbox
        self._fast = _Pool("worker", FAST_WORKERS)
        self._slow = _Pool("slow-worker", SLOW_WORKERS)
        self._lanes: dict[Lane, deque[Source]] = {}
        self._lock = threading.Lock()
        self._stopped = False

    def is_busy(self, lane: Lane | None = None) -> bool:
        return lane in self._lanes if lane else bool(self._lanes)

    def stop(self) -> None:
        """Start nothing more. What has not finished stays in the inbox for the next start."""
        self._stopped = True

    def handle(self, request: Request) -> None:
        self.submit(_lane(request), lambda: request)

    def resume(self, request: Request) -> None:
        self.submit(_lane(request), partial(self._inbox.retry, request.id))

    def submit(self, lane: Lane, source: Source) -> None:
        with self._lock:
            waiting = self._lanes.setdefault(lane, deque())
            waiting.append(source)
            if len(waiting) == 1:
                self._fast.submit(partial(self._start, lane))

    def _start(self, lane: Lane) -> None:
        if self._stopped:
            return None
        request = None
        try:
            with self._fenced():
                if request := self._lanes[lane][0]():
                    with logger.contextualize(request=request.id):
                        job = self._router.prepare(request)
        except Exception as error:
            return self._recover(lane, request, error)
        if request is None:
            return self._advance(lane)
        run = partial(self._run, lane, request, job.run)
        return self._slow.submit(run) if job.slow else run()

    def _run(self, lane: Lane, request: Request, work: Callable[[], None]) -> None:
        try:
            with logger.contextualize(request=request.id), self._fenced():
                work()
        except Exception as error:
            return self._recover(lane, request, error)
        return self._advance(lane)

    def _recover(self, lane: Lane, request: Request | None, error: Exception) -> None:
        log = logger.bind(request=request.id if request else "-")
        if not isinstance(error, OperationalError):
            log.opt(exception=error).error("A request could not be handled")
            return self._advance(lane)
        log.error("The database failed, so the request waits: {}", error.orig)
        if request:
            self._lanes[lane][0] = partial(self._inbox.retry, request.id, counted=False)
        return self._slow.submit(partial(self._start_later, lane))

    def _start_later(self, lane: Lane) -> None:
        time.sleep(_DATABASE_RETRY_S)
        self._fast.submit(partial(self._start, lane))

    def _advance(self, lane: Lane) -> None:
        with self._lock:
            self._lanes[lane].popleft()
            if self._lanes[lane]:
                self._fast.submit(partial(self._start, lane))
            else:
                del self._lanes[lane]


def _lane(request: Request) -> Lane:
    schedule_id = request.calls[0].get("schedule_id") if request.calls else None
    return request.chat, schedule_id or request.sender
