"""Runs the real `robot.py` as a process.

with WeChatServer() as server, DaemonProcess(tmp_path, wechat_settings(server)) as daemon:
    server.say("zhang", "10秒后提醒我喝水")
    server.wait_for(1)
"""

import os
import signal
import subprocess
import sys
from pathlib import Path

import yaml

from tests.standins.wechat import wait_until

ROOT = Path(__file__).parents[1]
ROBOT = [sys.executable, str(ROOT / "robot.py")]


def run_robot(folder, *arguments, stdin="", env=None):
    """One command, run to its end in `folder`."""
    return subprocess.run(
        [*ROBOT, *arguments],
        cwd=folder,
        input=stdin,
        env=os.environ | (env or {}),
        capture_output=True,
        encoding="utf-8",
        timeout=60,
    )


def wechat_settings(server, account=None, **settings):
    """Every chat is allowed and nothing is paced, unless `account` says otherwise."""
    link = {"platform": "wechat", "host": "127.0.0.1", "port": server.port}
    open_to_all = {"groups": ["*"], "private": ["*"], "send_per_minute": 0}
    return {"accounts": [link | open_to_all | (account or {})], **settings}


class DaemonProcess:
    """Its settings, data and output live in `folder`, so that a restart carries on."""

    def __init__(self, folder, settings=None):
        self.folder = folder
        self.database_file = folder / "data" / "dingning.db"
        self._output = folder / "output.txt"
        self._process = None
        if settings is not None:
            (folder / "config.yaml").write_text(yaml.safe_dump(settings), encoding="utf-8")

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    @property
    def output(self):
        """Standard output and standard error of every run so far."""
        return self._output.read_text(encoding="utf-8", errors="replace")

    @property
    def log(self):
        return (self.folder / "data" / "logs" / "dingning.log").read_text(encoding="utf-8")

    def start(self):
        with self._output.open("ab") as output:
            self._process = subprocess.Popen(
                [*ROBOT, "run"], cwd=self.folder, stdin=subprocess.PIPE, stdout=output, stderr=output
            )

    def type(self, line):
        self._process.stdin.write(f"{line}\n".encode())
        self._process.stdin.flush()

    def wait_for_output(self, text, times=1, timeout=30):
        try:
            wait_until(lambda: self.output.count(text) >= times, timeout)
        except TimeoutError:
            raise TimeoutError(f"no {text!r} in:\n{self.output}") from None

    def stop(self, number=signal.SIGTERM):
        """The exit status. It raises if the daemon takes longer than the 5 s that it promises."""
        self._process.send_signal(number)
        status = self._process.wait(5)
        self._process.stdin.close()
        return status

    def kill(self):
        self._process.kill()
        self._process.wait()
        self._process.stdin.close()
