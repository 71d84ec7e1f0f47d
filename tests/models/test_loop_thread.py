import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from services.loop_thread import LoopStoppedError, LoopThread


def test_results_and_errors_reach_the_caller():
    loop = LoopThread()
    assert loop.run(asyncio.sleep(0, "done")) == "done"
    with pytest.raises(TimeoutError):
        loop.run(asyncio.wait_for(asyncio.sleep(60), 0))
    loop.stop()


def test_stop_releases_callers_and_cleans_up():
    started, cleaned = threading.Event(), threading.Event()

    async def hang():
        started.set()
        await asyncio.sleep(60)

    async def clean():
        cleaned.set()

    loop = LoopThread(on_stop=clean)
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(loop.run, hang())
        assert started.wait(10)
        loop.stop()
        assert isinstance(waiting.exception(10), LoopStoppedError)
    assert cleaned.wait(10)
    with pytest.raises(LoopStoppedError):
        loop.run(hang())
