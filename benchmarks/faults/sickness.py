"""Makes running daemons ill, each in its own way, and times how soon they say so.

All run side by side on real time, with the pace that WeChat has by default and the default thresholds.
"""

import socket
import sqlite3
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx2

from tests.daemon import DaemonProcess
from tests.standins import model
from tests.standins.onebot_wire import OneBotWire
from tests.standins.web import WebServer

_ILL_S = 70
_NOTICED_WITHIN_S = 60
_RECOVERS_WITHIN_S = 120
_START_WITHIN_S = 120
_PACE = 12
_BEAT_S = 2
_TICK_S = 0.5
_MAX_LOG_LINES = 150
_ADMIN, _REFUSING = "10009", "10008"
_ERRAND = "取包裹"
_STICKING_PLUGIN = """
import time
from pathlib import Path
from function_calls.api import Args, Context, FunctionResult, Functions, Rules, call

functions, rules = Functions("stick", "卡住"), Rules()

@functions.add(description="卡住", examples=["卡住"])
def stick_fast(ctx: Context, args: Args) -> FunctionResult:
    while Path("stuck").exists():
        time.sleep(0.2)
    return FunctionResult("松开了")

@rules.add
def stick(u):
    return u.match("卡住") and call("stick_fast")
"""


class _Wire(OneBotWire):
    """Its sends can be made to fail while its link stays up. One member always refuses them."""

    failing = False

    def _perform(self, action: str, params: dict[str, Any]) -> Any:
        if action.startswith("send_") and self.failing:
            return {"status": "failed", "retcode": 1200, "wording": "sendMsg failed"}, []
        if action == "send_private_msg" and str(params["user_id"]) == _REFUSING:
            return {"status": "failed", "retcode": 1400, "wording": "请先添加对方为好友"}, []
        return super()._perform(action, params)


@dataclass(frozen=True)
class _Ward:
    daemon: DaemonProcess
    wire: _Wire

    def connect(self) -> "closing[sqlite3.Connection]":
        return closing(sqlite3.connect(self.daemon.database_file, isolation_level=None, timeout=30))


Fault = Callable[[_Ward], AbstractContextManager[Callable[[], None] | None]]
"""The fault holds inside it. It may give something to do at each tick."""


@contextmanager
def _locked_database(ward: _Ward) -> Iterator[None]:
    """With no traffic, and nothing due until the minute is over."""
    with ward.connect() as database:
        database.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def _failing_inbox(ward: _Ward) -> Iterator[None]:
    with ward.connect() as database:
        database.execute("ALTER TABLE inbox RENAME TO away")
        for member in range(20):
            ward.wire.post(str(30000 + member), "吃什么", ward.wire.group)
        ward.wire.say(ward.wire.li, "我的提醒")
        yield
        database.execute("ALTER TABLE away RENAME TO inbox")


@contextmanager
def _stuck_workers(ward: _Ward) -> Iterator[None]:
    (flag := ward.daemon.folder / "stuck").touch()
    for member in range(4):
        ward.wire.say(str(30000 + member), "卡住")
    ward.wire.say(ward.wire.li, "我的提醒")
    yield
    flag.unlink()


@contextmanager
def _failing_sends(ward: _Ward) -> Iterator[None]:
    ward.wire.failing = True
    ward.wire.say(ward.wire.li, "我的提醒")
    yield
    ward.wire.failing = False


@contextmanager
def _growing_backlog(ward: _Ward) -> Iterator[Callable[[], None]]:
    """A request every two seconds, each from another member: two and a half times the pace."""
    began, asked = time.monotonic(), 0

    def ask() -> None:
        nonlocal asked
        if time.monotonic() - began >= 2 * asked:
            asked += 1
            ward.wire.say(str(30000 + asked), "我的提醒")

    yield ask


@contextmanager
def _busy_but_well(ward: _Ward) -> Iterator[None]:
    """A burst that takes over a minute to drain, a model that takes as long, and a chat that refuses."""
    ward.wire.say(ward.wire.li, "天空为什么是蓝色的")
    for member in [_REFUSING] * 3 + [str(30000 + number) for number in range(14)]:
        ward.wire.say(member, "我的提醒")
    yield


@contextmanager
def _draining_burst(ward: _Ward) -> Iterator[Callable[[], None]]:
    """Sixty replies, which take five minutes to leave, and a new request every fifteen seconds."""
    began, asked = time.monotonic(), 0

    def ask() -> None:
        nonlocal asked
        while asked < 60 + (time.monotonic() - began) // 15:
            asked += 1
            ward.wire.say(str(30000 + asked), "我的提醒")

    yield ask


_SCENARIOS: dict[str, tuple[Fault, str | None]] = {
    "locked database": (_locked_database, "storing"),
    "failing inbox table": (_failing_inbox, "storing"),
    "stuck workers": (_stuck_workers, "answering"),
    "failing sends": (_failing_sends, "sending"),
    "growing backlog": (_growing_backlog, "keeping_up"),
    "busy but well": (_busy_but_well, None),
    "draining burst": (_draining_burst, None),
}
"""Each fault, and the work that `/healthz` should name."""


def run(folder: Path) -> dict[str, Any]:
    """The figures of each scenario by its name, and the `violations` of all."""
    with ThreadPoolExecutor(len(_SCENARIOS)) as pool:
        trials = {
            name: pool.submit(_try, folder / name.replace(" ", "-"), fault)
            for name, (fault, _) in _SCENARIOS.items()
        }
    figures = {name: trial.result() for name, trial in trials.items()}
    violations = [
        f"{name}: {what}" for name, (_, work) in _SCENARIOS.items() for what in judge(figures[name], work)
    ]
    return {**figures, "violations": violations}


def judge(figures: dict[str, Any], work: str | None) -> list[str]:
    expected = 1 if work else 0
    demands = {
        "a confirmed reminder was not pushed exactly once": figures["pushes"] == 1,
        f"/healthz did not name just {work or 'nothing'}": figures["named"] == [work] * expected,
        f"the notices were not {expected}": figures["notices"] == expected,
        f"the notices of recovery were not {expected}": figures["recoveries"] == expected,
        "the heartbeat went on while it was ill": figures["heartbeats after"] == 0,
        "it was not well in the end": figures["seconds to recover"] is not None,
        "the log was flooded": figures["log lines"] <= _MAX_LOG_LINES,
    }
    for what in ("503", "notice") if work else ():
        seconds = figures[f"seconds to {what}"]
        demands[f"no {what} within a minute"] = seconds is not None and seconds <= _NOTICED_WITHIN_S
    return [what for what, met in demands.items() if not met]


def _try(folder: Path, fault: Fault) -> dict[str, Any]:
    folder.mkdir(parents=True)
    (folder / "stick.py").write_text(_STICKING_PLUGIN, encoding="utf-8")
    with socket.create_server(("127.0.0.1", 0)) as free:
        listen = f"127.0.0.1:{free.getsockname()[1]}"
    wire = _Wire()
    with wire, WebServer() as web, model.ModelServer() as llm, httpx2.Client(trust_env=False) as client:
        llm.always(model.hangs())
        chart = _Chart(web, client, f"http://{listen}/healthz")
        notices = {"urls": [web.url.replace("http", "json") + "/hook"], "heartbeat_url": f"{web.url}/beat"}
        account = {"platform": "onebot", "groups": ["*"], "private": ["*"], "send_per_minute": _PACE}
        settings = {
            "accounts": [account | wire.account(folder)],
            "backups": {"keep": 0},  # The daily one would find the missing table, and has its own notice.
            "admins": [_ADMIN],
            "plugins": ["stick"],
            "notices": notices | {"heartbeat_every_s": _BEAT_S},
            "dashboard": {"listen": listen, "token": "a-token-for-the-stand-in"},
            "models": [
                {"base_url": llm.base_url, "api_key": "sk-stand-in", "model": "slow", "deadline_s": 65}
            ],
            "weather": {"base_url": web.url},
            "news": {"feeds": [f"{web.url}/feed"]},
        }
        with DaemonProcess(folder, settings) as daemon:
            if not _watch(_START_WITHIN_S, lambda: chart.beats):
                raise TimeoutError(f"the daemon did not become healthy:\n{daemon.output}")
            return _observe(_Ward(daemon, wire), fault, chart)


class _Chart:
    """What an operator's monitoring sees, and when."""

    def __init__(self, web: WebServer, client: httpx2.Client, healthz: str) -> None:
        self.beats: list[float] = []
        self.notices: list[tuple[float, str]] = []
        self.ill: list[float] = []
        self.named: set[str] = set()
        self._client, self._healthz = client, healthz
        web.routes["/beat"] = lambda _: self.beats.append(time.monotonic()) or ""
        web.routes["/hook"] = lambda hook: self.notices.append((time.monotonic(), hook.json["message"])) or ""

    def is_well(self) -> bool:
        answer = self._client.get(self._healthz, timeout=20)
        if answer.status_code != 200:
            self.ill.append(time.monotonic())
            self.named.update(answer.json()["failing"])
        return answer.status_code == 200

    def told(self, opening: str) -> list[float]:
        return [at for at, text in self.notices if text.startswith(opening)]


def _observe(ward: _Ward, fault: Fault, chart: _Chart) -> dict[str, Any]:
    wire = ward.wire
    wire.say(wire.zhang, f"{_ILL_S - 3}秒后提醒我{_ERRAND}")  # It falls due just before the cure.
    wire.wait_for("好的", 60)
    time.sleep(1)
    lines, began = ward.daemon.log.count("\n"), time.monotonic()
    with fault(ward) as tick:

        def look() -> None:
            if tick:
                tick()
            chart.is_well()

        _watch(_ILL_S, look)
    cured, lines = time.monotonic(), ward.daemon.log.count("\n") - lines

    # After the cure, a request that has waited all along may rightly show as unanswered until its next try.
    named = sorted(chart.named)

    def pushes() -> int:
        return sum("⏰" in sent.text and _ERRAND in sent.text for sent in wire.delivered)

    well = _watch(_RECOVERS_WITHIN_S, chart.is_well)
    recovered_s = round(time.monotonic() - cured, 1) if well else None
    _watch(
        _RECOVERS_WITHIN_S, lambda: chart.is_well() and pushes() and (chart.told("已恢复") or not chart.ill)
    )
    # A chat that refuses and a model that times out have notices of their own, which are not about health.
    alarms = [
        at for at, text in chart.notices if not text.startswith(("已恢复", "模型")) and _REFUSING not in text
    ]
    first, last = (chart.ill[0], chart.ill[-1]) if chart.ill else (0, 0)
    return {
        "seconds to 503": round(first - began, 1) if chart.ill else None,
        "seconds to notice": round(alarms[0] - began, 1) if alarms else None,
        "named": named,
        "notices": len(alarms),
        "recoveries": len(chart.told("已恢复")),
        "heartbeats after": sum(first + 1 < at < last for at in chart.beats),  # One may be on its way.
        "log lines": lines,
        "seconds to recover": recovered_s,
        "pushes": pushes(),
    }


def _watch(seconds: float, done: Callable[[], object]) -> bool:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        if done():
            return True
        time.sleep(_TICK_S)
    return False
