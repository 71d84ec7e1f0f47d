"""Floods WeChat accounts at the default pace, and times what the other members wait.

Three daemons run side by side on real time, for about five minutes.
"""

import re
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from tests.daemon import DaemonProcess, wechat_settings
from tests.standins.web import WebServer
from tests.standins.wechat import Sent, WeChatServer

_PROMPT_S = 15
_GROUPS, _SEATS = 30, 10
_REPEATS, _LONG_TEXT = 12, "这是很长的一段话呀。" * 110
_SETTING_UP_S = 45
_DRAINS_WITHIN_S = 300
_START_WITHIN_S = 120
_TIMER_S = 40
_PUSH_MARK = "⏰"

Figures = dict[str, float]


@dataclass(frozen=True)
class _Probe:
    """A short timer, which shows both how long a reply waits and how late a push is."""

    errand: str
    asked_at: float


class _Server(WeChatServer):
    def __init__(self) -> None:
        super().__init__()
        self.timeline: list[tuple[float, Sent]] = []
        for group in range(_GROUPS + 1):
            members = {f"m{group}_{seat}": f"成员{group}_{seat}" for seat in range(_SEATS + 1)}
            self.add_group(f"{group}@chatroom", f"群{group}", members)

    def _send(self, text: Any) -> Any:
        self.timeline.append((time.time(), Sent(text.receiver, text.msg, text.aters)))
        return super()._send(text)

    def ask(self, group: int, seat: int, text: str, *mentioned: str) -> None:
        said = f"@{self.self_name}\u2005{text}"
        self.say(f"m{group}_{seat}", said, f"{group}@chatroom", [self.self_id, *mentioned])

    def probe(self, group: int, errand: str, at: float) -> _Probe:
        time.sleep(max(at - time.time(), 0))
        asked_at = time.time()
        self.ask(group, _SEATS, f"{_TIMER_S}秒后提醒我{errand}")
        return _Probe(errand, asked_at)

    def first(self, words: str, *, push: bool) -> float | None:
        found = (at for at, sent in self.timeline if words in sent.text and (_PUSH_MARK in sent.text) == push)
        return next(found, None)


def run(folder: Path) -> dict[str, Any]:
    """The figures by name, and under `violations` a list of the promises that were broken."""
    scenes: dict[str, Callable[[Path, list[str]], Figures]] = {
        "crowd": _crowd,
        "new repeats": partial(_repeats, stored_unpaced=False),
        "stored repeats": partial(_repeats, stored_unpaced=True),
    }
    broken: dict[str, list[str]] = {name: [] for name in scenes}
    report: dict[str, Any] = {}
    with ThreadPoolExecutor(len(scenes)) as pool:
        played = {
            name: pool.submit(scene, folder / name.replace(" ", "-"), broken[name])
            for name, scene in scenes.items()
        }
    for name, future in played.items():
        try:
            report |= {f"{name}: {figure}": round(value, 1) for figure, value in future.result().items()}
        except TimeoutError as error:
            broken[name].append(f"it did not finish: {str(error)[:200]}")
    return report | {"violations": [f"{name}: {case}" for name, cases in broken.items() for case in cases]}


def _crowd(folder: Path, violations: list[str]) -> Figures:
    """Ten reminders fall due in each of 30 groups in the same second."""
    labels = {f"开{group}组{seat}席的会": (group, seat) for group in range(_GROUPS) for seat in range(_SEATS)}
    zone = _zone_at_noon()
    with _Server() as server:
        with _daemon(folder, server, zone, violations, paced=False):
            due = (time.time() + _SETTING_UP_S) // 60 * 60 + 60
            clock = datetime.fromtimestamp(due, zone)
            for asked, (label, (group, seat)) in enumerate(labels.items()):
                server.wait_for(asked - _GROUPS, _SETTING_UP_S)
                server.ask(group, seat, f"今天{clock.hour}点{clock.minute}分提醒我{label}")
            server.wait_for(len(labels), _SETTING_UP_S)
        with _daemon(folder, server, zone, violations, paced=True):
            if time.time() > due:
                violations.append("the machine was too slow to set the scene before the reminders fell due")
            # A quiet group and flooded ones, from the crowd's first second on.
            plan = [(_GROUPS, "关火", 1), (20, "收衣服", 24), (21, "取快递", 52), (0, "浇花", 78)]
            probes = [server.probe(group, errand, due + after_s) for group, errand, after_s in plan]
            awaited = [*labels, *(probe.errand for probe in probes)]
            while time.time() < due + _DRAINS_WITHIN_S and not all(
                server.first(w, push=True) for w in awaited
            ):
                time.sleep(1)
    arrivals = [at for label in labels if (at := server.first(label, push=True))]
    if len(arrivals) < len(labels):
        violations.append(f"{len(labels) - len(arrivals)} reminders had not come in {_DRAINS_WITHIN_S} s")
    drained = {"reminders delivered": len(arrivals), "seconds to drain": max(arrivals, default=due) - due}
    return _judge(server, probes, violations) | drained


def _repeats(folder: Path, violations: list[str], *, stored_unpaced: bool) -> Figures:
    """One member asks for 12 long reminders every minute. Those stored before pacing escape the limit."""
    zone = _zone_at_noon()
    with _Server() as server:

        def flood() -> None:
            for number in range(_REPEATS):
                server.ask(0, 0, f"每分钟提醒@成员0_1\u2005看第{number}篇：{_LONG_TEXT}", "m0_1")

        if stored_unpaced:
            with _daemon(folder, server, zone, violations, paced=False):
                flood()
                server.wait_for(_REPEATS, _SETTING_UP_S)
        with _daemon(folder, server, zone, violations, paced=True):
            start = time.time()
            if not stored_unpaced:
                flood()
            plan = [(1, "关火", 1), (0, "收衣服", 24), (2, "取快递", 65), (0, "浇花", 88)]
            probes = [server.probe(group, errand, start + after_s) for group, errand, after_s in plan]
            time.sleep(_TIMER_S + 2 * _PROMPT_S)
    texts = [sent.text for _, sent in server.timeline]
    accepted = {n for text in texts if "好的" in text for n in re.findall(r"看第(\d+)篇", text)}
    pushed = {n for text in texts if _PUSH_MARK in text for n in re.findall(r"看第(\d+)篇", text)}
    refused = sum("上限" in text for text in texts)
    if len(accepted) + refused != _REPEATS or bool(refused) == stored_unpaced:
        violations.append(f"of {_REPEATS} repeats, {len(accepted)} were confirmed and {refused} refused")
    if pushed != accepted:
        violations.append(f"{len(accepted)} repeats were confirmed, and {len(pushed)} were pushed")
    return _judge(server, probes, violations) | {
        "repeats accepted": len(accepted),
        "repeats refused": refused,
    }


def _judge(server: _Server, probes: list[_Probe], violations: list[str]) -> Figures:
    waits, delays = [], []
    for probe in probes:
        confirmed, pushed = server.first(probe.errand, push=False), server.first(probe.errand, push=True)
        if confirmed is None or pushed is None:
            violations.append(f"{probe.errand} was never {'pushed' if confirmed else 'confirmed'}")
            continue
        waits.append(confirmed - probe.asked_at)
        delays.append(pushed - int(probe.asked_at) - _TIMER_S)  # WeChat stamps a message in whole seconds.
        if max(waits[-1], delays[-1]) > _PROMPT_S:
            violations.append(f"{probe.errand} waited {waits[-1]:.1f} s and came {delays[-1]:.1f} s late")
        if pushed < confirmed:
            violations.append(f"{probe.errand} came before its confirmation")
    return {"longest wait for a reply, s": max(waits, default=0), "latest timer, s": max(delays, default=0)}


@contextmanager
def _daemon(
    folder: Path, server: _Server, zone: ZoneInfo, violations: list[str], *, paced: bool
) -> Iterator[None]:
    folder.mkdir(parents=True, exist_ok=True)
    with WebServer() as web:
        settings = wechat_settings(
            server, timezone=zone.key, weather={"base_url": web.url}, news={"feeds": [f"{web.url}/feed"]}
        )
        if paced:
            del settings["accounts"][0]["send_per_minute"]
        with DaemonProcess(folder, settings) as daemon:
            server.wait_for_subscriber(_START_WITHIN_S)
            yield
            daemon.stop()
    if paced and "Traceback" in daemon.output:
        violations.append("the daemon printed a traceback")


def _zone_at_noon() -> ZoneInfo:
    """Repeats rest at night, so each daemon lives where it is day."""
    return ZoneInfo(f"Etc/GMT{datetime.now(UTC).hour - 12:+d}")
