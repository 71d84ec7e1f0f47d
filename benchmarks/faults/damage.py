"""Damage a daemon's database, and follow what it prints until the reminders fire again.

python -m benchmarks.faults.damage
"""

import os
import shutil
import sqlite3
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from benchmarks.speed.rig import seed
from storage.migrate import refuse_if_lost
from tests.backups.damages import DAMAGES, fingerprints, paste, printed_command, zero_page
from tests.daemon import DaemonProcess, run_robot, wechat_settings
from tests.standins.web import WebServer
from tests.standins.wechat import WeChatServer, wait_until

_LABELS = [f"包裹{letter}" for letter in "ABCDEFGHIJKLMNOPQRST"]
_DUE_IN_S = 20
_MANY = 1_000_000
_CHECK_WITHIN_S = 1.0
_ADMIN = "boss"


def run(folder: Path) -> dict[str, Any]:
    original, large = folder / "original", folder / "large"
    _set_reminders(original)
    figures: dict[str, Any] = {"kinds of damage": len(DAMAGES), "reminders confirmed": len(_LABELS)}
    violations, fired = [], []
    for number, (name, damage) in enumerate(DAMAGES.items()):
        copy = shutil.copytree(original, folder / f"damage {number}")
        with _daemon(copy) as (server, daemon):
            damage(daemon.database_file)
            faults = list(_recover(daemon))
            fired.append(0 if faults else _count_pushes(server, daemon))
        if fired[-1] < len(_LABELS):
            faults.append(f"{fired[-1]} of {len(_LABELS)} reminders fired")
        violations += [f"{name}: {fault}" for fault in faults]
    figures["fewest fired after a restore"] = min(fired)
    violations += [f"{_MANY:,} reminders: {fault}" for fault in _at_scale(large, figures)]
    return figures | {"violations": violations}


@contextmanager
def _daemon(folder: Path, **account: int) -> Iterator[tuple[WeChatServer, DaemonProcess]]:
    """It is not started yet. Its pacing is the default, unless `account` says otherwise."""
    folder.mkdir(parents=True, exist_ok=True)
    with WeChatServer() as server, WebServer() as web:
        outside = {"weather": {"base_url": web.url}, "news": {"feeds": [f"{web.url}/feed"]}}
        settings = wechat_settings(server, admins=[_ADMIN], **outside)
        del settings["accounts"][0]["send_per_minute"]
        settings["accounts"][0] |= account
        yield server, DaemonProcess(folder, settings)


def _set_reminders(folder: Path) -> None:
    """Unpaced, so that all are confirmed and backed up before the first falls due."""
    with _daemon(folder, send_per_minute=0) as (server, daemon), daemon:
        server.wait_for_subscriber(60)
        for label in _LABELS:
            server.say("zhang", f"{_DUE_IN_S}秒后提醒我取{label}")
        wait_until(lambda: _heard(server, "提醒你") == len(_LABELS), _DUE_IN_S)
        daemon.stop()
    run_robot(folder, "backup").check_returncode()
    time.sleep(_DUE_IN_S)


def _heard(server: WeChatServer, mark: str) -> int:
    text = "".join(send.text for send in server.sent if mark in send.text)
    return sum(label in text for label in _LABELS)


def _count_pushes(server: WeChatServer, daemon: DaemonProcess) -> int:
    with daemon, suppress(TimeoutError):
        wait_until(lambda: _heard(server, "⏰") == len(_LABELS), 180)
    return _heard(server, "⏰")


def _recover(daemon: DaemonProcess) -> Iterator[str]:
    """What goes wrong from the start, which must be refused, to the end of the restore."""
    before = fingerprints(daemon.database_file)
    with daemon, suppress(TimeoutError):
        daemon.wait_for_output("start-afresh")
    command = printed_command(daemon.output, "restore")
    if not command:
        yield "the start was not refused with a restore command"
        return
    doctor = run_robot(daemon.folder, "doctor")
    if doctor.returncode != 1 or printed_command(doctor.stdout, "restore") != command:
        yield "doctor did not give the same command"
    if fingerprints(daemon.database_file) != before:
        yield "the files were changed"
    if (restored := paste(command, daemon.folder.parent)).returncode:
        yield f"the command failed: {restored.stderr}"


def _at_scale(folder: Path, figures: dict[str, Any]) -> Iterator[str]:
    seed(folder, (time.time() + 10**7 + number for number in range(_MANY)))
    with _daemon(folder) as (server, daemon):
        file = daemon.database_file
        with daemon:  # A first start reads every reminder, and later ones do not.
            server.wait_for_subscriber(120)
            daemon.stop()
        figures["large database, MB"] = file.stat().st_size // 10**6
        _forget_cached(file)
        figures["its check at start, s"] = spent = _seconds(lambda: refuse_if_lost(file))
        if spent > _CHECK_WITHIN_S:
            yield f"the check at start took {spent} s"
        figures["its full check, s"] = _seconds(lambda: refuse_if_lost(file, fully=True))
        run_robot(folder, "backup").check_returncode()

        # One page in the middle is more than a start can find, so it is left to the daily backup.
        zero_page(file, _middle_leaf(file))
        copies, began = _backups(file), time.monotonic()
        with daemon:
            try:
                wait_until(lambda: any("损坏" in send.text for send in server.sent), 180)
                figures["deep damage told after, s"] = round(time.monotonic() - began)
            except TimeoutError:
                yield "no admin was told of damage deep in the file"
            daemon.stop()
        if _backups(file) != copies:
            yield "the damaged database changed the backups"
        if not printed_command(run_robot(folder, "doctor").stdout, "restore"):
            yield "doctor gave no restore command for damage deep in the file"


def _backups(file: Path) -> dict[str, str]:
    return {name: mark for name, mark in fingerprints(file).items() if not name.startswith(file.name)}


def _middle_leaf(file: Path) -> int:
    """The page that holds the content of the middle reminder."""
    with closing(sqlite3.connect(file)) as connection:
        [content] = connection.execute("SELECT content FROM reminders WHERE id = ?", [_MANY // 2]).fetchone()
        [size] = connection.execute("PRAGMA page_size").fetchone()
    with file.open("rb") as opened:
        pages = enumerate(iter(lambda: opened.read(size), b""), 1)
        return next(number for number, page in pages if content.encode() in page)


def _forget_cached(file: Path) -> None:
    """As after a reboot, where the system allows it."""
    if hasattr(os, "posix_fadvise"):
        with file.open("rb") as opened:
            os.posix_fadvise(opened.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def _seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return round(time.perf_counter() - began, 3)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="dingning-damage-") as place:
        result = run(Path(place))
    print(*(f"{name}: {value}" for name, value in result.items()), sep="\n")
    sys.exit(bool(result["violations"]))
