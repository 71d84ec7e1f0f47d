"""What members do on QQ beyond text, through the real daemon."""

import io
import zipfile

import pytest

from tests.ledger.bill_files import wechat, zipped
from tests.platforms.test_contract import running
from tests.standins.onebot_wire import OneBotWire, at, plain
from tests.standins.wechat import wait_until

ZHANG, GROUP, BOT = OneBotWire.zhang, OneBotWire.group, OneBotWire.self_id


@pytest.fixture
def wire(database, tmp_path):
    with OneBotWire() as wire, running({"onebot": wire}, database, tmp_path):
        wire.wait_connected()
        yield wire


def test_a_bill_is_imported_once_its_password_comes(wire):
    wire.post_file(ZHANG, zipped({"a.csv": wechat()}, "520131"))
    wire.wait_for("解压密码")
    wire.say(ZHANG, "520131")
    assert wire.wait_for("已导入 6 笔").chat == ZHANG


@pytest.mark.parametrize("group", [None, GROUP])
def test_a_message_written_while_the_bot_was_off_is_handled_once(database, tmp_path, group):
    def asked_for_history():
        return sum(action["action"].endswith("_history") for action in wire.actions)

    with OneBotWire() as wire:
        with running({"onebot": wire}, database, tmp_path):
            wire.wait_connected()
            wire.say(ZHANG, "2小时后提醒我开会", group)
            wire.wait_for("开会")
        wire.say(ZHANG, "3小时后提醒我取快递", group, missed=True)
        for restart in 1, 2:
            wait_until(lambda: not wire.connection)
            wire.actions.clear()
            with running({"onebot": wire}, database, tmp_path):
                wait_until(lambda: asked_for_history() >= 2, 20)
                wire.wait_for("取快递")
                wire.say(ZHANG, "我的提醒", group)
                wait_until(lambda n=restart: sum("共有 2 条" in m.text for m in wire.delivered) == n, 20)
    assert sum("好的" in message.text for message in wire.delivered) == 2


def test_an_export_arrives_as_a_workbook(wire):
    wire.say(ZHANG, "记账 螺蛳粉 18")
    wire.say(ZHANG, "导出账单")
    chat, file = wire.wait_for_file()
    with zipfile.ZipFile(io.BytesIO(file.content)) as workbook:
        assert any("螺蛳粉".encode() in workbook.read(part) for part in workbook.namelist())
    assert (chat, file.name[-5:]) == (ZHANG, ".xlsx")


def test_a_voice_message_sets_a_reminder(wire):
    wire.post_voice(ZHANG, "一秒后提醒我关火。")
    assert "一秒后提醒我关火" in wire.wait_for("好的").text
    assert wire.wait_for("⏰ 关火").chat == ZHANG


def test_words_beside_a_picture_are_still_a_request(wire):
    wire.post(ZHANG, [at(BOT), plain(" 2小时后提醒我交表"), wire.store.picture(b"PNG")], GROUP)
    assert "交表" in wire.wait_for("好的").text
