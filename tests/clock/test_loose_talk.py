"""Loose talk in a group that keeps hours and reports. The bot's day starts on Monday 2 March."""

from datetime import UTC, datetime

import pytest

from chinese import STATUTORY
from function_calls.catalog import FEATURES
from function_calls.features.clock.readings.ruling import rule
from function_calls.registry import Registry
from function_calls.understanding.readings import Heard
from function_calls.understanding.utterance import normalize_input
from platforms.messages import Message

NOW = datetime(2026, 3, 2, 1, tzinfo=UTC)


@pytest.fixture
def shop(bot, boss, zhang, li):
    assert boss.says("设置上班时间 9:00-18:00").ok
    assert li.says("打卡").ok
    bot.wait_until("2026-03-04 10:00")
    assert zhang.says("记录：盘点了库房").ok


@pytest.mark.parametrize(
    ("text", "function", "shown"),
    [
        ("张三到岗了，打卡", "clock_record", "上班打卡"),
        ("跟李四交完班了，打卡走了", "clock_record", "下班打卡"),
        ("送走孩子，刚到店，打个卡", "clock_record", "上班打卡"),
        ("我先下班了", "clock_record", "下班打卡"),
        ("昨天忘打卡了，今天才想起来，六点十分走的", "clock_makeup", "18:10"),
        ("周一来晚了，九点二十到的，卡没打，补上", "clock_makeup", "上班 09:20"),
        ("昨晚发烧了，今天请一天病假", "clock_excuse", "病假"),
        ("明天要送我妈，请上午半天假", "clock_excuse", "3月5日"),
        ("3.20请一天年假", "clock_excuse", "3月20日"),
        ("3.17病假一天 拔牙", "clock_excuse", "3月17日"),
        ("请假 3.17 拔牙", "clock_excuse", "3月17日"),
        ("工作记录 卸货 矿泉水40箱", "fragment_record", "40箱"),
        ("封口机让我修好了，这个写日报里", "fragment_record", "封口机让我修好了"),
        ("补卡 3.3 下班 18:05", "clock_makeup", "3月3日"),
        ("2号那天爆单，我过来加了5个小时班，登记上呗", "clock_overtime", "3月2日"),
        ("记一笔，上午打包发了一百二十单", "fragment_record", "一百二十单"),
        ("早晨，返工啦，帮我打下卡", "clock_record", "上班打卡"),
        ("周一盘点加班俩小时", "clock_overtime", "3月2日"),
        ("周六加班4小时", "clock_overtime", "3月7日"),
        ("昨晚盘点弄完了，加班3小时，记一下", "clock_overtime", "3小时"),
        ("日报加上：灯罩清洗", "fragment_record", "灯罩清洗"),
        ("做了五十杯奶茶，记到日报", "fragment_record", "五十杯"),
    ],
)
def test_an_aside_does_not_hide_the_request(shop, zhang, text, function, shown):
    heard = zhang.says(text)
    assert heard.calls == [(function, True)], heard.text
    assert shown in heard.text


@pytest.mark.parametrize(
    "text",
    [
        "李四到了，给他打个卡",
        "今天累死了，好想下班",
        "包了六百个饺子",
        "土豆12箱 白菜3筐",
        "到现在我干了几件了？",
    ],
)
def test_it_is_neither_a_punch_nor_a_bill(shop, zhang, text):
    assert not {"clock_record", "ledger_add"} & {name for name, _ in zhang.says(text).calls}


@pytest.mark.parametrize("text", ["发了财就请半年假", "我请一个月假"])
def test_months_of_leave_are_not_booked_as_today(shop, zhang, text):
    assert ("clock_excuse", True) not in zhang.says(text).calls


def test_what_is_to_come_is_not_logged_as_done(shop, zhang):
    assert ("fragment_record", True) not in zhang.says("周五有人来修空调，记一下").calls


@pytest.mark.parametrize("text", ["李四13号的假批了", "13号那个请假我同意", "13号李四那个假批了"])
def test_a_day_beside_a_matter_is_no_number(shop, boss, li, text):
    boss.says("开启请假审批")
    li.says("3月13日请假")
    assert boss.says(text).calls == [("clock_approve", True)]


def test_a_reason_is_no_part_of_a_plan(shop, boss):
    boss.says("设置班次 早班 8:00-16:00")
    heard = boss.says("要多蒸二十笼包子，人手不够，明天给李四排早班")
    assert heard.calls == [("clock_plan_set", True)]
    assert "3月5日" in heard.text


@pytest.mark.parametrize(
    ("text", "function", "shown"),
    [
        ("给@李四 3.17排早班", "clock_plan_set", "3月17日"),
        ("后天早班没人，让李四上", "clock_plan_set", "3月6日"),
        ("最近早上客人少，早班调成9点到17点", "clock_shift_set", "09:00"),
        ("看一下下礼拜一都是谁上班", "clock_plan", "3月9日"),
        ("明天都谁当班儿", "clock_plan", "3月5日"),
        ("要发工资了，看下李四这个月出勤咋样", "clock_query", "李四 "),
    ],
)
def test_an_admin_may_give_reasons(shop, boss, text, function, shown):
    boss.says("设置班次 早班 8:00-16:00")
    heard = boss.says(text)
    assert heard.calls == [(function, True)], heard.text
    assert shown in heard.text


def test_leave_can_be_exported(shop, boss):
    assert boss.says("导出请假记录").calls == [("clock_export", True)]


def rules_in(person, text):
    """What the words come to once the reader has heard a rule in them."""
    message = Message(id="", chat=person.chat, sender_id=person.id, at=NOW, text=text, to_bot=True)
    u = normalize_input(message, NOW, Registry(FEATURES), STATUTORY)
    return rule(u, Heard(u, "clock.set"))


@pytest.mark.parametrize(
    ("text", "arguments"),
    [
        ("天冷了，以后九点一刻上班六点下班吧", {"start": "09:15", "end": "18:00"}),
        ("上班时间统一八点半", {"start": "08:30"}),
        ("下午才有客人，上班改一点到九点", {"start": "13:00", "end": "21:00"}),
        ("午休拉长到十二点到两点", {"break_start": "12:00", "break_end": "14:00"}),
        ("宽限从二十分钟压到五分钟", {"grace_minutes": 5}),
        ("下个月起，补卡只给两回", {"makeup_quota": 2, "since": "下个月"}),
        ("请假说一声就行，不用我批了", {"on": False}),
        ("往后请假都得我点头", {"on": True}),
    ],
)
def test_a_loose_rule_is_read(boss, text, arguments):
    reading = rules_in(boss, text)
    assert [call.arguments for call in reading.calls] == [arguments]
    assert not reading.is_guess


@pytest.mark.parametrize(
    "text", ["周六下班改五点", "迟到十分钟扣20", "五点上班十一点下班", "请假审批留着，补卡审批关了"]
)
def test_a_rule_that_may_mean_something_else_is_only_offered(boss, text):
    assert rules_in(boss, text).is_guess


def test_an_offer_of_rules_says_their_values(boss):
    assert "下班 17:00" in rules_in(boss, "周六下班改五点").gist()
