from datetime import UTC, datetime
from xml.sax.saxutils import escape

import pytest

from platforms.messages import Message, Quote
from platforms.wechat.protocol import wcf
from storage.identity import Chat
from tests.platforms.wechat_bot import GROUP, ROOM

END = "\u2005"


def app_xml(subtype, title, extra=""):
    fields = f"<title>{title}</title><type>{subtype}</type>{extra}"
    return f'<?xml version="1.0"?>\n<msg><appmsg>{fields}</appmsg></msg>'


def quote_xml(title, content, author="wxid_li", kind=1, source=""):
    fields = {"type": kind, "fromusr": ROOM, "chatusr": author, "displayname": "李四"}
    fields |= {"msgsource": escape(source), "content": escape(content)}
    quoted = "".join(f"<{tag}>{value}</{tag}>" for tag, value in fields.items())
    return app_xml(57, title, f"<refermsg>{quoted}</refermsg>")


def at_xml(at_list):
    return f"<msgsource><atuserlist>{at_list}</atuserlist></msgsource>"


def test_a_group_command(server, bot):
    text = f"@叮咛{END}10分钟后提醒@李四{END}交周报"
    server.say("wxid_zhang", text, ROOM, at=["wxid_bot", "wxid_li"], id=2**64 - 1, ts=1772413200)
    assert bot.next_message() == Message(
        id="18446744073709551615",
        chat=GROUP,
        sender_id="wxid_zhang",
        sender_name="张三",
        at=datetime(2026, 3, 2, 1, tzinfo=UTC),
        text="10分钟后提醒@李四 交周报",
        to_bot=True,
        mentions=[{"id": "wxid_li", "name": "李四"}],
    )


def test_a_private_message_is_for_the_bot(server, bot):
    server.say("wxid_li", " 帮助\n")
    message = bot.next_message()
    assert message.chat == Chat("wechat", "wxid_li", is_group=False)
    assert (message.text, message.to_bot, message.sender_name) == ("帮助", True, "李四")


def test_the_bot_is_mentioned_only_by_its_whole_id(server, bot):
    cases = {
        at_xml("<![CDATA[wxid_bot]]>"): True,
        at_xml("\n\t<![CDATA[,wxid_li,wxid_bot]]>\n"): True,
        at_xml("wxid_li, wxid_bot,"): True,
        at_xml("notify@all,wxid_bot"): True,
        at_xml("wxid_bot2"): False,
        at_xml("my_wxid_bot"): False,
        at_xml("notify@all"): False,
        at_xml(""): False,
        "<msgsource><atuserlist/><signature>wxid_bot</signature></msgsource>": False,
        "<msgsource><atuserlist>wxid_bot": False,
        "": False,
    }
    for xml, to_bot in cases.items():
        server.say("wxid_zhang", f"@叮咛{END}问问 @Allen 和 bob@allianz.com", ROOM, xml=xml)
        message = bot.next_message()
        assert message.to_bot is to_bot, xml
        assert message.text.endswith("问问 @Allen 和 bob@allianz.com")


@pytest.mark.parametrize(
    ("written", "at", "text", "mentions"),
    [
        ("帮助 @叮咛", "bot", "帮助", {}),
        ("@叮咛 提醒@李四 开会", "bot li", "提醒@李四 开会", {"li": "李四"}),
        ("@叮咛|@叮咛|帮助", "bot bot", "帮助", {}),
        ("@叮咛二号|@叮咛|你好", "bot2 bot", "@叮咛二号 你好", {"bot2": "叮咛二号"}),
        ("@叮咛|提醒@老王 (财务)|报销", "bot wang", "提醒@老王 (财务) 报销", {"wang": "老王 (财务)"}),
        ("@小助手|提醒@New Guy|报到", "bot new", "提醒@New Guy 报到", {"new": "New Guy"}),
        ("@李四|@叮咛|开会", "bot li", "@李四 开会", {"li": "李四"}),
        ("@叮咛|提醒@所有人|开会", "bot", "提醒@所有人 开会", {}),
    ],
)
def test_only_the_bots_own_mention_leaves_the_text(server, bot, written, at, text, mentions):
    server.say("wxid_zhang", written.replace("|", END), ROOM, at=[f"wxid_{name}" for name in at.split()])
    message = bot.next_message()
    assert message.text == text
    assert {mention.id.removeprefix("wxid_"): mention.name for mention in message.mentions} == mentions


def test_unaddressed_group_messages_ask_the_server_nothing(server, bot):
    for number in range(200):
        server.say("wxid_zhang", f"@李四{END}{number}", ROOM, at=["wxid_li"])
    messages = [bot.next_message() for _ in range(200)]
    assert [message.text for message in messages] == [f"@李四 {number}" for number in range(200)]
    assert not any(message.to_bot for message in messages)
    assert "FUNC_EXEC_DB_QUERY" not in server.funcs


@pytest.mark.parametrize("message_type", [49, 0x31000031])
def test_a_quote(server, bot, message_type):
    content = quote_xml(f"@叮咛{END}明天提醒我", "带 <合同> & 公章")
    server.say("wxid_zhang", content, ROOM, at=["wxid_bot"], type=message_type)
    message = bot.next_message()
    assert (message.text, message.to_bot) == ("明天提醒我", True)
    assert message.quote == Quote(text="带 <合同> & 公章", author_name="李四")


def test_what_a_quote_holds(server, bot):
    cases = [
        (quote_xml("好", "提醒：开会", author="wxid_bot"), "提醒：开会", True),
        (quote_xml("好", "wxid_li:\n" + quote_xml("外层", "内层"), kind=49), "外层", False),
        (quote_xml("好", "<msg><img/></msg>", kind=3), "", False),
        (quote_xml("好", "<broken", kind=49), "", False),
        (quote_xml("好", "", author=""), "", False),
        (quote_xml("好", "@叮咛 帮助", source=at_xml("wxid_bot")), "@叮咛 帮助", False),
    ]
    for content, quoted, from_bot in cases:
        server.say("wxid_zhang", content, ROOM, type=49)
        message = bot.next_message()
        assert (message.text, message.to_bot) == ("好", False)
        assert (message.quote.text, message.quote.from_bot) == (quoted, from_bot)


def test_other_kinds_come_without_their_xml(server, bot):
    for message_type, kind in {3: "picture", 34: "voice", 49: "file"}.items():
        server.say("wxid_li", app_xml(6, "账单.csv"), type=message_type)
        message = bot.next_message()
        assert (message.kind, message.text) == (kind, "")


def test_messages_without_an_id_differ(server, bot):
    server.say("wxid_li", "一", id=0)
    server.say("wxid_li", "二", id=0)
    assert bot.next_message().id != bot.next_message().id


def test_what_no_other_person_wrote_is_dropped(server, bot):
    server.say("wxid_bot", f"@叮咛{END}帮助", ROOM, at=["wxid_bot"])
    for sender in ("wxid_bot", "gh_1234", "weixin", "filehelper"):
        server.say(sender, "帮助")
    from_the_phone = wcf.WxMsg(is_self=True, type=1, sender="wxid_li", content="帮助")
    server.push_raw(wcf.Response(wxmsg=from_the_phone).SerializeToString())
    for message_type in (37, 47, 51, 10000, 10002):
        server.say("wxid_li", "通知", type=message_type)
    server.say("wxid_li", app_xml(5, "一个链接"), type=49)
    server.say("wxid_li", "最后一条")
    assert bot.next_message().text == "最后一条"


def test_a_broken_message_costs_only_itself_and_stays_out_of_the_log(server, bot, log):
    frame = wcf.Response(wxmsg=wcf.WxMsg(type=1, sender="wxid_li", content="秘密###")).SerializeToString()
    half_emoji = "\ud83d".encode(errors="surrogatepass")
    for broken in (b"\xff\xff\xff", frame[:-4], frame.replace(b"###", half_emoji)):
        server.push_raw(broken)
    entities = '<!DOCTYPE msg [<!ENTITY a "秘密">]><msg><appmsg><title>&a;</title></appmsg></msg>'
    for xml in ("<msg>秘密", "", app_xml(57, "秘密&#xD83D;"), entities):
        server.say("wxid_li", xml, type=49)
    server.push_raw(b"")
    server.say("wxid_li", "还\0在吗")
    assert bot.next_message().text == "还在吗"
    assert len(log) == 7
    assert "秘密" not in "".join(log)
