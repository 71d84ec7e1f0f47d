"""What members do on WeCom and iLink beyond text, through the real daemon."""

import pytest

from tests.ledger.bill_files import wechat
from tests.platforms.test_contract import make_wire, running
from tests.plugins import papers
from tests.standins.wechat import wait_until

REQUEST = "2小时后提醒我买菜"


@pytest.fixture
def wire(request, database, tmp_path):
    with (
        make_wire(request.param) as wire,
        running({request.param: wire}, database, tmp_path, plugins=[papers.__name__]),
    ):
        wire.wait_connected()
        yield wire


@pytest.mark.parametrize("wire", ["wecom"], indirect=True)
def test_a_reminder_is_set_by_voice_on_wecom(wire):
    wire.post(wire.zhang, msgtype="voice", voice={"content": REQUEST})
    assert "买菜" in wire.wait_for("好的").text


@pytest.mark.parametrize("wire", ["wecom"], indirect=True)
def test_a_request_in_a_group_is_not_lost_for_having_a_picture_beside_it(wire):
    items = [{"msgtype": "text", "text": {"content": f"@叮咛 {REQUEST}"}}, wire.stored("image", papers.PIXEL)]
    wire.post(wire.zhang, wire.group, msgtype="mixed", mixed={"msg_item": items})
    assert "买菜" in wire.wait_for("好的", 5).text


@pytest.mark.parametrize("wire", ["ilink"], indirect=True)
def test_a_reminder_is_set_by_voice_on_ilink(wire):
    wire.say_item(wire.zhang, {"type": 3, "voice_item": {"text": REQUEST, "media": wire.stored(b"silk")}})
    assert "买菜" in wire.wait_for("好的").text


@pytest.mark.parametrize("wire", ["ilink"], indirect=True)
def test_a_file_that_ilink_holds_back_comes_once_when_the_user_writes(wire):
    wire.next_uploads.append(500)
    wire.allowed_in_a_row = 1
    wire.say(wire.zhang, "取名单")
    wait_until(lambda: wire.refusals, 20)
    wire.allowed_in_a_row = 10
    wire.say(wire.zhang, REQUEST)
    wire.wait_for("买菜")
    assert [file.content for file in wait_until(lambda: wire.delivered_files, 20)] == [papers.sheet().content]


@pytest.mark.parametrize("wire", ["wecom"], indirect=True)
def test_a_quoted_bill_is_imported_on_wecom(wire):
    wire.post(
        wire.zhang, msgtype="text", text={"content": "导入账单"}, quote=wire.stored("file", wechat().encode())
    )
    assert wire.wait_for("已导入 6 笔").chat == wire.zhang


@pytest.mark.parametrize("wire", ["ilink"], indirect=True)
def test_a_quoted_bill_is_imported_on_ilink(wire):
    quote = {"message_item": wire.file_item("账单.csv", wechat().encode())}
    wire.say_item(wire.zhang, {"type": 1, "text_item": {"text": "导入账单"}, "ref_msg": quote})
    assert wire.wait_for("已导入 6 笔").chat == wire.zhang
