"""Lets ordinary threads call asyncio code."""

import asyncio
import threading
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import CancelledError, Future
from typing import Any, TypeVar

T = TypeVar("T")


class LoopStoppedError(RuntimeError):
    """The loop was stopped before the coroutine finished."""


class LoopThread:
    """An asyncio loop on a daemon thread, started on first use.

    `on_stop` is awaited on the loop as it ends, to close what belongs to it.
    """

    def __init__(self, name: str = "asyncio", on_stop: Callable[[], Awaitable[None]] | None = None) -> None:
        self._name = name
        self._on_stop = on_stop
        self._lock = threading.Lock()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._waiting: set[Future[Any]] = set()
        self._stopped = False
        self._finish = asyncio.Event()

    def run(self, coro: Coroutine[Any, Any, T]) -> T:
        """Block until the coroutine ends. Call it from any thread but the loop's own."""
        with self._lock:
            if self._stopped:
                coro.close()
                raise LoopStoppedError(f"{self._name} is stopped")
            if self._loop is None:
                self._loop = asyncio.new_event_loop()
                threading.Thread(target=self._serve, args=(self._loop,), name=self._name, daemon=True).start()
            future = asyncio.run_coroutine_threadsafe(coro, self._loop)
            self._waiting.add(future)
        try:
            return future.result()
        except CancelledError:
            if not self._stopped:
                raise
            raise LoopStoppedError(f"{self._name} is stopped") from None
        finally:
            with self._lock:
                self._waiting.discard(future)

    def stop(self) -> None:
        """Return at once. Waiting and later calls of `run` raise `LoopStoppedError`."""
        with self._lock:
            if self._stopped:
                return
            self._stopped = True
            for future in self._waiting:
                future.cancel()
            if self._loop is not None:
                self._loop.call_soon_threadsafe(self._finish.set)

    def _serve(self, loop: asyncio.AbstractEventLoop) -> None:
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(self._until_stopped())

    async def _until_stopped(self) -> None:
        await self._finish.wait()
        if self._on_stop is not None:
            await self._on_stop()
