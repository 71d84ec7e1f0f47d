"""Through the real `robot.py`, with a real child and a real kill."""

import signal
import subprocess
import sys

import pytest

from tests.daemon import ROOT, DaemonProcess
from tests.mcp.servers import Stock, is_running
from tests.standins.wechat import wait_until


def test_a_write_cut_off_by_a_kill_is_told_and_never_repeated(tmp_path, no_internet):
    stock = Stock(tmp_path)
    with DaemonProcess(tmp_path, {"mcp": [stock.settings | {"connect_s": 30}], **no_internet}) as daemon:
        daemon.type("调用 stock take_stock item=卡 count=1")
        daemon.wait_for_output("回复「确认」")
        daemon.type("确认")
        wait_until(lambda: stock.calls, 30)
        daemon.kill()
        wait_until(lambda: not any(map(is_running, stock.pids)))
        daemon.start()
        daemon.wait_for_output("调用stock工具的 take_stock 时我这边中断了，不知道办成了没有")
        daemon.type("确认")
        daemon.type("调用 stock count_stock item=螺丝")
        daemon.wait_for_output("螺丝 还有 42 个")
    assert stock.calls == ["take 卡 1", "count 螺丝"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM to send")
def test_secrets_stay_in_and_children_end_with_a_stop(tmp_path, plain, no_internet, monkeypatch):
    monkeypatch.setenv("MODEL_KEY", "sk-of-the-bot-alone")
    monkeypatch.setenv("STOCK_KEY", "pat-of-the-server")
    server = plain.settings | {
        "command": ["python", *plain.command[1:]],
        "env": {"STOCK_PAT": "${STOCK_KEY}"},
    }
    (tmp_path / "broken").touch()
    with DaemonProcess(tmp_path, {"mcp": [server], **no_internet}) as daemon:
        daemon.type("调用 stock count_stock item=螺丝")
        daemon.wait_for_output("连不上")
        (tmp_path / "broken").unlink()
        daemon.type("调用 stock count_stock item=私事")
        daemon.wait_for_output("私事 还有 42 个")
        assert daemon.stop(signal.SIGTERM) == 0
    wait_until(lambda: not any(map(is_running, plain.pids)))
    assert plain.environment["STOCK_PAT"] == "pat-of-the-server"
    assert not {"MODEL_KEY", "STOCK_KEY"} & set(plain.environment)
    assert "stock cannot be reached" in daemon.log
    assert [word for word in ("pat-of", "sk-of", "私事") if word in daemon.log] == []


def test_the_sdk_is_imported_on_first_use():
    code = (
        "import sys, runtime.commands.run; from runtime.settings import Settings;"
        "Settings(mcp=[{'name': 'stock', 'command': ['x']}]).registry(); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert {"mcp", "mcp_types", "anyio", "httpx2"} & set(loaded) == set()
