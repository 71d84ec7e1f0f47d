"""What members do on QQ beyond text, through the real daemon."""

import pytest

from tests.ledger.bill_files import wechat, zipped
from tests.platforms.test_contract import running
from tests.standins.onebot_wire import OneBotWire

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
