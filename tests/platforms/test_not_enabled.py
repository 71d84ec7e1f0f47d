"""The log says how to let a chat in, on every platform."""

import pytest
import yaml

from runtime.bot import Account, Bot
from runtime.daemon import Daemon
from runtime.settings import Settings
from services.access import AllowList
from services.clock import real_clock
from tests.platforms.test_contract import WIRES, make_wire
from tests.standins.wechat import wait_until


def hints(log):
    return [line for line in log if "not enabled" in line]


@pytest.mark.parametrize("name", WIRES)
def test_a_chat_that_is_not_enabled_is_named_once_without_its_words(name, database, tmp_path, log):
    with make_wire(name) as wire:
        settings = Settings.model_validate({"accounts": [{"platform": name, **wire.account(tmp_path)}]})
        platform = settings.accounts[0].connect(tmp_path)
        daemon = Daemon(Bot(settings, database, real_clock, {name: Account(platform, AllowList())}))
        daemon.start()
        try:
            wire.wait_connected()
            groups = [wire.group] if platform.capabilities.groups else []
            for group in [*groups, None] * 2:
                wire.say(wire.zhang, "提醒我买降压药", group)
            wire.say(wire.li, "在吗")
            wait_until(lambda: len(hints(log)) >= len(groups) + 2)
        finally:
            daemon.stop()
    pasted = [line.partition("add ")[2].split()[:3:2] for line in hints(log)]
    expected = [(group, "`groups`") for group in groups] + [(wire.zhang, "`private`"), (wire.li, "`private`")]
    assert sorted((yaml.safe_load(chat), key) for chat, key in pasted) == sorted(expected)
    assert "降压药" not in "".join(log)
    assert wire.delivered == []


def test_a_group_that_was_switched_off_is_not_sent_to_the_settings(make_bot, log):
    bot = make_bot()
    boss, zhang = bot.member("boss", "王总", "team"), bot.member("zhang", "张三", "team")
    boss.says("停用本群")
    zhang.chats("吃什么")
    assert len(hints(log)) == 1
    assert zhang.sends("我的提醒") == []
    [hint] = hints(log)
    assert ("启用本群" in hint, "`groups`" in hint) == (True, False)
