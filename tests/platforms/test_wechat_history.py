"""What was written while the bot was away, from WeChat's own databases."""

from datetime import UTC, datetime

import pytest

from storage.identity import Chat
from tests.platforms.wechat_bot import GROUP, ROOM

ZHANG, LI, BOT = "wxid_zhang", "wxid_li", "wxid_bot"
T = 1_800_000_000
SINCE = datetime.fromtimestamp(T, UTC)


def texts(bot, chat=GROUP, limit=50):
    return [message.text for message in bot.platform.history(chat, SINCE, limit)]


def test_history_gives_the_very_messages_that_were_pushed(bot, server):
    first = server.say(ZHANG, "@叮咛\u2005提醒@李四\u2005开会", ROOM, [BOT, LI], id=2**64 - 5, ts=T)
    server.say(LI, "@叮咛 只是打出来的", ROOM, ts=T)
    server.quote(LI, "@叮咛\u2005收到", first, ROOM, at=[BOT], ts=T + 1)
    server.share(LI, "file", b"1", "账单.csv", ROOM, ts=T + 2)
    server.say(ZHANG, "私聊", ts=T)
    *group, private = (bot.next_message() for _ in range(5))
    assert [message.to_bot for message in group] == [True, False, True, False]
    assert bot.platform.history(GROUP, SINCE, 50) == group
    assert bot.platform.history(private.chat, SINCE, 50) == [private]


def test_it_is_the_newest_since_then_across_databases_and_none_of_the_bots(bot, server):
    for second, text in enumerate(["早", "一", "二", "三", "四"], -1):
        if text == "三":
            server.disk.begin_database()
        server.say(ZHANG, text, ROOM, ts=T + second, live=False)
        server.say(BOT, "好的", ROOM, ts=T + second, live=False)
        server.say(LI, "<msg><emoji/></msg>", ROOM, ts=T + second, type=47, live=False)
    assert texts(bot) == ["一", "二", "三", "四"]
    assert texts(bot, limit=3) == ["二", "三", "四"]


@pytest.mark.parametrize("chat_id", ["x') OR 1 --", "x' OR UsrName LIKE '%", f"{ZHANG}')\0", "o'brien\\"])
def test_no_chat_id_changes_the_query(bot, server, chat_id):
    server.say(ZHANG, "别人的", ts=T, live=False)
    server.say(chat_id, "自己的", ts=T, live=False)
    assert texts(bot, Chat("wechat", chat_id, is_group=False)) == ([] if "\0" in chat_id else ["自己的"])


def test_a_damaged_row_costs_no_other(bot, server):
    for text in ("坏", "好"):
        server.say(ZHANG, text, ROOM, ts=T, live=False)
    server.say(ZHANG, "<msg><appmsg><type>57</type>", ROOM, ts=T, type=49, live=False)
    server.disk.newest.execute("UPDATE MSG SET BytesExtra = x'1aff' WHERE StrContent = '坏'")
    assert texts(bot) == ["好"]


def test_without_an_answer_it_says_so(start_bot, server):
    bot = start_bot(timeout_s=0.3).wait_until_up()
    server.delay_next_answer("FUNC_GET_DB_NAMES", 1)
    with pytest.raises(OSError, match="no answer"):
        texts(bot)
