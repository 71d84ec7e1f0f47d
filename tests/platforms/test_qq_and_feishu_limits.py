"""The real daemon loses no reminder to a refused mention, a mute or a spent quota."""

from contextlib import contextmanager

import pytest

from platforms.feishu import quota
from platforms.onebot import sending
from runtime.bot import Account, Bot
from runtime.daemon import Daemon
from runtime.health.watcher import watching
from runtime.settings import Settings
from services.clock import real_clock
from tests.standins.feishu_wire import FeishuWire
from tests.standins.onebot_wire import OneBotWire
from tests.standins.wechat import wait_until


@pytest.fixture
def run(database, tmp_path):
    @contextmanager
    def run(name, wire, **more):
        accounts = [{"platform": name, **wire.account(tmp_path)}]
        settings = Settings.model_validate({"accounts": accounts, "notices": {"down_after_s": 1}, **more})
        platform = settings.accounts[0].connect(tmp_path)
        daemon = Daemon(Bot(settings, database, real_clock, {name: Account(platform)}))
        daemon.start()
        try:
            with watching(daemon.bot.services, settings, tmp_path):
                wire.wait_connected()
                yield
        finally:
            daemon.stop()
            wire.drop_link()

    return run


def pushes(wire):
    return [message for message in wire.delivered if "⏰" in message.text]


def test_a_reminder_for_everyone_arrives_as_plain_text_after_napcats_timeout(run):
    wire = OneBotWire()
    wire.names |= {str(number): f"同事{number}" for number in range(30000, 30100)}
    wire.role, wire.lacks = "member", {"get_group_at_all_remain"}
    with wire, run("onebot", wire, admins=[wire.zhang]):
        wire.say(wire.zhang, "2秒后提醒大家开会", wire.group)
        assert wire.wait_for("⏰").text == "所有人：⏰ 张三提醒：开会"
        assert len(wire.sends) == len(wire.delivered) + 1


@pytest.mark.parametrize("mute", [{"muted_until": 2**32}, {"all_muted": True}])
def test_a_reminder_waits_out_a_mute_that_began_before_the_start(run, monkeypatch, log, mute):
    monkeypatch.setattr(sending, "MUTED_REST_S", 0.05)
    with OneBotWire() as wire:
        vars(wire).update(mute, role="member")
        with run("onebot", wire):
            wire.say(wire.zhang, "1秒后提醒我关火", wire.group)
            wire.say(wire.zhang, "2秒后提醒我喝水")
            wire.wait_for("⏰ 喝水")
            assert {send["action"] for send in wire.sends} == {"send_private_msg"}
            wire.mute(0)
            wire.mute_all(False)
            wire.wait_for("⏰ 关火")
            assert len(pushes(wire)) == 2
    assert any("muted" in line for line in log)


def test_the_admins_hear_once_of_a_reminder_stuck_behind_a_mute(run, monkeypatch):
    monkeypatch.setattr(sending, "MUTED_REST_S", 0.05)
    with OneBotWire() as wire, run("onebot", wire, admins=[wire.zhang], notices={"stuck_after_s": 1}):
        wire.mute(600)
        wire.say(wire.li, "1秒后提醒我关火", wire.group)
        notice = wire.wait_for("1 条提醒还没送达")
        assert (notice.chat, "muted" in notice.text) == (wire.zhang, True)
        wire.say(wire.li, "2秒后提醒我喝水")
        wire.wait_for("⏰ 喝水")
        assert sum("还没送达" in message.text for message in wire.delivered) == 1


def test_a_spent_quota_stops_the_sends_raises_the_alarm_and_passes_by_itself(run, monkeypatch, log):
    monkeypatch.setattr(quota, "FIRST_RECHECK_S", 0.1)
    with FeishuWire() as wire, run("feishu", wire):
        wire.say(wire.zhang, "我的提醒")
        wait_until(lambda: wire.delivered)  # The sender's first probe is over, so a send meets the quota.
        wire.quota_spent = True
        wire.say(wire.zhang, "1秒后提醒我关火")
        alarm = wait_until(lambda: next((line for line in log if "Notice to the admins" in line), None))
        assert "monthly quota" in alarm
        assert "upgrades the plan" in alarm
        assert wire.refused.count("/open-apis/im/v1/messages") == 1
        wire.quota_spent = False
        wire.wait_for("⏰ 关火")
        wire.wait_for("好的")
        assert len(pushes(wire)) == 1
