"""Members name themselves where the platform does not name them."""

import pytest

from platforms.wecom.account import WeComAccount
from storage.identity import fallback_name


@pytest.fixture
def nameless(bot, monkeypatch):
    bot.conversation.platform.capabilities = WeComAccount.capabilities
    monkeypatch.setattr(bot.conversation.platform, "roster", lambda _: None)
    return [bot.member(key, fallback_name(key), group="team") for key in ("id-0001", "id-0002")]


@pytest.mark.parametrize("naming", ["我叫李四", "我的名字是李四", "把我的名字改成李四", "设置名字 李四"])
@pytest.mark.parametrize("who", ["李四", "@李四 "])
def test_a_chosen_name_reaches_its_member(bot, nameless, naming, who):
    zhang, li = nameless
    assert li.says(naming).ok
    assert zhang.says(f"10点提醒{who}交周报").ok
    [push] = bot.wait(hours=2)
    assert push.at_list == li.id


def test_it_can_be_mentioned_in_an_alias(nameless):
    zhang, li = nameless
    li.says("我叫李四")
    assert "是李四" in zhang.says("我爸是@李四").text


@pytest.mark.parametrize(
    "text",
    [
        *("我叫李四", "我的名字是所有人", "我的名字是成员0002", "我的名字是@李四", "我的名字是什么"),
        *("我叫外卖", "我叫了车", "我叫他去", "我叫什么", "我叫啥名字", "我叫醒他", "我叫妈妈", "我叫马车"),
    ],
)
def test_what_is_taken_or_is_no_name_is_not_stored(bot, nameless, text):
    zhang, li = nameless
    li.says("我叫李四")
    li.says("我叫张三来")
    zhang.says(text)
    assert bot.services.directory.chosen_names(zhang.chat.account) == {li.id: "李四"}


def test_naming_can_be_undone(bot, nameless):
    zhang, _ = nameless
    zhang.says("我叫张三")
    assert zhang.says("撤销").ok
    assert bot.services.directory.chosen_names(zhang.chat.account) == {}


def test_a_name_is_deleted_with_its_members_data(bot, nameless):
    zhang, _ = nameless
    assert zhang.says("我叫张三").ok
    zhang.says("删除我的数据")
    assert zhang.says("确认").ok
    assert bot.services.directory.chosen_names(zhang.chat.account) == {}


def test_where_the_platform_has_names_it_is_only_talk(zhang):
    assert zhang.says("我的名字是老张").calls == []
