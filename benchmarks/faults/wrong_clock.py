"""Puts running daemons' clocks ahead and back, and checks what their members hear.

The machine's clock is never touched: a plugin makes the daemon add the offset that a file holds.
All run side by side, with the default pacing.
"""

import re
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from tests.daemon import DaemonProcess, wechat_settings
from tests.standins.web import WebServer
from tests.standins.wechat import WeChatServer, wait_until

_START = datetime.fromisoformat("2026-03-02T10:00:00+08:00")
_PATIENCE_S = 90
_SWEEPS_S = 5
_ADMIN = "boss"
_REPEATS = {"zhang": "每天9点提醒我吃药", "li": "每个工作日9点提醒我打水"}
_ONE_OFFS = {"wang": "明天9点提醒我开会", "zhao": "明天9点提醒我取件"}
_SKEWING_PLUGIN = """
from datetime import datetime, timedelta
from pathlib import Path
import services.clock
from function_calls.api import Functions

functions = Functions("skew", "时钟")

class Skewed(datetime):
    @classmethod
    def now(cls, tz=None):
        return datetime.now(tz) + timedelta(seconds=float(Path("offset").read_text()))

services.clock.datetime = Skewed
"""


class _Machine:
    def __init__(self, daemon: DaemonProcess, server: WeChatServer) -> None:
        self.daemon, self.server, self._offset_s = daemon, server, 0.0
        self.set_clock(_START)

    def set_clock(self, moment: datetime) -> None:
        self.move_clock(timedelta(seconds=moment.timestamp() - time.time() - self._offset_s))

    def move_clock(self, step: timedelta) -> None:
        self._offset_s += step.total_seconds()
        (draft := self.daemon.folder / "offset.new").write_text(str(self._offset_s))
        # Windows refuses while the daemon has the file open.
        wait_until(lambda: _replaced(draft, self.daemon.folder / "offset"))

    def say(self, member: str, text: str) -> None:
        self.server.say(member, text, ts=time.time() + self._offset_s)

    def heard(self, member: str, words: str, since: int = 0) -> list[str]:
        return [
            sent.text for sent in self.server.sent[since:] if sent.receiver == member and words in sent.text
        ]

    def settle(self) -> None:
        """Wait until the daemon has looked at its clock, and has nothing left to say."""
        time.sleep(_SWEEPS_S)
        _seconds_until(self._is_idle)

    def _is_idle(self) -> bool:
        query = (
            "SELECT 1 FROM outbox WHERE state IN ('queued', 'sending')"
            " UNION ALL SELECT 1 FROM inbox WHERE finished_at IS NULL"
        )
        with closing(sqlite3.connect(f"{self.daemon.database_file.as_uri()}?mode=ro", uri=True)) as database:
            return not database.execute(query).fetchall()


Figures = dict[str, float | None]
Scenario = Callable[[_Machine], tuple[Figures, Figures]]
"""Gives its figures, and the values that some of them must have."""


def _put_right(machine: _Machine, step: timedelta, *, stopped: bool) -> tuple[Figures, Figures]:
    sent = machine.server.sent
    machine.move_clock(step)
    machine.settle()
    early, since = _pushes(machine, 0), len(sent)
    if stopped:
        machine.daemon.kill()
    machine.move_clock(-step)
    if stopped:
        machine.daemon.start()
    seconds = _seconds_until(lambda: all(machine.heard(owner, "响早了") for owner in _ONE_OFFS))
    machine.settle()
    for owner in _ONE_OFFS:
        for notice in machine.heard(owner, "响早了"):
            machine.say(owner, re.findall("「(.+?)」", notice)[-1])
    machine.settle()
    stray, since = _pushes(machine, since), len(sent)
    _go_to_nine(machine)
    expected: Figures = {
        "rang early": len(_REPEATS | _ONE_OFFS),
        "notices to owners": len(_ONE_OFFS),
        "notices to the admin": 1,
        "pushes before their time, once put right": 0,
        "repeats that rang once next morning": len(_REPEATS),
        "one-offs set again that rang once": len(_ONE_OFFS),
    }
    found = (
        early,
        sum(len(machine.heard(member, "响早了")) for member in _REPEATS | _ONE_OFFS),
        len(machine.heard(_ADMIN, "往回调")),
        stray,
        *(sum(len(machine.heard(who, "⏰", since)) == 1 for who in kind) for kind in (_REPEATS, _ONE_OFFS)),
    )
    return dict(zip(expected, found, strict=True)) | {"seconds to tell the owners": seconds}, expected


def _small_steps(machine: _Machine) -> tuple[Figures, Figures]:
    """Each takes the clock back over the moment at which all rang."""
    _go_to_nine(machine)
    rang, since = _pushes(machine, 0), len(machine.server.sent)
    for seconds in (-45, 45, -120, 120):
        machine.move_clock(timedelta(seconds=seconds))
        machine.settle()
    figures: Figures = {"rang on time": rang, "messages caused": len(machine.server.sent) - since}
    return figures, {"rang on time": len(_REPEATS | _ONE_OFFS), "messages caused": 0}


_SCENARIOS: dict[str, Scenario] = {
    "3 days ahead": lambda machine: _put_right(machine, timedelta(days=3), stopped=False),
    "3 days ahead, killed": lambda machine: _put_right(machine, timedelta(days=3), stopped=True),
    "2 years ahead": lambda machine: _put_right(machine, timedelta(days=730), stopped=False),
    "small steps": _small_steps,
}


def run(folder: Path) -> dict[str, Any]:
    """The figures of each scenario by its name, and the `violations` of all."""
    with ThreadPoolExecutor(len(_SCENARIOS)) as pool:
        trials = {
            name: pool.submit(_try, folder / re.sub(r"\W+", "-", name), scenario)
            for name, scenario in _SCENARIOS.items()
        }
    results = {name: trial.result() for name, trial in trials.items()}
    violations = [
        f"{name}: {what} was {figures[what]}, not {value}"
        for name, (figures, expected) in results.items()
        for what, value in expected.items()
        if figures[what] != value
    ]
    return {name: figures for name, (figures, _) in results.items()} | {"violations": violations}


def _try(folder: Path, scenario: Scenario) -> tuple[Figures, Figures]:
    folder.mkdir(parents=True)
    (folder / "skew.py").write_text(_SKEWING_PLUGIN, encoding="utf-8")
    with WeChatServer() as server, WebServer() as web:
        outside = {"weather": {"base_url": web.url}, "news": {"feeds": [f"{web.url}/feed"]}}
        settings = wechat_settings(server, admins=[_ADMIN], plugins=["skew"], **outside)
        del settings["accounts"][0]["send_per_minute"]
        machine = _Machine(DaemonProcess(folder, settings), server)
        with machine.daemon:
            server.wait_for_subscriber(_PATIENCE_S)
            for member, text in (_REPEATS | _ONE_OFFS).items():
                machine.say(member, text)
            machine.settle()
            figures, expected = scenario(machine)
        return figures | {"tracebacks": machine.daemon.output.count("Traceback")}, expected | {
            "tracebacks": 0
        }


def _go_to_nine(machine: _Machine) -> None:
    machine.set_clock(_START + timedelta(hours=23))
    machine.settle()


def _pushes(machine: _Machine, since: int) -> int:
    """One that is hours late comes as a digest, without the bell."""
    return sum("⏰" in sent.text or "没能按时" in sent.text for sent in machine.server.sent[since:])


def _seconds_until(done: Callable[[], object]) -> float | None:
    began = time.monotonic()
    while not done():
        if time.monotonic() - began > _PATIENCE_S:
            return None
        time.sleep(0.2)
    return round(time.monotonic() - began, 1)


def _replaced(draft: Path, target: Path) -> bool:
    with suppress(PermissionError):
        draft.replace(target)
    return not draft.exists()
