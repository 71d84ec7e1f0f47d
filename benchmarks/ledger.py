"""How long a bill takes to import and classify, and how late a reminder is meanwhile.

    python benchmarks/ledger.py

A made-up WeChat export, with one merchant to every twenty rows, goes through `ledger import` without a model. The
time and the peak memory are the whole process's, its start included. Then a daemon sends one reminder after
another to a stand-in WeChat while the larger bill is imported: by the command beside it, and by the daemon itself.
Peak memory needs Linux.
"""

import json
import os
import random
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from tests.daemon import ROBOT, DaemonProcess, wechat_settings
from tests.ledger.bill_files import wechat
from tests.standins.wechat import WeChatServer

SMALL, LARGE = 10_000, 100_000
TARGET_S, TARGET_RATIO, TARGET_MB, TARGET_LATE_S = 3, 12, 300, 1
SHOPS = ("星巴克", "滴滴出行", "便利店", "大药房", "面馆", "商贸", "工作室", "服务部")

# WeChat cannot hand a file over, so this daemon starts the import on a thread of its own when told to.
IMPORTING_DAEMON = """
import sys, threading
from pathlib import Path
sys.path.insert(0, sys.argv.pop(1))
import robot
from function_calls.features.ledger.handlers.importing import classify
from runtime.bot import Bot
from services.steps import StepRecorder

def work(services):
    data, book = Path(input()).read_bytes(), services.settings.member("inside").private_chat
    report = services.ledger.importer.run(book, data, file_name="", member_name="", zone=services.settings.timezone)
    classify(services, book, StepRecorder(), report)
    print("imported", report.added, flush=True)

def start(bot, *parts, build=Bot.__init__, **more):
    build(bot, *parts, **more)
    threading.Thread(target=work, args=[bot.services], daemon=True).start()

Bot.__init__ = start
robot.main()
"""


def write_bill(folder: Path, rows: int) -> Path:
    chance, start = random.Random(0), datetime(2020, 1, 1)
    shops = [f"{chance.choice(SHOPS)}{chr(0x4E00 + number)}记" for number in range(rows // 20)]
    lines = [
        f'{start + timedelta(seconds=1501 * number)},商户消费,{chance.choice(shops)},"订单{number}",支出,'
        f'¥{chance.randint(100, 50000) / 100:.2f},零钱,支付成功,42{number:025}1\t,M{number:020}\t,"/"'
        for number in range(rows)
    ]
    path = folder / f"{rows}.csv"
    path.write_text(wechat(lines), encoding="utf-8")
    return path


def command(folder: Path, bill: Path) -> tuple[float, float]:
    """Seconds and peak megabytes."""
    folder.mkdir(exist_ok=True)
    began = time.perf_counter()
    arguments = [*ROBOT, "ledger", "import", str(bill), "--user", "beside", "--json"]
    with subprocess.Popen(
        arguments, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as process:
        report = json.load(process.stdout)
        usage = os.wait4(process.pid, 0)[2]
    assert report["added"] + report["duplicates"] == int(bill.stem), report
    return time.perf_counter() - began, usage.ru_maxrss / 1024


def worst_lateness(server: WeChatServer, work: Callable[[], object]) -> tuple[float, int]:
    """In seconds, and among how many reminders."""
    worker, late = threading.Thread(target=work), []
    worker.start()
    while worker.is_alive():
        sent, said_at = len(server.sent), int(time.time())
        server.say(f"member{sent}", "2秒后提醒我喝水", ts=said_at)
        server.wait_for(sent + 2, timeout=30)  # The confirmation, and the reminder.
        late.append(time.time() - said_at - 2)
    return max(late), len(late)


def beside_the_daemon(folder: Path, bill: Path) -> tuple[float, int]:
    folder.mkdir()
    with WeChatServer() as server, DaemonProcess(folder, wechat_settings(server)):
        server.wait_for_subscriber()
        return worst_lateness(server, lambda: command(folder, bill))


def inside_the_daemon(folder: Path, bill: Path) -> tuple[float, int]:
    folder.mkdir()
    arguments = [sys.executable, "-c", IMPORTING_DAEMON, str(Path(ROBOT[1]).parent), "run"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with WeChatServer() as server:
        (folder / "config.yaml").write_text(json.dumps(wechat_settings(server)), encoding="utf-8")
        with subprocess.Popen(arguments, cwd=folder, encoding="utf-8", **pipes) as daemon:
            try:
                server.wait_for_subscriber()
                print(bill, file=daemon.stdin, flush=True)
                return worst_lateness(server, lambda: any("imported" in line for line in daemon.stdout))
            finally:
                daemon.kill()


def main() -> int:
    with TemporaryDirectory() as name:
        folder = Path(name)
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")
        command(folder / "warm", write_bill(folder, 100))  # Compiles the modules, as installing does.
        small, large = write_bill(folder, SMALL), write_bill(folder, LARGE)
        small_s, small_mb = command(folder / "small", small)
        large_s, large_mb = command(folder / "large", large)
        again_s, again_mb = command(folder / "large", large)
        print(f"{SMALL:,} rows: {small_s:.1f} s, {small_mb:.0f} MB (target {TARGET_S} s)")
        print(
            f"{LARGE:,} rows: {large_s:.1f} s, {large_mb:.0f} MB (target {TARGET_RATIO} times that, {TARGET_MB} MB)"
        )
        print(f"The same again: {again_s:.1f} s, {again_mb:.0f} MB")
        met = small_s < TARGET_S and large_s <= TARGET_RATIO * small_s and max(large_mb, again_mb) < TARGET_MB
        for measure in (beside_the_daemon, inside_the_daemon):
            late, count = measure(folder / measure.__name__, large)
            where = measure.__name__.replace("_", " ")
            print(
                f"Importing {where}: the latest of {count} reminders is {late:.2f} s late (target {TARGET_LATE_S} s)"
            )
            met = met and late <= TARGET_LATE_S
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
