from datetime import time

import pytest

from function_calls.catalog import FEATURES
from function_calls.registry import Feature, Registry
from function_calls.spec import Functions
from function_calls.understanding.explaining import explain
from function_calls.understanding.rules import Rules


def decided(person, text):
    router = person.bot.conversation.bot.router
    return [(c.name, c.arguments) for c in router.decide(router.normalize(person.message(text)))]


@pytest.fixture
def bot(make_bot):
    return make_bot(groups_start_full=False)


@pytest.mark.parametrize("text", ["我到了", "午饭25", "打卡"])
def test_a_new_group_records_nothing(zhang, text):
    assert zhang.chats(text) is None
    assert not zhang.says(text).ok


def test_a_kind_of_group_gets_what_suits_it(boss, zhang):
    assert not zhang.says("设为工作群").ok
    assert boss.says("设为工作群").ok
    assert zhang.says("打卡").ok
    assert not zhang.says("午饭25").ok
    assert "关闭了日报" in boss.says("把本群设置成家庭群").text
    assert zhang.says("午饭25").ok
    assert boss.says("关闭打卡").ok
    assert not zhang.says("下班打卡").ok


def test_a_switch_holds_in_one_group_and_over_a_restart(make_bot, boss):
    assert "已开启打卡、记账" in boss.says("开启考勤和记账功能").text
    again = make_bot(groups_start_full=False)
    assert "打卡" in again.member("li", "李四", group="team").says("群设置").text.splitlines()[0]
    assert "打卡" in again.member("li", "李四", group="home").says("群设置").text.splitlines()[1]


@pytest.mark.parametrize(
    ("text", "on"),
    [
        ("打开天气", True),
        ("把骂人功能打开", True),
        ("停用日报", False),
        ("把记账关了", False),
        ("關閉新聞", False),
    ],
)
def test_ways_to_switch(boss, text, on):
    [(name, arguments)] = decided(boss, text)
    assert (name, arguments["on"]) == ("feature_switch", on)


@pytest.mark.parametrize(
    "text",
    [
        "关闭提醒 3",
        "关闭闹钟",
        "关闭打卡提醒",
        "开启群聊记录",
        "打开空调",
        "取消打卡",
        "开启打卡了吗",
        "不要关闭打卡",
        "明天提醒我把李四设为管理员",
        "不要把@李四 设为管理员",
        "欢迎语是什么",
    ],
)
def test_look_alikes_change_no_setting(boss, li, text):
    assert not {"feature_switch", "group_admin_add", "welcome_set"} & dict(decided(boss, text)).keys()


def test_any_title_can_be_read(bot, boss):
    registry = Registry([*FEATURES, Feature(Functions("weekly", "C++周刊"), Rules())])
    [switch] = explain("关闭C++周刊", bot.now, registry, bot.services.workdays)["calls"]
    assert switch["args"] == {"features": ["c++周刊"], "on": False}


def test_a_groups_admin_runs_that_group_only(bot, boss, li, zhang):
    assert not li.says("把@李四 设为管理员").ok
    assert boss.says("任命@李四 为本群管理员").ok
    assert "李四" in zhang.says("管理员是谁").text
    assert li.says("开启打卡").ok
    assert not li.says("把@张三 设为管理员").ok
    assert not li.says("停用本群").ok
    assert not bot.member("li", "李四", group="other").says("开启打卡").ok
    assert boss.says("取消李四的管理员").ok
    assert not li.says("关闭打卡").ok


@pytest.mark.parametrize("text", ["把所有人设为管理员", "添加管理员", "取消@李四 的管理员", "撤销管理员 我"])
def test_an_appointment_that_makes_no_sense_is_refused(bot, boss, li, text):
    reply = boss.says(text)
    assert reply.calls
    assert not reply.ok
    assert bot.services.access.group_admins(boss.chat) == {}


@pytest.mark.parametrize(
    ("text", "hours"),
    [
        ("免打扰 22点到8点", (time(22), time(8))),
        ("设置免打扰时间为晚上十点半到早上7点", (time(22, 30), time(7))),
        ("免打扰 22:00-06:30", (time(22), time(6, 30))),
        ("10点到7点免打扰", (time(22), time(7))),
        ("免打扰12点到7点", (time(0), time(7))),
        ("免打扰12点到2点", (time(12), time(14))),
        ("勿扰时段改成晚上8点到11点", (time(20), time(23))),
        ("免打扰 9点到18点", (time(9), time(18))),
        ("关闭免打扰", None),
        ("免打扰 25点到8点", (time(23), time(7))),
        ("免打扰 8点到8点", (time(23), time(7))),
    ],
)
def test_quiet_hours(bot, boss, text, hours):
    assert boss.says(text).calls
    assert bot.services.timetable.quiet_hours(boss.chat) == hours


def test_quiet_hours_move_a_reminder_that_is_already_set(bot, boss):
    boss.says("每小时提醒我喝水")
    boss.says("免打扰 9点半到12点")
    assert [push.at.hour for push in bot.wait_until("2026-03-02 13:30")] == [12, 13]


def greeted(bot, chat, message_id, newcomers):
    bot.services.welcome.greet(chat, message_id, newcomers)
    return bot.collect(bot.conversation.settle())


def test_a_newcomer_is_greeted_once_and_only_while_a_welcome_is_set(bot, make_bot, boss, li):
    assert greeted(bot, boss.chat, "j1", [("li", "李四")]) == []
    boss.says("设置欢迎语：欢迎{名字}，请看{群公告}，谢谢！")
    [hello] = greeted(bot, boss.chat, "j2", [("", "李四"), ("", "路人")])
    assert hello.text.endswith("欢迎李四、路人，请看{群公告}，谢谢！")
    assert hello.at_list == "li"
    assert greeted(make_bot(), boss.chat, "j2", [("", "李四")]) == []
    boss.says("关闭欢迎语")
    assert greeted(bot, boss.chat, "j3", [("li", "李四")]) == []


def test_help_is_short_and_shows_what_is_on(boss, zhang):
    assert "打卡" not in zhang.says("帮助").text
    assert "开启打卡" in zhang.says("帮助 考勤").text
    assert "设为工作群" not in zhang.says("帮助 群设置").text
    assert "设为工作群" in boss.says("帮助 管理").text
    boss.says("开启打卡、记账、吐槽")
    overview = zhang.says("帮助").text
    assert "打卡：" in overview
    assert len(overview) < 400


@pytest.mark.parametrize(("kind", "word"), [("voice", "语音"), ("picture", "图片")])
def test_what_cannot_be_read_gets_a_hint_in_private_only(bot, zhang, kind, word):
    assert word in bot.member("zhang", "张三").says("", kind=kind).text
    assert zhang.sends("", kind=kind) == []


def test_a_join_notice_is_answered_with_the_welcome(boss, li):
    boss.says("开启欢迎语")
    notice = {"to_bot": False, "kind": "join", "id": "joined-1"}
    [hello] = boss.sends("@李四", **notice)
    assert ("欢迎加入" in hello.text, hello.at_list) == (True, "li")
    assert boss.sends("@李四", **notice) == []
