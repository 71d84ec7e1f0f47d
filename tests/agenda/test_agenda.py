"""Questions about the day. It is Monday 2 March 2026, 9:00."""

import pytest

from function_calls.understanding.utterance import Utterance


@pytest.fixture
def me(bot):
    return bot.member("zhang", "张三")


def having(person, *texts):
    for text in texts:
        assert person.says(text).ok, text
    return person


def lines(person, text):
    reply = person.says(text)
    assert reply.calls == [("agenda_query", True)], reply.text
    return reply.text.removeprefix(f"@{person.name}").strip().splitlines()


def test_a_day_is_in_time_order_with_each_firing(me):
    having(me, "明天下午3点提醒我开会", "每天早8点和晚8点提醒我吃药", "明天上午请假", "每天7点推送杭州天气")
    assert lines(me, "明天有什么安排") == [
        "明天（3月3日 周二）的安排：",
        "· 上午 请假",
        "· 早上8:00 吃药（提醒 2）",
        "· 下午3:00 开会（提醒 1）",
        "· 晚上8:00 吃药（提醒 2）",
    ]


def test_a_week_has_its_days_and_folds_what_comes_often(me):
    having(me, "每天8点提醒我吃药", "周五下午2点提醒我交表", "每周三10点提醒我例会")
    assert lines(me, "这周的安排") == [
        "3月2日至3月8日的安排：",
        "后天（3月4日 周三）",
        "· 上午10:00 例会（提醒 3）",
        "3月6日（周五）",
        "· 下午2:00 交表（提醒 2）",
        "重复的",
        "· 明天（3月3日 周二）早上8:00起 吃药（每天早上8:00，提醒 1）",
    ]


@pytest.mark.parametrize(
    ("question", "wanted"),
    [
        ("我今天有啥事", "甲乙"),
        ("晚上有啥事没", "乙"),
        ("明天上午有什么安排", "丙"),
        ("明天下午有啥事", "丁"),
        ("明天下午两点到四点有什么安排", "丁"),
        ("明天中午之前有什么安排", "丙"),
        ("今天和明天有什么安排", "甲乙丙丁"),
        ("周三之前有什么安排", "甲乙丙丁"),
        ("最近有什么安排", "甲乙丙丁"),
        ("我的日程", "甲乙丙丁戊"),
    ],
)
def test_the_time_asked_about_filters_it(me, question, wanted):
    times = ("今天11点", "今晚7点", "明天上午9点", "明天下午3点", "5月1日")
    having(me, *(f"{when}提醒我见{who}" for when, who in zip(times, "甲乙丙丁戊", strict=True)))
    assert "".join(char for char in "".join(lines(me, question)) if char in "甲乙丙丁戊") == wanted


def test_only_what_will_ring_is_on_it(bot, me):
    having(me, "每天10点提醒我吃药，共3次", "每天11点提醒我浇花", "暂停提醒 2", "跳过一次提醒 1")
    assert lines(me, "我今天有啥事") == ["今天（3月2日 周一）接下来没有安排。"]
    shown = [line for line in lines(me, "这周的安排") if "吃药" in line]
    assert len(shown) == len(bot.wait(days=7)) > 0


def test_an_event_stays_after_its_early_reminder_has_rung(bot, me):
    having(me, "周五下午2点面试，提前三天提醒我")
    assert len(bot.wait_until("2026-03-06 09:00")) == 1
    assert lines(me, "我今天有啥事")[1:] == ["· 下午2:00 面试"]


def test_whether_there_is_time_is_answered_as_such(me):
    assert lines(me, "明天下午有空吗") == ["明天（3月3日 周二）下午有空，没有记下的安排。"]
    having(me, "9点到18点每小时提醒我喝水")
    assert lines(me, "明天下午有空吗")[0] == "明天（3月3日 周二）下午没有专门的安排，只有这些："
    having(me, "明天下午4点提醒我盘点")
    assert lines(me, "明天下午有空吗")[0] == "明天（3月3日 周二）下午有安排了："
    assert lines(me, "我明天有空吗")[-1] == "上午、晚上有空。"


def test_a_group_sees_only_its_own_and_a_private_chat_all_of_mine(bot, me, zhang, li):
    having(me, "明天8点提醒我看病")
    having(bot.member("zhang", "张三", group="home"), "明天9点提醒我买菜")
    having(zhang, "明天10点提醒我开会")
    having(
        li,
        "明天11点提醒@张三 交表",
        "明天中午12点提醒我取件",
        "明天下午1点提醒大家合影",
        "明天下午请假 家里有事",
    )
    assert lines(zhang, "大家明天有什么安排")[1:] == [
        "· 上午10:00 张三：开会（提醒 3）",
        "· 上午11:00 张三：交表（提醒 4）",
        "· 中午12:00 李四：取件（李四设的）",
        "· 下午 李四：请假",
        "· 下午1:00 大家：合影（提醒 6）",
    ]
    assert [line.split()[2][:2] for line in lines(zhang, "我明天有什么安排")[1:]] == ["开会", "交表", "合影"]
    assert "看病" not in li.says("@张三 明天有什么安排").text
    assert lines(me, "我明天有什么安排")[1:] == [
        "· 早上8:00 看病（提醒 1）",
        "· 上午9:00 买菜（提醒 2，在「home」）",
        "· 上午10:00 开会（提醒 3，在「team」）",
        "· 上午11:00 交表（李四设的，在「team」）",
        "· 下午1:00 合影（李四设的，在「team」）",
    ]


@pytest.mark.parametrize("words", ["取消第二个", "取消提醒 1", "开会的取消"])
def test_what_was_shown_can_be_followed_up(me, words):
    having(me, "明天下午3点提醒我开会", "明天上午9点提醒我送货", "明天有什么安排", words)
    assert lines(me, "明天有什么安排")[1:] == ["· 上午9:00 送货（提醒 2）"]


def test_another_time_can_be_asked_in_short(me):
    having(me, "后天下午3点提醒我开会", "明天有空吗")
    assert lines(me, "后天呢")[0] == "后天（3月4日 周三）有安排了："
    assert lines(me, "那晚上呢") == ["后天（3月4日 周三）晚上有空，没有记下的安排。"]


def test_a_question_that_names_reminders_gets_their_list(me):
    assert me.says("明天有什么提醒").calls == [("reminder_list", True)]


@pytest.mark.parametrize(("odds", "name"), [(0.31, "agenda_query"), (0.29, "reminder_list")])
def test_doubt_between_the_two_still_gets_an_answer(me, monkeypatch, odds, name):
    monkeypatch.setattr(Utterance, "intents", {"agenda.ask": odds, "followup.list": 0.3})
    assert me.says("明天都有哪些").calls == [(name, True)]


def test_a_long_day_is_cut_and_says_so(me):
    having(me, *(f"明天10点{minute}分提醒我回电话" for minute in range(1, 43)))
    assert lines(me, "明天有什么安排")[41:] == ["还有 2 件没列出，可以问得短一些，比如：明天上午的安排"]


@pytest.mark.parametrize(
    ("text", "why"), [("昨天都有啥安排", "已经过去了"), ("未来500天有什么安排", "最多看一年")]
)
def test_a_time_out_of_reach_is_refused(me, text, why):
    assert why in me.says(text).text


@pytest.mark.parametrize(
    "question",
    ["周六都排了些啥", "周六有啥打算", "这周的日程捋一遍", "同事约爬山，周六我有空没", "这礼拜有些啥活动"],
)
def test_a_question_about_a_period_is_answered_without_an_offer(me, question):
    having(me, "周六上午10点提醒我洗牙")
    assert "洗牙" in "".join(lines(me, question))
