"""The real process against a stand-in WeChat. A start is slow, so each test tells a longer story."""

import re
import signal
import sqlite3
import sys
import time
from contextlib import closing

import pytest

from tests.daemon import DaemonProcess, run_robot, wechat_settings
from tests.standins.model import ModelServer, error, hangs, says
from tests.standins.wechat import WeChatServer, wait_until

TEAM, OTHER = "1@chatroom", "2@chatroom"
PEOPLE = {"zhang": "张三", "li": "李四", "boss": "王总"}
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these signals")


@pytest.fixture
def server():
    with WeChatServer() as server:
        server.add_group(TEAM, "团队", PEOPLE)
        server.add_group(OTHER, "别的群", PEOPLE)
        yield server


def tell(server, text, sender="zhang", group=TEAM, at=(), **fields):
    if group is None:
        return server.say(sender, text, **fields)
    return server.say(sender, f"@叮咛\u2005{text}", group, [server.self_id, *at], **fields)


def ask(server, text, **fields):
    before = len(server.sent)
    tell(server, text, **fields)
    return server.wait_for(before + 1)[before]


def pushes(server, content):
    return [sent for sent in server.sent if content in sent.text and "好的" not in sent.text]


def push(server, content):
    return wait_until(lambda: pushes(server, content), 30)[0]


def settled(daemon):
    """Wait until the daemon has recorded every send, so that none is in doubt after a kill."""
    with closing(sqlite3.connect(daemon.database_file)) as database:
        wait_until(lambda: not database.execute("SELECT 1 FROM outbox WHERE state != 'sent'").fetchall())


def test_a_dictated_request_fires_with_its_text_and_at_list(server, tmp_path):
    with DaemonProcess(tmp_path, wechat_settings(server)):
        assert "早上7:30 提醒你：去抽血" in ask(server, "那个后儿早上七点半你喊我一声我要去抽血哈").text
        ask(server, "嗯那个过两秒钟你喊我一声我得去关火哈")
        reminder = push(server, "关火")
    assert (reminder.receiver, reminder.aters, reminder.text) == (TEAM, "zhang", "@张三\u2005⏰ 去关火")


def test_a_reminder_outlives_kill_9_a_server_restart_a_logout_and_a_slow_acknowledgement(server, tmp_path):
    with DaemonProcess(tmp_path, wechat_settings(server, {"timeout_s": 1})) as daemon:
        confirmation = ask(server, "3秒后提醒@李四\u2005交周报", at=["li"], id=2**64 - 1)
        assert (confirmation.receiver, confirmation.aters) == (TEAM, "zhang")
        assert "交周报" in confirmation.text
        settled(daemon)
        daemon.kill()
        daemon.start()
        reminder = push(server, "交周报")
        assert (reminder.receiver, reminder.aters) == (TEAM, "li")
        assert reminder.text.startswith("@李四\u2005")
        tell(server, "3秒后提醒@李四\u2005交周报", at=["li"], id=2**64 - 1)

        ask(server, "2秒后提醒我重连")
        settled(daemon)
        server.restart()
        assert push(server, "重连").aters == "zhang"

        outages = daemon.output.count("is down")
        ask(server, "2秒后提醒我登录")
        server.logged_in = False
        daemon.wait_for_output("is down", outages + 1)
        time.sleep(2)
        server.logged_in = True
        push(server, "登录")

        ask(server, "2秒后提醒我慢慢来")
        server.delay_next_ack(1.5)
        push(server, "慢慢来")
        settled(daemon)

        assert [len(pushes(server, word)) for word in ("交周报", "重连", "登录", "慢慢来")] == [1, 1, 1, 1]
        assert len(server.sent) == 8
        assert "Traceback" not in daemon.output


@posix_only
def test_what_was_missed_while_down_comes_late_and_once(server, tmp_path):
    with DaemonProcess(tmp_path, wechat_settings(server, admins=["zhang"])) as daemon:
        for text in ("1小时后提醒所有人开会", "1小时后提醒我吃药", "每天9点提醒我打卡"):
            ask(server, text)
        ask(server, "1小时后提醒我取快递", group=None)
        settled(daemon)
        assert daemon.stop() == 0
        with closing(sqlite3.connect(daemon.database_file)) as database, database:
            for content, age in {"开会": 300, "吃药": 240, "打卡": 5 * 1440, "取快递": 10}.items():
                database.execute(
                    "UPDATE reminders SET next_at = datetime('now', ?) WHERE content = ?",
                    (f"-{age} minutes", content),
                )
        daemon.start()
        digest, late = push(server, "开会"), push(server, "取快递")
        settled(daemon)

    assert digest.aters == "zhang"
    assert [digest.text.count(word) for word in ("没能按时送到", "吃药", "打卡")] == [1, 1, 1]
    assert "原定" in late.text
    assert len(server.sent) == 6
    assert "FUNC_SHUTDOWN" not in server.funcs


@posix_only
def test_binding_allow_lists_the_name_and_limits(server, tmp_path):
    closed = {"groups": [TEAM], "private": []}
    with DaemonProcess(
        tmp_path, wechat_settings(server, closed, limits={"commands_per_minute": 9})
    ) as daemon:
        daemon.wait_for_output("绑定 ")
        [code] = re.findall(r"绑定 (\d+)", daemon.output)
        tell(server, "帮助", group=None)
        tell(server, "帮助", group=OTHER)
        tell(server, "启用本群", group=OTHER)
        server.say("zhang", "1小时后提醒我别理这句", TEAM)
        assert "不对" in ask(server, "绑定 000", sender="boss", group=None).text
        assert "绑定成功" in ask(server, f"绑定 {code}", sender="boss", group=None).text
        tell(server, f"绑定 {code}", sender="li", group=None)

        tell(server, "启用本群", sender="boss", group=OTHER)
        tell(server, "1小时后提醒我紧跟着说", sender="boss", group=OTHER)
        enabled, confirmed = server.wait_for(4)[2:]
        assert "已启用" in enabled.text
        assert "紧跟着说" in confirmed.text
        assert "管理员" in ask(server, "停用本群", group=OTHER).text
        assert "1 条提醒已暂停" in ask(server, "停用本群", sender="boss", group=OTHER).text
        tell(server, "帮助", group=OTHER)

        server.push_raw(b"\xff\xff broken")
        server.say("zhang", "叮咛，1小时后提醒我喝水", TEAM)
        assert "喝水" in server.wait_for(7)[6].text
        assert "4000" in ask(server, "啊" * 4001).text
        for _ in range(12):
            tell(server, "我的提醒", sender="li")
        server.wait_for(18)
        settled(daemon)
        assert sum("太快" in sent.text for sent in server.sent) == 1

        second = run_robot(tmp_path, "run")
        assert second.returncode == 2
        assert "already running" in second.stderr
        assert daemon.stop(signal.SIGINT) == 0
        assert len(server.sent) == 18
        assert code not in daemon.log


@posix_only
def test_a_hanging_model_and_a_dead_server_hold_up_nothing_and_no_key_is_logged(server, tmp_path):
    key = "sk-0123456789abcdef"
    with ModelServer() as model:
        model.script(hangs(), says("我来讲一个。"), error(400, {"error": {"message": f"bad key {key}"}}))
        models = [{"base_url": model.base_url, "api_key": key, "model": "m"}]
        with DaemonProcess(tmp_path, wechat_settings(server, models=models, admins=["boss"])) as daemon:
            tell(server, "讲个笑话")
            wait_until(lambda: model.requests, 30)
            assert "喝水" in ask(server, "1小时后提醒我喝水", sender="li").text
            settled(daemon)
            server.stop()
            assert daemon.stop() == 0

            server.start()
            daemon.start()
            assert server.wait_for(lambda sent: "我来讲一个" in sent.text, 30).aters == "zhang"
            ask(server, "再讲一个笑话")
            assert len(model.requests) >= 3
            assert daemon.stop(signal.SIGINT) == 0

    assert key not in daemon.output + daemon.log + repr(server.sent)
    assert "笑话" not in daemon.log
    assert re.search(r"\[2\] reminder_set via direct: ok", daemon.log)
