"""Names: in what is sent, in rosters, and in the cache behind both."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from platforms.messages import Outcome
from platforms.wechat.commands import Commands
from platforms.wechat.directory import MIN_REFRESH_INTERVAL_S, TIME_TO_LIVE_S, Directory
from platforms.wechat.line import Line
from storage.identity import EVERYONE, Chat, Roster
from tests.platforms.wechat_bot import MEMBERS, ROOM
from tests.standins.wechat import Sent, wait_until


@pytest.mark.parametrize(
    ("text", "at_list", "shown", "aters"),
    [
        ("交周报", "wxid_li", "@李四|交周报", "wxid_li"),
        ("开会", "wxid_wang, wxid_li,wxid_wang,", "@老王 (财务)|@李四|开会", "wxid_wang,wxid_li"),
        ("开会", EVERYONE, "@所有人|开会", EVERYONE),
        ("开会", "wxid_gone1234", "@成员1234|开会", "wxid_gone1234"),
        ("告诉@所有人|和@李四|放假", "", "告诉所有人 和@李四 放假", ""),
        ("半个\ud83d表情\0还有", "", "半个?表情还有", ""),
    ],
)
def test_only_the_at_list_mentions(server, bot, text, at_list, shown, aters):
    assert bot.send(text.replace("|", "\u2005"), at_list) is Outcome.SENT
    assert server.sent == [Sent(ROOM, shown.replace("|", "\u2005"), aters)]


def test_a_private_message_mentions_nobody(server, bot):
    bot.send("开会", "wxid_li", Chat("wechat", "wxid_li", is_group=False))
    assert server.sent == [Sent("wxid_li", "开会", "")]


def test_names_are_read_once_for_many_sends(server, bot):
    for member_id in MEMBERS:
        bot.send("开会", member_id)
    assert server.funcs.count("FUNC_EXEC_DB_QUERY") == 2


def test_a_send_behind_a_slow_probe_still_gets_the_name(server, bot):
    server.delay_next_answer("FUNC_IS_LOGIN", 0.5)
    server.funcs.clear()
    with ThreadPoolExecutor() as pool:
        pool.submit(bot.platform.probe)
        wait_until(lambda: server.funcs)
        bot.send("开会", "wxid_li")
    assert server.sent[0].text == "@李四\u2005开会"


def test_the_roster_prefers_aliases_and_leaves_the_bot_out(server, bot):
    server.add_group("it's@chatroom", "家", {"wxid_o'neil": "奥尼尔", "wxid_5678": None})
    assert bot.platform.roster(ROOM) == Roster("项目组", MEMBERS | {"wxid_wang": "老王 (财务)"})
    assert bot.platform.roster("it's@chatroom").names == {"wxid_o'neil": "奥尼尔", "wxid_5678": "成员5678"}
    assert bot.platform.roster("unknown@chatroom") is None
    assert bot.platform.roster("wxid_li") is None


class TestCache:
    now = 0

    @pytest.fixture
    def directory(self, server):
        line = Line("127.0.0.1", server.port, redial_cap_ms=100, on_change=lambda: None)
        line.dial()
        wait_until(lambda: line.connection)
        directory = Directory(Commands(line, 5, lambda key: None), clock=lambda: self.now)
        assert directory.current(ROOM).names["wxid_li"] == "李四"
        yield directory
        line.close()

    def test_a_new_name_shows_once_the_old_has_expired(self, server, directory):
        server.add_contact("wxid_li", "小李")
        self.now = TIME_TO_LIVE_S - 1
        assert directory.current(ROOM).names["wxid_li"] == "李四"
        self.now = TIME_TO_LIVE_S
        assert directory.current(ROOM).names["wxid_li"] == "小李"

    def test_a_newcomer_brings_an_early_refresh_but_not_a_flood(self, server, directory):
        server.add_group(ROOM, "项目组", MEMBERS | {"wxid_new": "新人"})
        assert "wxid_new" not in directory.current(ROOM, ["wxid_new"]).names
        self.now = MIN_REFRESH_INTERVAL_S
        assert directory.current(ROOM).names["wxid_new"] == "新人"

    def test_old_names_outlast_the_server(self, server, directory):
        server.stop()
        self.now = TIME_TO_LIVE_S
        assert directory.current(ROOM).names["wxid_li"] == "李四"
