import pytest
from sqlalchemy import select

from runtime.upkeep import tidy
from storage.tables.chatlog import ChatLineRow
from tests.statements import statements_of


def stored(bot):
    with bot.services.database.read() as session:
        return [text for text in session.scalars(select(ChatLineRow.text).order_by(ChatLineRow.id)) if text]


def test_while_it_is_off_talk_costs_no_query_and_is_not_kept(bot, zhang):
    intake = bot.conversation._intake
    for _ in range(2):  # The first message notes the group, and the second caches that.
        zhang.chats("先热个身")
    queries = statements_of(bot.services.database)
    intake.admit(zhang.message("报销单交了", to_bot=False))
    intake.admit(zhang.message("", to_bot=False, kind="recall", recalled_id="1"))
    assert queries == []
    assert stored(bot) == []
    assert "开启群聊记录" in zhang.says("总结一下").text


def test_only_an_admin_turns_it_on_and_the_group_is_told_the_terms(bot, zhang, boss):
    assert not zhang.says("开启聊天记录").ok
    assert "保留 7 天" in boss.says("开启聊天记录").text
    assert "保留 14 天" in boss.says("群聊记录保留两周").text
    assert "不能大于 90" in boss.says("保留365天").text
    assert "保留 14 天" in zhang.says("群聊记录开了吗").text


def test_only_this_groups_talk_is_kept_and_only_once(bot, zhang, kept):
    zhang.chats("周五团建", id="a")
    zhang.chats("周五团建", id="a")
    zhang.chats("", kind="picture")
    zhang.says("我的提醒")
    bot.member("zhang", "张三", group="other").chats("别的群")
    assert stored(bot) == ["周五团建"]


def test_the_words_beside_a_picture_are_talk(bot, zhang, kept):
    zhang.chats("团建在这家", kind="picture", attachment={"name": "a.png", "ref": "a"})
    assert stored(bot) == ["团建在这家"]


def test_a_recall_holds_in_whichever_order_things_arrive(bot, zhang, kept):
    zhang.chats("发错了", id="a")
    for recalled in "ab":
        assert zhang.sends("", kind="recall", recalled_id=recalled) == []
        zhang.chats("发错了", id=recalled)
    assert stored(bot) == []
    assert "没有记录到" in zhang.says("总结一下").text


@pytest.mark.parametrize(("command", "left"), [("清空聊天记录", ["后来"]), ("关闭群聊记录", [])])
def test_erasing_works_with_summaries_off_and_leaves_nothing_on_disk(
    bot, zhang, boss, kept, tmp_path, command, left
):
    zhang.chats("见不得人")
    bot.services.switches.set(boss.chat, {"summary": False})
    assert boss.says(command).ok
    zhang.chats("后来")
    assert stored(bot) == left
    assert not any("见不得人".encode() in path.read_bytes() for path in tmp_path.glob("test.db*"))


def test_each_group_expires_by_its_own_days(bot, boss, kept):
    other = bot.member("boss", "王总", group="other")
    other.says("保留1天")
    boss.chats("留七天")
    other.chats("留一天")
    bot.wait(days=2)
    assert "没有记录到" in other.says("总结一下前天的聊天").text
    tidy(bot.conversation.bot)
    assert stored(bot) == ["留七天"]
    boss.says("保留1天")
    assert stored(bot) == []


def test_a_join_is_greeted_and_reaches_no_rule(bot, boss, kept):
    assert boss.says("设置欢迎语 欢迎加入").ok
    [greeting] = boss.sends("帮助", kind="join", mentions=[{"id": "new", "name": "小新"}])
    assert "欢迎加入" in greeting.text
    assert stored(bot) == []
