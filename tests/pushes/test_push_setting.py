import pytest


def calls(person, text):
    router = person.bot.conversation.bot.router
    return router.decide(router.normalize(person.message(text)))


@pytest.mark.parametrize(
    ("text", "when", "query"),
    [
        ("每天早上7点半推送杭州天气", "每天早上7点半", "杭州天气"),
        ("工作日9点发新闻", "工作日9点", "新闻"),
        ("每周五18点发群聊总结", "每周五18点", "群聊总结"),
        ("每月1号发上个月的账单", "每月1号", "上个月的账单"),
        ("明早7点告诉我天气", "明早7点", "天气"),
        ("以后每天晚上9点给我发一下明天的天气吧", "以后每天晚上9点", "明天的天气"),
        ("每天8点把北京天气发到群里", "每天8点", "北京天气"),
        ("科技新闻每天8点发给我", "每天8点", "科技新闻"),
        ("推送上海天气，每天7点", "每天7点", "上海天气"),
        ("每天给我发新闻，早上8点", "每天早上8点", "新闻"),
        ("设置每天7点的天气推送", "每天7点", "天气"),
        ("每天晚上10点总结一下群聊", "每天晚上10点", "总结一下群聊"),
        ("每天8点发我的提醒", "每天8点", "我的提醒"),
        ("每天7点播报天气预报", "每天7点", "天气预报"),
    ],
)
def test_a_push_is_read_in_any_order(zhang, text, when, query):
    [call] = calls(zhang, text)
    assert (call.name, call.arguments) == ("push_schedule", {"time_spec": when, "query": query})


@pytest.mark.parametrize(
    "text",
    [
        "每天8点提醒我看天气",
        "每天9点提醒我发新闻",
        "告诉我明早7点的天气",
        "明天天气告诉我",
        "明天下午3点的天气发我",
        "告诉我每天的天气",
        "告诉我每天8点有什么提醒",
        "每月10号发工资",
        "明天9点发周报",
        "每天9点发午饭30元",
        "每天8点发新闻吗",
        "不要每天8点发新闻了",
    ],
)
def test_other_requests_are_no_pushes(zhang, text):
    assert "push_schedule" not in [call.name for call in calls(zhang, text)]


def test_it_is_listed_changed_and_cancelled_like_a_reminder(bot, zhang):
    assert zhang.says("每天7点推送杭州天气").ok
    assert zhang.says("明天9点提醒我开会").ok
    assert "推送杭州天气" in zhang.says("我的推送").text
    assert zhang.says("把天气推送改到8点").ok
    assert "早上8:00" in zhang.says("我的推送").text
    assert zhang.says("取消天气推送").ok
    assert ["开会" in push.text for push in bot.wait(days=2)] == [True]


def test_two_queries_make_two_pushes_and_one_can_be_stopped(bot, zhang):
    assert zhang.says("每天8点推送杭州天气和新闻").ok
    assert zhang.says("别再推送天气了").ok
    assert [push.content for push in bot.services.reminders.in_chat(zhang.chat)] == ["推送新闻"]


def test_what_is_missing_is_asked_when_it_is_set(bot, zhang):
    assert "城市" in zhang.says("每天7点推送天气").text
    assert bot.services.reminders.in_chat(zhang.chat) == []
    assert "推送杭州天气" in zhang.says("杭州").text
    assert "什么时候" in zhang.says("定时推送新闻").text
    assert "推送新闻" in zhang.says("每天8点").text


def test_a_push_is_stopped_by_a_word_of_its_query(bot):
    li = bot.member("li", "李四", group="team")
    assert li.says("每天18点发群聊总结").ok
    assert li.says("别再推总结了").ok
    assert bot.services.reminders.in_chat(li.chat) == []


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("每天10点推送我的提醒，共2次", 2),
        ("每天10点推送我的提醒一共1次", 1),
        ("每天10点把我的提醒发给我，连续3天", 3),
        ("每天10点推送我的提醒，到周四为止", 4),
        ("每天10点推送我的提醒，周末除外", 5),
    ],
)
def test_a_limit_after_the_query_bounds_the_schedule(bot, zhang, text, count):
    assert zhang.says(text).ok
    assert len(bot.wait(days=7)) == count
