import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event, Lock

from platforms.wechat.directory import Directory
from platforms.wechat.protocol import wcf


class SlowWire:
    """Holds the line like the real one, and takes its time over each query."""

    ready = True

    def __init__(self):
        self.lock, self.asked, self.calls = Lock(), Event(), 0

    @contextmanager
    def turn(self, patient):
        with self.lock:
            yield

    def call(self, request, wait_s):
        self.calls += 1
        self.asked.set()
        time.sleep(0.1)
        room = wcf.RoomData(members=[{"wxid": "li", "name": "李四"}]).SerializeToString()
        field = {"type": 4, "column": "RoomData", "content": room}
        return wcf.Response(rows={"rows": [{"fields": [field]}]})


def test_a_send_waits_for_names_that_another_thread_is_reading():
    directory = Directory(wire := SlowWire())
    with ThreadPoolExecutor() as pool:
        pool.submit(directory.current, "1@chatroom")
        assert wire.asked.wait(10)
        assert directory.current("1@chatroom", ["li"], patient=True).names == {"li": "李四"}
    assert wire.calls == 2  # The members and their nicknames, once.
