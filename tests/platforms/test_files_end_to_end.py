"""Bills, exports, pictures and voice through the daemon, on both WeChats and Feishu."""

from io import BytesIO

import pytest

from tests.ledger.bill_files import wechat, zipped
from tests.platforms.test_contract import make_wire, running
from tests.senses.drawing import draw
from tests.standins.web import WebServer
from tests.standins.wechat import wait_until


@pytest.fixture(params=["wechat", "agent-wechat", "feishu"])
def name(request):
    return request.param


@pytest.fixture
def wire(name):
    with make_wire(name) as wire:
        yield wire


def test_a_bill_is_imported_once_its_password_comes(name, wire, database, tmp_path):
    with running({name: wire}, database, tmp_path):
        wire.wait_connected()
        wire.share(wire.zhang, "file", zipped({"账单.csv": wechat().encode()}, "520131"), "微信支付账单.zip")
        wire.wait_for("解压密码")
        wire.say(wire.zhang, "520131")
        assert wire.wait_for("已导入 6 笔").chat == wire.zhang


def test_what_is_said_aloud_is_booked_and_exported(name, wire, database, tmp_path):
    with WebServer() as endpoint:
        endpoint.routes["/v1/audio/transcriptions"] = {"text": "午饭25"}
        with running(
            {name: wire}, database, tmp_path, transcription={"base_url": f"{endpoint.url}/v1", "model": "ear"}
        ):
            wire.wait_connected()
            wire.share(wire.zhang, "voice", b"ID3 a recording")
            wire.wait_for("听到：「午饭25」")
            wire.say(wire.zhang, "导出账单")
            (workbook,) = wait_until(lambda: wire.delivered_files, 20)
    assert b"ID3 a recording" in endpoint.requests[0].body
    assert (workbook.chat, workbook.name[-5:], workbook.content[:2]) == (wire.zhang, ".xlsx", b"PK")


@pytest.mark.parametrize("name", ["wechat"])
def test_an_encrypted_picture_of_a_receipt_is_read(name, wire, database, tmp_path):
    picture = BytesIO()
    draw(("好邻居超市", 30), ("牛奶", "39.80"), ("苹果", "52.70"), ("合计", "92.50"), width=480).save(
        picture, "JPEG"
    )
    with running({name: wire}, database, tmp_path):
        wire.wait_connected()
        wire.share(wire.zhang, "picture", picture.getvalue())
        assert wire.wait_for("92.5", 60).chat == wire.zhang
