"""Sentences that more than one feature could take for its own."""

import pytest

from tests.test_contract import FUNCTIONS, caller, direct_calls

OWNERS = {
    "删除昨天的打车记录": "ledger_delete",
    "这个月一共花了多少": "ledger_query",
    "星巴克歸到咖啡": "ledger_teach",
    "记录：给客户退款200元": "fragment_record",
    "每天9点提醒我打卡": "reminder_set",
    "明天9点提醒我还信用卡3000": "reminder_set",
    "周五提醒我写周报": "reminder_set",
    "每天8点提醒我看天气": "reminder_set",
    "我的推送": "reminder_list",
    "我的提醒": "reminder_list",
    "取消天气推送": "reminder_delete",
    "每天晚上六点把群里聊的总结一下": "push_schedule",
    "9点别忘了打卡": "reminder_set",
    "今天忘了打卡 八点五十到的": "clock_makeup",
    "几点下班": "clock_rules",
    "怎么请假": "help",
    "打卡功能开了吗": "group_settings",
    "清空群聊记录": "chatlog_clear",
    "大选结果怎么样": "news_query",
    "首尔发生了什么事": "news_query",
    "最近发生了什么": "news_query",
    "来个早报": "news_query",
    "我明天去上海出差那边天气怎么样": "weather_query",
    "都打卡了没": "clock_missing",
    "提醒一下没打卡的人": "clock_missing",
    "把这个月考勤表发一下": "clock_table",
    "早上好呀 地铁晚点了 打卡": "clock_record",
    "上班大卡": "clock_record",
    "不小心打了下班卡 撤销": "clock_undo",
    "大家今天都干了啥": "report_team",
    "这个群不需要记账": "feature_switch",
    "删掉我所有的记录和数据": "privacy_erase",
    "搜一下周报模板": "web_search",
    "我刚开会去了 群里聊了什么": "chat_summary",
    "李四又迟到了 骂他两句": "insult",
    "李四是管理员吗": "group_admins",
    "日报怎么写": "help",
}
TALK = {
    "home and leisure": "今天完成了一万步|电影上线了|搞定了孩子的入学|更新了手机系统|明天计划去爬山",
    "other people": "李四上线了|竞品的新功能上线了|孩子发烧请假了|我老公明天出差|老板明天出差|大家打卡|测试说bug修好了",
    "feelings": "今天开了个会好累|恭喜项目上线了|昨天出差 累坏了|请假 哈哈开玩笑的|今天问题 好多啊|上班堵车",
    "wishes": "我想下班了|终于要下班了|收工吧|我想请假了|请假，想都别想",
    "other senses": "帮我刷一下卡|三百大卡|这周六调休|五一调休",
    "the time of something else": "去年请了十天假|上周出差了|我昨天请假去看球了|去医院要请假|昨晚发烧了请个假|明天请假后天去体检",
}


@pytest.mark.parametrize(("text", "name"), OWNERS.items())
def test_the_right_feature_takes_it(bot, text, name):
    assert direct_calls(caller(bot, None), text) == [name]


@pytest.mark.parametrize("kind", TALK)
def test_talk_that_shares_a_features_words_writes_nothing(bot, kind):
    boss = caller(bot, None)
    calls = {text: direct_calls(boss, text) for text in TALK[kind].split("|")}
    assert [text for text, names in calls.items() if any(FUNCTIONS[name].writes for name in names)] == []


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("考勤时间设成朝九晚六", "上班 09:00，下班 18:00"),
        ("以后早上八点半上班五点半下班", "上班 08:30，下班 17:30"),
        ("每个月最多补三次卡", "每月3次"),
        ("晚上十点以后到早上七点别打扰", "22:00 到次日 07:00"),
        ("把李四也设成管理员吧", "李四"),
    ],
)
def test_a_dictated_setting_has_the_right_value(bot, text, shown):
    reply = caller(bot, None).says(text)
    assert reply.ok
    assert shown in reply.text


def test_a_weather_word_inside_another_word_is_not_weather(zhang):
    assert direct_calls(zhang, "今天的热搜") == []


def test_help_says_why_a_member_cannot_use_something(zhang):
    assert "管理员" in zhang.says("怎么设置上班时间").text.splitlines()[0]
