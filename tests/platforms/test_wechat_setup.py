"""The settings, and the injector's part in a local start. A script stands in for the Windows DLL."""

import sys
from pathlib import Path

import pytest
from pydantic import ValidationError

from platforms.base import PlatformError
from platforms.wechat.account import WeChatAccount
from platforms.wechat.injector import Injector
from platforms.wechat.settings import WeChatSettings
from tests.standins.wechat import wait_until


@pytest.mark.parametrize("host", ["192.168.1.20", " office-pc.lan ", "::1", "[fd00::20]"])
def test_a_host_is_a_name_or_an_address(host):
    assert WeChatSettings(platform="wechat", host=host).host == host.strip()


@pytest.mark.parametrize("host", ["127.0.0.1:10086", "tcp://127.0.0.1", "127。0。0。1", "my pc"])
def test_anything_else_is_refused_with_an_example(host):
    with pytest.raises(ValidationError, match="bare name or IP address"):
        WeChatSettings(platform="wechat", host=host)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows needs no host")
def test_without_windows_the_error_says_what_to_set():
    with pytest.raises(PlatformError, match="Set `host` of account 'wechat'"):
        WeChatSettings(platform="wechat").connect(Path())


@pytest.fixture
def start_local(server, start_bot):
    def start(script, grace_s=0):
        injector = Injector(server.port, [sys.executable, "-c", script], grace_s)
        return injector, start_bot(platform=WeChatAccount("wechat", "127.0.0.1", server.port, 5, injector))

    return start


def test_a_server_that_the_bot_started_ends_with_it(server, start_local):
    server.stop()
    injector, bot = start_local(f"import sys; assert sys.argv[1] == '{server.port}'")
    wait_until(lambda: injector.started_server)
    server.start()
    bot.wait_until_up()
    wait_until(lambda: injector.started_server)
    bot.platform.stop()
    wait_until(lambda: "FUNC_SHUTDOWN" in server.funcs)


def test_a_local_server_that_was_running_is_left_alone(server, start_local):
    injector, bot = start_local("pass", grace_s=3)
    bot.wait_until_up().platform.stop()
    assert not injector.started_server
    assert "FUNC_SHUTDOWN" not in server.funcs


def test_a_failed_injection_names_the_wechat_build(server, start_local):
    server.stop()
    _, bot = start_local("raise SystemExit(1)")
    bot.wait_until_down("3.9.12.51")


def test_an_injection_that_waits_for_the_disclaimer_says_so(server, start_local):
    server.stop()
    _, bot = start_local("import time; time.sleep(300)")
    bot.wait_until_down("免责声明")


def test_stop_ends_an_injection_that_hangs(server):
    injector = Injector(server.port, [sys.executable, "-c", "import time; time.sleep(300)"], grace_s=0)
    injector.tend(connected=False)
    injector.tend(connected=False)
    injector.stop()
    assert injector.failed
