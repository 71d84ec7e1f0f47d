import pytest


@pytest.mark.parametrize(
    ("asked", "answer", "at"),
    [
        ("提醒我开会", "下午3点", "03-02 15:00"),
        ("一会儿提醒我开会", "10分钟后吧", "03-02 09:10"),
        ("今天早上8点提醒我开会", "明天吧", "03-03 08:00"),
        ("今天早上8点提醒我开会", "那改成明天10点", "03-03 10:00"),
        ("2月30号下午4点提醒我开会", "3月30号", "03-30 16:00"),
        ("明天25点提醒我开会", "下午2点", "03-03 14:00"),
        ("下周提醒我开会", "周三", "03-11 09:00"),
        ("提醒我开会", "嗯三点不对四点", "03-02 16:00"),
        ("提醒我关火", "五分钟", "03-02 09:05"),
        ("明天十点开会提前一会儿提醒我", "半小时吧", "03-03 09:30"),
        ("每隔两天提醒我浇花", "算了", None),
    ],
)
def test_a_question_is_answered_without_a_mention(zhang, upcoming, asked, answer, at):
    assert not zhang.says(asked).ok
    assert zhang.chats(answer)
    assert upcoming().get(1) == at


def test_an_answer_is_one_members_and_needs_a_mention_later(bot, zhang, li):
    zhang.says("提醒我开会")
    assert li.chats("下午3点") is None
    assert zhang.chats("下午3点", quoting="几点吃饭") is None
    assert zhang.chats("下午3点我有事") is None
    bot.wait(minutes=6)
    assert zhang.chats("下午3点") is None
    assert zhang.says("下午3点").ok


def test_tomorrow_in_the_small_hours_is_asked_about(bot, zhang, upcoming):
    bot.wait_until("2026-03-03 01:00")
    assert "哪一天" in zhang.says("明天9点提醒我开会").text
    zhang.chats("今天")
    assert upcoming() == {1: "03-03 09:00"}


def test_a_birthday_is_asked_which_calendar(zhang, upcoming):
    zhang.says("每年八月十五提醒我妈妈的生日")
    zhang.chats("农历")
    assert upcoming() == {1: "09-25 09:00"}


@pytest.mark.parametrize(
    ("text", "at"),
    [
        *[(text, None) for text in ("取消", "撤销", "算了不用了", "不用提醒了", "取消了吧", "取消提醒 1")],
        *[(text, "03-03 16:00") for text in ("改到4点", "不对，是4点", "推迟一小时", "还是改成四点吧")],
    ],
)
def test_a_confirmation_is_followed_up_without_a_mention(zhang, upcoming, text, at):
    zhang.says("明天下午3点提醒我开会")
    assert zhang.chats(text).ok
    assert upcoming().get(1) == at


@pytest.mark.parametrize(
    ("text", "pushes"),
    [
        ("不是早上是晚上", ["02 19:00", "03 19:00", "04 19:00"]),
        ("晚上八点也提醒一下", ["02 20:00", "03 07:00", "03 20:00", "04 07:00", "04 20:00"]),
        ("从周三开始", ["04 07:00"]),
        ("除了周二", ["04 07:00"]),
        ("暂停一天", ["04 07:00"]),
    ],
)
def test_a_repeat_is_amended_without_a_mention(bot, zhang, text, pushes):
    zhang.says("每天早上7点提醒我吃药")
    assert zhang.chats(text).ok
    assert [f"{push.at:%d %H:%M}" for push in bot.wait_until("2026-03-05 00:00")] == pushes


@pytest.mark.parametrize(
    ("text", "at_list", "words"),
    [
        ("也提醒李四", "zhang,li", "吃药"),
        ("改成提醒李四", "li", "吃药"),
        ("不是吃药是量血压", "zhang", "量血压"),
    ],
)
def test_whom_and_what_are_amended(bot, zhang, li, text, at_list, words):
    zhang.says("10点提醒我吃药")
    assert zhang.says(text).ok
    [push] = bot.wait(hours=2)
    assert push.at_list == at_list
    assert push.text.endswith(words)


def test_an_hour_alone_completes_a_day_only_when_said_to_the_bot(zhang, upcoming):
    zhang.says("下周三提醒我体检")
    assert zhang.chats("早上七点") is None
    zhang.says("早上七点")
    assert upcoming() == {1: "03-11 07:00"}


def test_an_anniversary_rings_a_day_early(zhang, upcoming):
    zhang.says("每年5月1号提醒我结婚纪念日")
    zhang.chats("提前一天")
    assert upcoming() == {1: "04-30 09:00"}


def test_a_pause_of_some_days_is_ended_early(zhang, upcoming):
    zhang.says("每天晚上8点提醒我练琴")
    zhang.says("暂停一周")
    assert upcoming() == {1: "03-09 20:00"}
    zhang.says("算了还是恢复吧")
    assert upcoming() == {1: "03-02 20:00"}


def test_a_lead_that_is_too_long_is_asked_about_again(zhang, upcoming):
    assert "提前多久" in zhang.says("明天十点开会提前9999天提醒我").text
    assert "提前多久" in zhang.chats("999天").text
    assert upcoming() == {}


def test_ordinary_talk_is_left_alone(bot, zhang, li):
    zhang.says("明天下午3点提醒我开会")
    talk = "好的|算了|继续|取消了|关了|那个会议取消了|订单取消|聚餐改到7点|@李四 改到4点|别叫他了|别叫我小张|1|等会再说"
    for text in talk.split("|"):
        assert zhang.chats(text) is None, text
    assert zhang.chats("取消", quoting="还去吗") is None
    assert li.chats("取消提醒 1") is None
    bot.wait(minutes=6)
    assert zhang.chats("取消") is None


@pytest.mark.parametrize(
    "text",
    [
        "10分钟后再提醒",
        "过十分钟再叫我",
        "再睡10分钟",
        "推迟十分钟",
        "等会再提醒我",
        "在忙，稍后提醒",
        "正开会呢等哈再喊我",
    ],
)
def test_snoozing(bot, zhang, text):
    zhang.says("10点提醒我关火")
    bot.wait_until("2026-03-02 10:00")
    assert zhang.chats(text).ok
    assert [(f"{push.at:%H:%M}", push.text) for push in bot.wait(hours=1)] == [("10:10", "⏰ 关火")]


def test_a_quote_picks_its_own_push_and_the_repeat_keeps_its_rhythm(bot, zhang, upcoming):
    zhang.says("每天10点提醒我开会准备")
    zhang.says("11点提醒我开会")
    first, _ = bot.wait_until("2026-03-02 12:00")
    assert "开会准备" in zhang.chats("半小时后再提醒", quoting=first).text
    assert upcoming() == {1: "03-03 10:00", 3: "03-02 12:30"}


def test_quoting_a_confirmation_moves_that_reminder(zhang, upcoming):
    first = zhang.says("明天下午3点提醒我开会")
    zhang.says("后天下午3点提醒我开会")
    zhang.chats("推迟半小时", quoting=first)
    assert upcoming() == {1: "03-03 15:30", 2: "03-04 15:00"}


def test_insisting_is_bounded_and_then_tells_the_creator(bot, zhang, wang):
    zhang.says("每天10点提醒@王建国 吃药，没回就再叫，还不回告诉我")
    bot.wait_until("2026-03-02 10:00")
    for text in ("还没吃", "吃了吗", "嗯" * 50 + "啥"):
        assert wang.chats(text) is None
    assert zhang.chats("收到") is None
    assert [push.at_list for push in bot.wait(hours=5)] == ["wang", "wang", "wang", "zhang"]


@pytest.mark.parametrize(
    "text",
    [
        "收到",
        "吃了",
        "好的，已经吃过了",
        "我吃完了",
        "已吃",
        "刚吃完",
        "吃了吃了别叫了",
        "嗯呐药吃过咯",
        "别叫了",
    ],
)
def test_an_answer_ends_the_insisting_and_keeps_the_repeat(bot, zhang, wang, upcoming, text):
    zhang.says("每天10点提醒@王建国 吃药，没回就再叫")
    bot.wait_until("2026-03-02 10:10")
    assert wang.chats(text).ok
    assert bot.wait(hours=5) == []
    assert upcoming() == {1: "03-03 10:00"}


def test_one_member_leaving_does_not_end_the_insisting_for_another(bot, zhang, li, wang):
    zhang.says("每天10点提醒@王建国 @李四 吃药，没回就再叫")
    bot.wait_until("2026-03-02 10:00")
    li.says("退出提醒 1")
    assert [push.at_list for push in bot.wait(minutes=10)] == ["wang"]
