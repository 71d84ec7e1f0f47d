"""群和成员, through the test client."""

from datetime import time

import pytest
from sqlalchemy import select

from services.access import AllowList, Role
from services.knocks import MAX_KNOCKS
from storage.identity import EVERYONE, Chat
from storage.tables.base import Base
from storage.tables.queues import Delivery, OutboxRow


def post(client, path, **form):
    response = client.post(path, data=form, follow_redirects=True)
    assert response.status_code == 200, response.text
    return response.text


def said(bot):
    """What waits to be sent."""
    waiting = select(OutboxRow.text, OutboxRow.at_list).filter_by(state=Delivery.QUEUED)
    return [tuple(row) for row in bot.services.database.rows(waiting)]


@pytest.fixture
def shut(bot, monkeypatch):
    """The settings list no chat."""
    monkeypatch.setattr(bot.services.access, "_allowed", {bot.conversation.account: AllowList()})


@pytest.fixture
def change(client, zhang):
    zhang.says("帮助")
    return lambda setting, **form: post(client, f"/chats/settings/{setting}?chat={zhang.chat}", **form)


def test_a_group_that_has_written_is_listed_without_its_words_and_can_be_enabled(bot, client, shut, zhang):
    assert zhang.sends("提醒我买降压药") == []
    assert "还没启用" in client.get("/chats").text
    stored = [bot.services.database.rows(select(table)) for table in Base.metadata.sorted_tables]
    assert ("降压药" in str(stored), "张三" in str(stored)) == (False, False)

    page = post(client, "/chats/switch", chat=zhang.chat, on=1)
    assert ("已启用。" in page, "回复序号" in page) == (True, False)
    assert zhang.says("明天9点提醒我开会").ok
    assert "1 条提醒已暂停" in post(client, "/chats/switch", chat=zhang.chat, on=0)
    assert bot.wait(days=2) == []


def test_strangers_are_bounded_and_crowd_no_group_out(bot, shut, zhang):
    zhang.chats("吃什么")
    for number in range(MAX_KNOCKS + 2):
        bot.wait(seconds=1)
        bot.member(f"stranger{number}", f"路人{number}").sends("在吗")
    kept = [chat.id for chat in bot.services.knocks.chats()]
    assert kept == [*(f"stranger{number}" for number in range(MAX_KNOCKS + 1, 1, -1)), "team"]


def test_a_busy_group_is_noted_again_only_after_a_while(bot, shut, zhang):
    times = []
    for minutes in (0, 1, 10):
        bot.wait(minutes=minutes)
        zhang.chats("吃什么")
        times.append(bot.services.knocks.of(zhang.chat).at)
    assert times[0] == times[1] < times[2] == bot.now


def test_a_private_chat_is_shut_and_opened_with_its_reminders(bot, client):
    zhang = bot.member("zhang", "张三")
    zhang.says("明天9点提醒我开会")
    assert "1 条提醒已暂停" in post(client, "/chats/switch", chat=zhang.chat, on=0)
    assert zhang.sends("我的提醒") == []
    assert "1 条提醒已恢复" in post(client, "/chats/switch", chat=zhang.chat, on=1)
    assert ["开会" in heard.text for heard in bot.wait(days=2)] == [True]


def test_the_settings_bound_who_may_write_in_private(bot, client, shut):
    stranger, boss = bot.member("stranger", "路人"), bot.member("boss", "王总")
    stranger.sends("在吗")
    page = client.get("/chats?view=private").text
    assert ("路人（私聊）" in page, "怎么启用" in page) == (True, True)
    for chat, on in ((stranger.chat, 1), (boss.chat, 0)):
        assert client.post("/chats/switch", data={"chat": chat, "on": on}).status_code == 400
        assert bot.services.access.allows(chat) != on


def test_each_setting_is_stored_and_the_group_is_not_disturbed(bot, change, zhang):
    services, chat = bot.services, zhang.chat
    page = change("kind", kind="family")
    assert ("已设为家庭群" in page, "跳过" in page) == (True, False)
    change("feature", title="记账", on=0)
    change("quiet", start="23:00", end="07:30")
    change("welcome", text="欢迎<{名字}>\r\n请看公告")
    change("persona", persona="管家")
    change("city", city="杭州")
    assert services.timetable.quiet_hours(chat) == (time(23), time(7, 30))
    assert services.welcome.text(chat) == "欢迎<{名字}>\n请看公告"
    assert (services.assistant.persona(chat), services.weather.home(chat).name) == ("管家", "杭州")
    assert said(bot) == []
    assert "没有开启记账" in zhang.says("记账 午饭 25").text

    change("quiet-off")
    change("welcome", text="")
    change("city", city="")
    assert not any(
        (services.timetable.quiet_hours(chat), services.welcome.text(chat), services.weather.home(chat))
    )


@pytest.mark.parametrize(
    ("setting", "form"),
    [
        ("quiet", {"start": "25:00", "end": "07:00"}),
        ("quiet", {"start": "07:00", "end": "07:00"}),
        ("welcome", {"text": "长" * 501}),
        ("feature", {"title": "提醒"}),
        ("history", {"days": "9999"}),
        ("model", {"model": "none"}),
    ],
)
def test_a_bad_value_is_refused(change, setting, form):
    assert 'role="alert"' in change(setting, **form)


def test_a_group_hears_that_its_talk_is_kept(bot, change, zhang):
    change("history", days=3)
    [(text, at_list)] = said(bot)
    assert ("保留 3 天" in text, at_list) == (True, EVERYONE)
    change("history-off")
    assert bot.services.chatlog.days(zhang.chat) == 0


@pytest.mark.parametrize("name", ["张三", "大家", "@我"])
def test_the_very_member_is_appointed_told_and_removed(bot, client, zhang, name):
    zhang.says("帮助")
    twin, access = bot.member("twin", name, "team"), bot.services.access
    post(client, "/chats/admins", chat=twin.chat, member=twin.id, on=1)
    assert list(access.group_admins(twin.chat)) == [twin.id]
    assert [at_list for _, at_list in said(bot)] == [twin.id]
    post(client, "/chats/admins", chat=twin.chat, member=twin.id, on=0)
    assert access.role(twin.chat.member(twin.id), twin.chat) is Role.MEMBER


def test_an_admin_who_has_left_can_be_removed(bot, client, zhang):
    zhang.says("帮助")
    bot.services.access.set_group_admins(zhang.chat, {"gone": "老赵"})
    page = client.get(f"/chats/settings?chat={zhang.chat}").text
    assert ("老赵" in page, "已退群" in page) == (True, True)
    assert "老赵不再是" in post(client, "/chats/admins", chat=zhang.chat, member="gone", on=0)


def test_what_is_unknown_is_not_made(bot, client, zhang):
    zhang.says("帮助")
    nowhere = Chat(zhang.chat.account, "nowhere", is_group=True)
    for path, form in (
        ("/chats/switch", {"chat": nowhere}),
        ("/chats/switch", {"chat": "x"}),
        ("/chats/admins", {"chat": zhang.chat, "member": "nobody"}),
    ):
        assert client.post(path, data=form | {"on": 1}).status_code == 404


class TestWithoutAnAdmin:
    @pytest.fixture
    def bot(self, make_bot):
        return make_bot(admins=[])

    def test_the_first_binds_with_the_code_on_the_page(self, bot, client):
        bot.services.access.renew_code(bot.conversation.account)
        sentence = client.get("/chats").text.partition("发送：<b>")[2].partition("<")[0]
        assert bot.member("wang", "王姐").says(sentence).ok
        assert sentence not in client.get("/chats").text
