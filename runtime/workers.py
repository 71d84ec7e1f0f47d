"""Runs requests: in order for one sender in one chat, and side by side otherwise."""

import queue
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from functools import partial

from loguru import logger
from sqlalchemy.exc import OperationalError

from function_calls.router import FunctionCallRouter, Job
from storage.identity import Chat, Member
from storage.inbox import Inbox, Request

FAST_WORKERS = 4
SLOW_WORKERS = 64
PATIENCE_S = 40
"""For a request that is not waiting on the network. A failed database shows sooner, as the cause."""
COSTLY_S = 0.02
"""Processor time for reading one message. An everyday one takes a small part of this."""
_REST_S = 0.1
_DROPS_IN_A_ROW = 3
_IDLE_LIFE_S = 60
_DATABASE_RETRY_S = 2

Lane = tuple[Chat, Member | int]
"""A chat and a sender. A scheduled call has a lane of its own, so that it holds up nobody."""
Source = Callable[[], Request | None]
"""Gives the request when its turn has come."""


@dataclass
class _Line:
    """A lane's requests, and how the first of them is getting on."""

    waiting: deque[Source] = field(default_factory=deque)
    due: float = 0.0
    error: str = ""
    is_costly: bool = False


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
        slow_patience_s: float = PATIENCE_S,
    ) -> None:
        self._slow_patience_s = slow_patience_s
        self._fenced = fenced
        self._router = router
        self._inbox = inbox
        self._fast = _Pool("worker", FAST_WORKERS)
        self._slow = _Pool("slow-worker", SLOW_WORKERS)
        self._costly = _Pool("costly-worker", 1)
        self._lanes: dict[Lane, _Line] = {}
        self._lock = threading.Lock()
        self._stopped = False
        self._drops: deque[str] = deque(maxlen=_DROPS_IN_A_ROW)
        """Why the latest requests ended without a word, since the last one that was answered."""

    def is_busy(self, lane: Lane | None = None) -> bool:
        return lane in self._lanes if lane else bool(self._lanes)

    def trouble(self, now: float) -> str | None:
        """Why commands go unanswered, if they do. `now` is monotonic."""
        with self._lock:
            if len(self._drops) == _DROPS_IN_A_ROW:
                return f"requests fail with {self._drops[-1]}"
            late = next((line for line in self._lanes.values() if line.due < now), None)
        return (late.error or "a request is stuck") if late else None

    def stop(self) -> None:
        """Start nothing more. What has not finished stays in the inbox for the next start."""
        self._stopped = True

    def handle(self, request: Request) -> None:
        self.submit(_lane(request), lambda: request)

    def resume(self, request: Request) -> None:
        self.submit(_lane(request), partial(self._inbox.retry, request.id))

    def submit(self, lane: Lane, source: Source) -> None:
        with self._lock:
            line = self._lanes.setdefault(lane, _Line())
            line.waiting.append(source)
            if len(line.waiting) == 1:
                self._begin_turn(lane)

    def _begin_turn(self, lane: Lane) -> None:
        line = self._lanes[lane]
        line.due, line.error = time.monotonic() + PATIENCE_S, ""
        if line.is_costly:
            self._costly.submit(partial(self._start_after_rest, lane))
        else:
            self._fast.submit(partial(self._start, lane))

    def _start_after_rest(self, lane: Lane) -> None:
        """Threads that compute without a pause starve the one that takes everybody's messages in."""
        time.sleep(_REST_S)
        self._start(lane)

    def _start(self, lane: Lane) -> None:
        if self._stopped:
            return None
        request, began = None, time.thread_time()
        try:
            with self._fenced():
                if request := self._lanes[lane].waiting[0]():
                    with logger.contextualize(request=request.id):
                        job = self._router.prepare(request)
        except Exception as error:
            return self._recover(lane, request, error)
        if request is None:
            return self._advance(lane)
        self._lanes[lane].is_costly = time.thread_time() - began > COSTLY_S
        run = partial(self._run, lane, request, job)
        return self._slow.submit(run) if job.slow else run()

    def _run(self, lane: Lane, request: Request, job: Job) -> None:
        line = self._lanes[lane]
        if job.slow and not line.error:
            line.due = time.monotonic() + self._slow_patience_s
        try:
            with logger.contextualize(request=request.id), self._fenced():
                job.run()
        except Exception as error:
            return self._recover(lane, request, error)
        with self._lock:
            self._drops.clear()
        return self._advance(lane)

    def _recover(self, lane: Lane, request: Request | None, error: Exception) -> None:
        log = logger.bind(request=request.id if request else "-")
        if not isinstance(error, OperationalError):
            log.opt(exception=error).error("A request could not be handled")
            with self._lock:
                self._drops.append(type(error).__name__)
            return self._advance(lane)
        log.error("The database failed, so the request waits: {}", error.orig)
        line = self._lanes[lane]
        line.due, line.error = (
            min(line.due, time.monotonic() + PATIENCE_S),
            str(error.orig).partition("\n")[0],
        )
        if request:
            line.waiting[0] = partial(self._inbox.retry, request.id, counted=False)
        return self._slow.submit(partial(self._start_later, lane))

    def _start_later(self, lane: Lane) -> None:
        time.sleep(_DATABASE_RETRY_S)
        self._fast.submit(partial(self._start, lane))

    def _advance(self, lane: Lane) -> None:
        with self._lock:
            self._lanes[lane].waiting.popleft()
            if self._lanes[lane].waiting:
                self._begin_turn(lane)
            else:
                del self._lanes[lane]


def _lane(request: Request) -> Lane:
    schedule_id = request.calls[0].get("schedule_id") if request.calls else None
    return request.chat, schedule_id or request.sender
