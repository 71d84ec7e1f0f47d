"""A bot as a process, with this end of the wire playing the OneBot implementation."""

import itertools
import json
import os
import queue
import socket
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import insert
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from storage.database import Database, sqlite_url
from storage.identity import Chat
from storage.migrate import open_database
from storage.tables.reminders import ReminderRow

ROOT = Path(__file__).parents[2]
SELF = 10**9
"""Above every member's id, since a bot ignores its own messages."""
_ids = itertools.count(1)


class Rig:
    def __init__(self, process, link, launched):
        self.launched = launched
        self.sent = queue.SimpleQueue()
        """Each message of the bot's, with the wall-clock time at which it came."""
        self._proc = Path(f"/proc/{process.pid}")
        self._link = link
        threading.Thread(target=self._answer, daemon=True).start()

    def say(self, text, *, to_bot=True, user=1, group=1):
        at = [{"type": "at", "data": {"qq": str(SELF)}}] * to_bot
        event = {
            "post_type": "message",
            "message_type": "group",
            "sub_type": "normal",
            "self_id": SELF,
            "font": 0,
        }
        event |= {"time": int(time.time()), "message_id": next(_ids), "group_id": group, "user_id": user}
        event |= {"message": [*at, {"type": "text", "data": {"text": text}}], "raw_message": text}
        self._link.send(json.dumps(event | {"sender": {"user_id": user, "nickname": f"成员{user}"}}))

    def round_trip(self, text, user=1):
        began = time.time()
        self.say(text, user=user)
        return self.sent.get(timeout=60)[0] - began

    def median_ms(self, text, rounds=20, pause_s=0.005):
        """One request at a time. The first fifth only warms up."""
        times = []
        for number in range(rounds):
            times.append(self.round_trip(text, user=1000 + number % 20))
            time.sleep(pause_s)
        return statistics.median(times[rounds // 5 :]) * 1000

    def cpu_s(self):
        fields = (self._proc / "stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def memory_mb(self):
        return self._status("VmRSS") / 1024

    def threads(self):
        return self._status("Threads")

    def _status(self, key):
        return int((self._proc / "status").read_text().partition(f"{key}:")[2].split()[0])

    def _answer(self):
        with suppress(WebSocketException):
            for frame in self._link:
                now, action = time.time(), json.loads(frame)
                is_send = action["action"].startswith("send")
                data = {"message_id": next(_ids)} if is_send else []
                self._link.send(
                    json.dumps({"status": "ok", "retcode": 0, "data": data, "echo": action["echo"]})
                )
                if is_send:
                    self.sent.put(
                        (now, "".join(part["data"].get("text", "") for part in action["params"]["message"]))
                    )


@contextmanager
def _launched(command, port, folder):
    # Both sides get compiled bytecode, as they have after an install.
    env = os.environ | {
        "PYTHONDONTWRITEBYTECODE": "",
        "PYTHONPYCACHEPREFIX": str(Path(tempfile.gettempdir(), "dingning-bytecode")),
    }
    headers = {"Authorization": "Bearer bench", "X-Self-ID": str(SELF), "X-Client-Role": "Universal"}
    began = time.time()
    with ExitStack() as stack:
        output = stack.enter_context((folder / "output.txt").open("ab"))
        process = subprocess.Popen(command, cwd=folder, env=env, stdout=output, stderr=output)
        stack.callback(process.wait)
        stack.callback(process.terminate)
        while True:
            try:
                link = connect(
                    f"ws://127.0.0.1:{port}/onebot/v11/ws",
                    additional_headers=headers,
                    compression=None,
                    proxy=None,
                )
                break
            except OSError:
                if process.poll() is not None:
                    raise RuntimeError((folder / "output.txt").read_text(encoding="utf-8")) from None
                time.sleep(0.01)
        yield Rig(process, stack.enter_context(link), began)


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def dingning(folder, tree=ROOT):
    folder.mkdir(exist_ok=True)
    port = _free_port()
    account = {"platform": "onebot", "listen": f"127.0.0.1:{port}", "token": "bench", "groups": ["*"]}
    settings = {"accounts": [account], "admins": ["0"], "limits": {"commands_per_minute": 0}}
    nowhere = f"http://127.0.0.1:{_free_port()}"
    settings |= {"weather": {"base_url": nowhere}, "news": {"feeds": [nowhere]}}
    (folder / "config.yaml").write_text(json.dumps(settings), encoding="utf-8")
    return _launched([sys.executable, str(tree / "robot.py")], port, folder)


def nonebot(folder, python, matchers):
    folder.mkdir(exist_ok=True)
    port = _free_port()
    return _launched(
        [python, "-P", str(Path(__file__).with_name("peer.py")), str(port), str(matchers)], port, folder
    )


def seed(folder, due_times, first=0):
    """One reminder for each timestamp, with that as its content, spread over 1,000 chats."""
    path = folder / "data" / "dingning.db"
    path.parent.mkdir(parents=True, exist_ok=True)
    # A database that another release has made must keep that release's schema.
    database = (Database if path.exists() else open_database)(sqlite_url(path))
    rows = (_row(number, due) for number, due in enumerate(due_times, first))
    while chunk := list(itertools.islice(rows, 20_000)):
        with database.write() as session:
            session.connection().execute(insert(ReminderRow), chunk)
    database.close()


def _row(number, due):
    chat, at = Chat("onebot", str(10 + number % 1000), is_group=True), datetime.fromtimestamp(due, UTC)
    creator = chat.member(str(10**6 + number % 10_000))
    return {
        "chat": chat,
        "number": number // 1000 + 1,
        "creator": creator,
        "creator_name": "成员",
        "targets": {creator.id: "成员"},
        "content": f"due {due:.3f}",
        "schedule": {"at": at.isoformat()},
        "zone": "Asia/Shanghai",
        "state": "active",
        "next_at": at,
        "settled_until": at,
        "fired": 0,
        "changed_at": at,
    }
