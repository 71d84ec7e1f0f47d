"""Starts the two stand-in MCP servers, and reads what they noted."""

import json
import os
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from tests.standins.wechat import wait_until

STANDINS = Path(__file__).parents[1] / "standins"
TOKEN = "stock-token-0123456789"
COUNT, TAKE = "mcp_stock__count_stock", "mcp_stock__take_stock"
DOWN = "stock工具现在连不上，这件事没有办，请稍后再试。"


class Stock:
    """`settings` is its entry under `mcp`."""

    def __init__(self, folder, script="mcp_stock.py"):
        self.folder = folder
        self.command = [sys.executable, str(STANDINS / script), str(folder)]
        self.settings = {"name": "stock", "command": self.command, "read_only": ["count_stock"]}

    @property
    def calls(self):
        noted = self.folder / "calls.txt"
        return noted.read_text(encoding="utf-8").splitlines() if noted.exists() else []

    @property
    def pids(self):
        noted = self.folder / "pid"
        return [int(pid) for pid in noted.read_text().split()] if noted.exists() else []

    @property
    def environment(self):
        return json.loads((self.folder / "env.json").read_text())


class HttpStock(Stock):
    def __init__(self, folder):
        super().__init__(folder)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        del self.settings["command"]
        self.settings["url"] = f"http://127.0.0.1:{self.port}/mcp"
        self.settings["headers"] = {"Authorization": f"Bearer {TOKEN}"}

    def start(self):
        self._process = subprocess.Popen([*self.command, str(self.port)], stderr=subprocess.DEVNULL)
        wait_until(self._listens, 60)

    def kill(self):
        self._process.kill()
        self._process.wait()

    def _listens(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port), 1):
            return True


def is_running(pid):
    if sys.platform == "win32":
        return f'"{pid}"' in subprocess.check_output(["tasklist", "/FO", "CSV", "/NH"], errors="replace")
    try:
        os.kill(pid, 0)
        # An orphan stays a zombie in a container whose first process reaps nothing.
        return sys.platform != "linux" or ") Z " not in Path(f"/proc/{pid}/stat").read_text()
    except OSError:
        return False
