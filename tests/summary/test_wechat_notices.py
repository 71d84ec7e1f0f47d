import pytest

from platforms.wechat.incoming import read_message
from platforms.wechat.protocol import wcf

RECALL = '<sysmsg type="revokemsg"><revokemsg><msgid>7</msgid><newmsgid>42</newmsgid></revokemsg></sysmsg>'


def read(content, kind, room="1@chatroom"):
    return read_message(wcf.WxMsg(type=kind, id=9, roomid=room, content=content), "wechat", "wxid_bot", None)


@pytest.mark.parametrize("content", [RECALL, f"1@chatroom:\n{RECALL}\n"])
def test_a_recall_names_its_message(content):
    message = read(content, 10002)
    assert (message.kind, message.recalled_id, message.to_bot) == ("recall", "42", False)


@pytest.mark.parametrize(
    ("content", "names"),
    [
        ('"张三"邀请"李四"加入了群聊', ["李四"]),
        ('你邀请"李四"、"王五"加入了群聊  撤销', ["李四", "王五"]),
        ('"张三"邀请"李四、王五"加入了群聊', ["李四", "王五"]),
        ('" 李四"通过扫描"张三"分享的二维码加入群聊', ["李四"]),
        ('"Ann" invited "Bob" to the group chat', ["Bob"]),
        ('"Bob" joined the group chat via the QR Code shared by "Ann"', ["Bob"]),
    ],
)
def test_a_join_names_the_newcomers(content, names):
    message = read(content, 10000)
    assert message.kind == "join"
    assert [(new.id, new.name) for new in message.mentions] == [("", name) for name in names]


@pytest.mark.parametrize(
    "content", ["", "<broken", '<sysmsg type="pat"/>', "收到红包", '"张三"邀请你加入了群聊']
)
def test_other_notices_are_dropped(content):
    assert [read(content, kind) for kind in (10000, 10002)] == [None, None]
