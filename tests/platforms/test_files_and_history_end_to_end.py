"""Bills and missed messages through the daemon, on WeChat and Feishu."""

import pytest

from tests.ledger.bill_files import wechat, zipped
from tests.platforms.test_contract import make_wire, running


@pytest.fixture(params=["wechat", "feishu"])
def name(request):
    return request.param


@pytest.fixture
def wire(name):
    with make_wire(name) as wire:
        yield wire


def test_a_bill_is_imported_once_its_password_comes(name, wire, database, tmp_path):
    with running({name: wire}, database, tmp_path):
        wire.wait_connected()
        wire.share(wire.zhang, "微信支付账单.zip", zipped({"账单.csv": wechat().encode()}, "520131"))
        wire.wait_for("解压密码")
        wire.say(wire.zhang, "520131")
        assert wire.wait_for("已导入 6 笔").chat == wire.zhang


def test_what_was_written_while_the_bot_was_off_is_handled_once(name, wire, database, tmp_path):
    with running({name: wire}, database, tmp_path):
        wire.wait_connected()
        for group, errand in ((None, "开会"), (wire.group, "交周报")):
            wire.say(wire.zhang, f"2小时后提醒我{errand}", group)
            wire.wait_for(errand)
    wire.say(wire.zhang, "3小时后提醒我取快递", live=False)
    wire.say(wire.zhang, "3小时后提醒@李四 订会议室", wire.group, wire.li, live=False)
    with running({name: wire}, database, tmp_path):
        assert wire.wait_for("取快递").chat == wire.zhang
        assert "李四" in wire.wait_for("订会议室").text
    assert sum(message.text.count("好的") for message in wire.delivered) == 4
