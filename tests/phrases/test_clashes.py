"""Sentences that more than one feature could take for its own."""

import pytest

from tests.test_contract import caller, direct_calls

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
    "别再推总结了": "reminder_delete",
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
}


@pytest.mark.parametrize(("text", "name"), OWNERS.items())
def test_the_right_feature_takes_it(bot, text, name):
    assert direct_calls(caller(bot, None), text) == [name]
