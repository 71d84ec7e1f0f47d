"""The same promises on every network platform: the real daemon, against a stand-in on the real wire."""

import re
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from importlib import import_module

import pytest

from runtime.bot import Account, Bot
from runtime.daemon import Daemon
from runtime.settings import Settings
from services.clock import real_clock
from tests.daemon import ROOT
from tests.plugins import papers
from tests.standins.wechat import wait_until
from tests.standins.wire import DeliveredFile

WIRES = {
    "wechat": "WeChat",
    "agent-wechat": "AgentWeChat",
    "onebot": "OneBot",
    "feishu": "Feishu",
    "wecom": "WeCom",
    "ilink": "ILink",
    "dingtalk": "DingTalk",
}


def make_wire(platform):
    module = import_module(f"tests.standins.{platform.replace('-', '_')}_wire")
    return getattr(module, f"{WIRES[platform]}Wire")()


@contextmanager
def running(wires, database, folder, **settings):
    entries = [{"platform": name, **wire.account(folder / name)} for name, wire in wires.items()]
    loaded = Settings.model_validate({"accounts": entries, "limits": {"commands_per_minute": 0}, **settings})
    accounts = {entry.id: Account(entry.connect(folder / entry.id)) for entry in loaded.accounts}
    daemon = Daemon(Bot(loaded, database, real_clock, accounts))
    daemon.start()
    try:
        yield {name: account.platform for name, account in accounts.items()}
    finally:
        daemon.stop()


@pytest.fixture(params=WIRES)
def name(request):
    return request.param


@pytest.fixture
def wire(name):
    with make_wire(name) as wire:
        yield wire


@pytest.fixture
def platform(name, wire, database, tmp_path):
    with running({name: wire}, database, tmp_path) as platforms:
        wire.wait_connected()
        yield platforms[name]


@pytest.fixture
def group(platform, wire):
    """None where there are only private chats."""
    return wire.group if platform.capabilities.groups else None


def test_a_message_is_answered_and_its_reminder_pushed(platform, wire, group):
    wire.say(wire.zhang, "1秒后提醒我喝水")
    assert wire.wait_for("好的").chat == wire.zhang
    assert wire.wait_for("⏰ 喝水").chat == wire.zhang
    if not group:
        return
    mentions = platform.capabilities.mentions
    wire.say(
        wire.zhang, f"1秒后提醒{'@李四 ' if mentions else '我'}交周报", group, wire.li if mentions else None
    )
    reply, push = (
        wire.wait_for("：交周报\n回复"),
        wait_until(lambda: [m for m in wire.delivered if "⏰" in m.text][1:])[0],
    )
    assert (reply.chat, push.chat) == (group, group)
    assert (reply.mentioned, push.mentioned) == (([wire.zhang], [wire.li]) if mentions else ([], []))
    assert mentions or push.text.startswith("@")


@pytest.mark.parametrize("name", ["wecom"])
def test_without_real_mentions_another_member_is_reminded_by_name(wire, group):
    wire.say(wire.li, "我的提醒", group)
    wire.say(wire.zhang, "3秒后提醒@李四 交周报", group)
    wire.wait_for("是谁")
    wire.say(wire.zhang, f"@{wire.li}", group)
    assert wire.wait_for("⏰").text.startswith(f"@{wire.li} ")


def test_a_redelivered_message_takes_effect_once(wire, group):
    message_id = wire.say(wire.zhang, "2小时后提醒我开会", group)
    wire.say(wire.zhang, "2小时后提醒我开会", group, id=message_id)
    wire.say(wire.zhang, "我的提醒", group)
    assert "共有 1 条" in wire.wait_for("共有").text
    assert sum("好的" in message.text for message in wire.delivered) == 1


def test_a_reminder_outlives_a_dropped_link(wire, group):
    wire.say(wire.zhang, "1秒后提醒我关火", group)
    wire.wait_for("好的")
    wire.drop_link()
    wire.wait_connected()
    wire.wait_for("⏰ 关火")
    wire.say(wire.zhang, "我的提醒", group)
    assert wire.wait_for("没有提醒")


def test_refused_credentials_keep_the_link_down_and_say_why(name, wire, database, tmp_path):
    wire.refuse_credentials()
    with running({name: wire}, database, tmp_path) as platforms:
        platform = platforms[name]
        wait_until(lambda: re.search("refused|log(ged)? ?(in|out)", platform.link.detail), 20)
        assert not platform.link.up
        assert not platform.probe()


def test_a_rate_limited_message_goes_later_and_once(wire, group):
    wire.limit_next_send()
    wire.say(wire.zhang, "2小时后提醒我开会", group)
    wire.say(wire.zhang, "我的提醒", group)
    wire.wait_for("共有")
    assert ["好的" in message.text for message in wire.delivered] == [True, False]


def test_long_text_arrives_whole_in_parts_that_fit(platform, wire, group):
    wire.say(wire.zhang, "2小时后提醒我" + "买米。" * 1320 + "买油", group)
    wire.wait_for("可撤销")
    assert "".join(message.text for message in wire.delivered).count("米") == 1320
    assert max(len(message.text) for message in wire.delivered) <= platform.capabilities.max_text


def test_markup_typed_by_a_member_stays_text(wire, group):
    wire.say(wire.zhang, f"1秒后提醒我看 {wire.markup} 这段", group)
    push = wire.wait_for("⏰")
    assert wire.markup in re.sub("[\u200b\u2060]", "", push.text)
    assert set(push.mentioned) <= {wire.zhang}


def test_accounts_share_no_ids_and_no_admins_and_a_dead_one_delays_no_other(database, tmp_path):
    with ExitStack() as stack:
        wires = {name: stack.enter_context(make_wire(name)) for name in ("onebot", "wecom", "wechat")}
        onebot, wecom, wechat = wires.values()
        wechat.refuse_credentials()
        stack.enter_context(running(wires, database, tmp_path, admins=[onebot.zhang]))
        onebot.wait_connected()
        wecom.wait_connected()
        onebot.say(onebot.zhang, "2小时后提醒我开会")
        onebot.wait_for("好的")
        wecom.say(onebot.zhang, "我的提醒")
        assert wecom.wait_for("没有提醒")
        wecom.say(onebot.zhang, "停用本群", wecom.group)
        assert wecom.wait_for("只有机器人的管理员")


def test_an_unused_platform_is_not_imported():
    code = "import sys, runtime.commands.run; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert not {"pynng", "wcferry", "websockets", "lark_oapi", "httpx2", "cryptography", "segno"} & set(
        loaded
    )


def test_nothing_outside_the_platforms_tests_a_platforms_name():
    sources = [
        path for part in ("runtime", "function_calls", "services") for path in (ROOT / part).rglob("*.py")
    ]
    comparison = re.compile(rf"(?:platform|account)\w* (?:==|!=|in) .*[\"'](?:{'|'.join(WIRES)})[\"']")
    assert [path.name for path in sources if comparison.search(path.read_text(encoding="utf-8"))] == []


def test_a_file_and_a_picture_arrive_whole_or_the_reply_says_where(name, wire, database, tmp_path):
    with running({name: wire}, database, tmp_path, plugins=[papers.__name__]) as platforms:
        wire.wait_connected()
        can = platforms[name].capabilities
        chats = [None, wire.group] if can.groups else [None]
        for group in chats:
            wire.say(wire.zhang, "看走势", group)
            wire.say(wire.zhang, "取名单", group)
        wait_until(lambda: len(wire.delivered) >= 2 * len(chats), 20)
        if can.max_upload:
            wait_until(lambda: len(wire.delivered_files) >= 2 * len(chats), 20)
    for chat in (group or wire.zhang for group in chats):
        chart, sheet = (message.text for message in wire.delivered if message.chat == chat)
        assert chart.endswith("走势平稳。")
        assert ("发不了文件" in sheet) == (not can.max_upload)
        if can.max_upload:
            picture, file = (file for file in wire.delivered_files if file.chat == chat)
            assert (picture.content, picture.is_picture) == (papers.PIXEL, True)
            assert file == DeliveredFile(chat, papers.sheet().name, papers.sheet().content)
