"""Which function a sentence reaches without a model."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from chinese import STATUTORY
from function_calls.catalog import FEATURES
from function_calls.registry import Registry
from function_calls.understanding.explaining import explain

REGISTRY = Registry(FEATURES)
NOW = datetime(2026, 3, 4, 10, tzinfo=ZoneInfo("Asia/Shanghai"))

PUNCHES = {
    None: "打卡|打个卡|帮我打卡|帮我打个卡吧|我要打卡|打卡！|打卡打卡|今日打卡|打一下卡"
    "|我来打卡了|打卡啦|给我打下卡，谢谢|早，打卡|能帮我打个卡吗",
    "in": "上班打卡|打卡上班|签到|我到了|我到公司了|到公司啦|上班了|上班|打上班卡"
    "|打个上班卡|签个到|到岗|我到了，打卡|早上好，我来上班了"
    "|已到公司|簽到|开工|我已经到办公室了|打卡 上班|上班签到|到了，帮我打个卡|早上打卡",
    "out": "下班打卡|下班了|下班|我下班啦|打卡下班|签退|收工|打个下班卡|下班了，打卡|我先下班了"
    "|终于下班了|下班咯|走了，下班打卡|下班回家|今天下班打卡",
}
OTHERS = {
    "clock_query": "打卡了吗|打了没|我今天打卡了吗|我打卡了没有|今天打没打卡|我有没有打卡"
    "|我是不是没打卡|昨天打卡了吗|打卡了？|我打过卡了吧"
    "|查打卡|查一下我的打卡记录|打卡记录|我的考勤|本周打卡记录|3月2日的打卡记录|我几点打的卡|我昨天几点下的班|下班卡打了吗|签到了吗"
    "|我迟到了吗|这个月迟到几次|我这个月打了几天卡|本月工时|这周工作了多久|今天上了几个小时班|帮我看看今天打卡没|我今天打卡了么"
    "|小王打卡了吗|大家的打卡情况|谁打卡了|打卡成功了吗|我还没打卡吗|最近7天打卡情况|我本月考勤统计|看下我昨天的打卡|今天的卡打了没"
    "|我今天卡打了吗|打卡查询|我上周的出勤情况|我今早几点到的|我忘了今天打没打卡|我还能补几次卡|今天打卡了没呀|看看我有没有打下班卡",
    "clock_missing": "谁还没打卡|还有谁没打卡|今天谁没打卡|哪些人没打卡|未打卡名单|没打卡的有谁"
    "|大家都打卡了吗|谁没打下班卡|昨天谁没签到|看看谁还没打卡呢",
    "clock_table": "本月考勤表|考勤统计表|上个月考勤汇总|2月考勤表|考勤月报|今天谁迟到了"
    "|迟到名单|今天谁请假了|生成考勤报表|打卡排行榜|月度考勤",
    "clock_streak": "连续打卡|我连续打卡几天了|连续打卡天数|我连续打了多少天卡|连续签到多少天了",
    "clock_makeup": "补卡|补卡 昨天上班 9:05|补昨天的下班卡 18:30|帮我补一下昨天早上9点的卡"
    "|昨天忘打卡了，补卡9点|补打卡 周一 下班 6点半|我要补卡"
    "|补签 昨天 9:00|补个今天的上班卡，8点50到的|申请补卡 3月2日 上班 09:00",
    "clock_correct": "更正小王昨天上班9:00|给小王补卡 昨天下班 18:00|把小王昨天的上班卡改成9点",
    "clock_undo": "撤销打卡|取消打卡|打错卡了|撤销刚才的打卡|删除今天的打卡记录"
    "|撤销下班打卡|把刚才的打卡撤销|打错了，撤销打卡|撤销补卡",
    "clock_excuse": "请假|我请假|明天请假|请假 明天|今天下午请假|明天请半天假"
    "|请假3天|我明天请一天病假|下周一到周三请年假|明天和后天请假|外勤"
    "|今天出外勤|外勤打卡|出差|明天去上海出差|周四到周五出差|出差三天|请假 明天上午 看牙"
    "|身体不舒服，今天请假|请个假|补请昨天的假|明天调休一天",
    "clock_excuse_cancel": "销假|取消请假|取消明天的请假|撤销出差|明天不请假了",
    "clock_setup": "设置上班时间 9:00-18:00|上班时间改为9点半|设置下班时间18:00|设置考勤时间 9点到6点"
    "|上班时间9:00，下班时间18:00|设置9点上班6点下班"
    "|迟到宽限10分钟|设置宽限 5 分钟|允许迟到10分钟|设置单休|改成大小周|工作制改为双休|每月补卡3次|补卡期限3天|开启免@打卡|打卡不用@"
    "|设置跨天时间 4:00|设置上下班时间 09:00 18:00|设置工作时间为早上9点到晚上6点",
    "clock_nudge": "每天9:10提醒没打卡的人|工作日9点半催打卡|设置催打卡 9:15|每天18:30提醒还没打下班卡的人|开启未打卡提醒",
    "clock_nudge_stop": "关闭催打卡|别再催打卡了",
    "clock_rules": "考勤规则|查看打卡设置",
    "clock_roster": "考勤名单|谁需要打卡",
}
TALK = (
    "网红打卡地|打卡机坏了|我到了吗|他下班了|下班了吗|下班了吧|下班了？|你下班了吗"
    "|几点下班|快下班了|还没下班|不想上班|明天上班吗|今天上班"
    "|我要上班|到了|快递到了|我到家了|我快到了|下班一起吃饭|下班后去打卡那家店|别打卡"
    "|不要打卡|我没打卡|明天打卡|昨天打卡|记得打卡"
    "|帮小王打卡|小王到了|打卡是什么意思|怎么补卡|补卡怎么弄|补办银行卡|信用卡补卡"
    "|打卡吗|要打卡吗|我打过卡了|我已经打卡了|9点打卡|打卡？"
    "|怎么请假|请假流程|请假了吗|他请假了|小王请假了|我不请假|帮我写个请假条|出差好累"
    "|出差报销|请假要扣钱吗|明天放假|年假|年假还有几天|好想请假"
    "|出差 住宿费300|明天出差，记得带电脑|请假，可以吗不行就算了|9点上班|单休|明天9点上班"
    "|每天9点提醒我打卡|下班提醒我买菜|提醒大家打卡"
    "|明天提醒我请假|取消打卡提醒|6点提醒我下班打卡|我迟到了|上班时间是9点吗|大小周|上班好累|我到了再说|我到了给你打电话"
)


def calls(text):
    return explain(text, NOW, REGISTRY, STATUTORY)["calls"]


@pytest.mark.parametrize("kind", PUNCHES)
def test_a_punch_is_read_with_its_kind(kind):
    wanted = [{"name": "clock_record", "args": {"kind": kind} if kind else {}}]
    assert [text for text in PUNCHES[kind].split("|") if calls(text) != wanted] == []


@pytest.mark.parametrize("name", OTHERS)
def test_a_request_reaches_its_function(name):
    assert [text for text in OTHERS[name].split("|") if {c["name"] for c in calls(text)} != {name}] == []


def test_talk_changes_no_record():
    writers = {name for name, f in REGISTRY.functions.items() if f.writes and name.startswith("clock_")}
    assert [text for text in TALK.split("|") if writers & {c["name"] for c in calls(text)}] == []


@pytest.mark.parametrize("text", ["每天9点提醒我打卡", "周五9点提醒大家打卡", "周五下午提醒我补卡"])
def test_a_reminder_to_punch_is_a_reminder(text):
    assert [call["name"] for call in calls(text)] == ["reminder_set"]
