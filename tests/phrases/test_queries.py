"""Loose wordings of queries, and the values that they carry."""

import pytest

from function_calls.understanding.judge import Decision


def verdict(person, text):
    router = person.bot.conversation.bot.router
    return router.registry.judge.decide(router.normalize(person.message(text)))


def calls(person, text):
    found = verdict(person, text)
    return [(call.name, call.arguments) for call in found.calls] if found.decision is Decision.ACT else []


@pytest.mark.parametrize(
    ("text", "name", "arguments"),
    [
        ("后天宁波紫外线强吗", "weather_query", {"city": "宁波", "date": "后天", "about": "紫外线"}),
        ("明天上班需要穿外套吗", "weather_query", {"date": "明天", "about": "穿穿"}),
        ("帮我看看沭阳明天的天气", "weather_query", {"city": "沭阳", "date": "明天"}),
        ("顺便查下天气", "weather_query", {}),
        ("给我来三条财经新闻", "news_query", {"count": 3, "keyword": "财经"}),
        ("有没有关于光伏的报道", "news_query", {"keyword": "光伏"}),
        ("我上午没看群，下午大家聊了啥", "chat_summary", {"period": "下午"}),
        ("昨天群里有人提到过押金吗", "chat_summary", {"period": "昨天", "keyword": "押金"}),
        ("你帮我在网上查查怎么腌咸菜", "web_search", {"query": "怎么腌咸菜"}),
        ("每天早上7点给我报一下南京天气", "push_schedule", {"time_spec": "每天早上7点", "query": "南京天气"}),
        ("每天8点告诉我今天的新闻", "push_schedule", {"time_spec": "每天8点", "query": "今天的新闻"}),
        ("每天7点告诉我有什么新闻", "push_schedule", {"time_spec": "每天7点", "query": "有什么新闻"}),
    ],
)
def test_a_loose_wording_gives_its_values(zhang, text, name, arguments):
    assert calls(zhang, text) == [(name, arguments)]


def test_two_cities_get_a_forecast_each(zhang):
    assert [arguments["city"] for _, arguments in calls(zhang, "南京和苏州明天天气怎么样")] == [
        "南京",
        "苏州",
    ]


def test_a_push_does_not_drop_a_second_time_in_silence(zhang):
    found = verdict(zhang, "每天8点给我发杭州天气，周末就算了")
    assert found.decision is not Decision.ACT or "周末" in found.calls[0].arguments["time_spec"]


@pytest.mark.parametrize(
    "text",
    [
        "明天9点提醒我查天气",
        "明天9点告诉我去接孩子",
        "搜一下机票这事明天9点提醒我",
        "修改时区的事明天9点提醒我",
        "换模型的事明天9点提醒我",
    ],
)
def test_a_reminder_is_left_to_reminders(zhang, text):
    assert [call.name for call in verdict(zhang, text).calls] == ["reminder_set"]


@pytest.mark.parametrize("text", ["帮我搜搜我的账单", "搜一下我的笔记", "网上同款才一百九"])
def test_ones_own_data_and_remarks_stay_off_the_web(zhang, text):
    assert "web_search" not in [call.name for call in verdict(zhang, text).calls]
