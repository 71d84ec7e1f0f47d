"""What members of a WeCom company see, through the whole daemon."""

import pytest

from storage.identity import fallback_name
from tests.ledger.bill_files import wechat, zipped
from tests.platforms.test_contract import running
from tests.standins.wechat import wait_until
from tests.standins.wecom_wire import ENCRYPTED, WeComWire

ZHANG, LI = ENCRYPTED
GROUP = WeComWire.group


@pytest.fixture
def wire(database, tmp_path):
    with WeComWire() as wire, running({"wecom": wire}, database, tmp_path) as platforms:
        wait_until(lambda: platforms["wecom"].link.up)
        yield wire


def ask(wire, sender, text, group=GROUP, **fields):
    before = len(wire.delivered)
    wire.say(sender, text, group, **fields)
    return wait_until(lambda: wire.delivered[before:], 20)[0].text


def test_an_encrypted_id_is_never_shown_and_its_label_can_be_typed(wire):
    reply = ask(wire, LI, "2小时后提醒我开会")
    assert reply.startswith(f"@{fallback_name(LI)} ")
    assert "我的名字是" in reply
    ask(wire, ZHANG, f"1秒后提醒@{fallback_name(LI)} 交周报")
    assert wire.wait_for("⏰").text.startswith(f"@{fallback_name(LI)} ⏰ {fallback_name(ZHANG)}提醒：交周报")
    assert not any(userid in message.text for userid in ENCRYPTED for message in wire.delivered)


def test_members_are_called_and_reminded_by_the_names_that_they_chose(wire):
    assert ask(wire, ZHANG, "我叫张三").startswith("@张三 好的")
    ask(wire, LI, "我的名字是李四", group=None)
    assert "我的名字是" not in ask(wire, ZHANG, "1秒后提醒@李四 交周报")
    assert wire.wait_for("⏰").text.startswith("@李四 ⏰ 张三提醒：交周报")


def test_a_quoted_confirmation_cancels_its_own_reminder_and_not_the_latest(wire):
    first = ask(wire, ZHANG, "2小时后提醒我开会")
    ask(wire, ZHANG, "3小时后提醒我交租")
    assert "开会" in ask(wire, ZHANG, "取消", quoting=first)
    left = ask(wire, ZHANG, "我的提醒")
    assert ("交租" in left, "开会" in left) == (True, False)


def test_a_group_that_refuses_pushes_was_warned_and_gets_them_as_replies(wire):
    wire.refuse_pushes = True
    assert "超过24小时没人@我" in ask(wire, ZHANG, "3天后提醒我交租")
    assert "注意" not in ask(wire, ZHANG, "1秒后提醒我关火")
    assert wire.wait_for("⏰ 关火").chat == GROUP


def test_a_zip_is_opened_after_its_address_has_expired(wire):
    wire.post_file(ZHANG, zipped({"a.csv": wechat()}, "520131"))
    wire.wait_for("解压密码")
    wire.let_five_minutes_pass()
    assert "已导入 6 笔" in ask(wire, ZHANG, "520131", group=None)
