"""A reminder's time words, said on Monday 2 March 2026 at 09:00.

A row is: pieces → alarms. | parts the pieces, @ gives a time in the content, and < the reminder before.
In a result, -N is a lead, ? is a time to ask for, and ! lists what was left unread.
"""

import random
import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from chinese import Day, Instant, Repeat, parse_time
from chinese.timing import Change, read_change, read_timing, role_of

NOW = datetime(2026, 3, 2, 9, tzinfo=ZoneInfo("Asia/Shanghai"))

ONCE = """
明天 → 03-03
25分钟 → 03-02 09:25
后天|下午4点 → 03-04 16:00
下午3点|明天 → 03-03 15:00
周五晚上|九点一刻 → 03-06 21:15
明天早上|8点 → 03-03 08:00
3月6日|周五|14:25 → 03-06 14:25
3月7日|周五|14:25 → 03-07 14:25 !周五
中午前 → 03-02 12:00
周五之前 → 03-06
5号和9号上午十点 → 03-05 10:00 + 03-09 10:00
周六周日8点 → 03-07 08:00 + 03-08 08:00
下周二和周四下午5点 → 03-10 17:00 + 03-12 17:00
明天9点、下午3点 → 03-03 09:00 + 03-03 15:00
明晚7点|8点 → 03-03 19:00 + 03-03 20:00
7点和7点半 → 03-02 19:00 + 03-02 19:30
一会儿|3点 → 03-02 15:00
一会儿 → ?
明天|25点 → ?
下雨天 → ? !下雨天
上夜班那天|下午五点 → 03-02 17:00 !上夜班那天
明天|七八点 → ?
明天|早上8点|下班前 → 03-03 08:00 !下班前
周二晚上|周三一早 → 03-03 20:00 + 03-04 08:00
听朝七点|八点 → 03-03 07:00 + 03-03 08:00
整点 → ? !整点
下雨|8点 → 03-02 20:00 !下雨
周四十点|周五十点 → 03-05 10:00 + 03-06 10:00
今晚|明晚|十点 → 03-02 22:00 + 03-03 22:00
周一|周二|周四|下午3点 → 03-02 15:00 + 03-03 15:00 + 03-05 15:00
明天下班的时候 → 03-03 !下班的时候
"""
LEADS = """
3月6日|14:25|提前两小时 → 03-06 14:25 -120
明天3点|提前 → 03-03 15:00 -10
明天3点|提前|半小时 → 03-03 15:00 -30
明天十点|提前几分钟 → 03-03 10:00 -None
明天十点|提前999999天 → 03-03 10:00 -None
五月一号|提前一个月 → 05-01 -43200
周五2点|提前一天和提前一小时 → 03-06 14:00 -1440 + 03-06 14:00 -60
周五2点|提前半小时和到点各一次 → 03-06 14:00 -30 + 03-06 14:00
周五2点|提前一天同一时间 → 03-06 14:00 -1440
周五2点|头天晚上和当天早上 → 03-05 20:00 + 03-06 08:00
下周三3点|当天 → 03-11 15:00
明天3点|提前半小时|2点半 → 03-03 15:00 -30
下周二|下周四|头天晚上 → 03-09 20:00 + 03-11 20:00
十一点|还剩十分钟 → 03-02 11:00 -10
明天十点|提前个把小时 → 03-03 10:00 -None
每月9号|提前两天 → 每月9号 -2880
提前半小时 → ? -30
"""
BORROWED = """
2点半 @明天3点 → 03-03 14:30
7点半 @明晚8点 → 03-03 19:30
5点 @明天8点 → 03-03 05:00
晚上8点 @明天 → 03-02 20:00
10点 @明天 → 03-03 10:00
今晚7点 @昨天 → 03-02 19:00
前一晚9点|当天早上7点 @周三 → 03-03 21:00 + 03-04 07:00
提前三天|上午10点 @3月14号 → 03-11 10:00
提前10分钟 @明天3点 → 03-03 15:00 -10
每年 @明天 → 每年3月3号
9点 <明天8点 → 03-03 09:00
八点 <明天晚上七点 → 03-03 20:00
15号 <每月10号 → 每月15号
周四 <下周二 → 03-12
晚上9点 <每天8点 → 每天晚上9:00
第二天早上8点 <周五晚上8点 → 03-07 08:00
再过十分钟 <明天8点 → 03-03 08:10
"""
REPEATS = """
十点一刻|每天晚上 → 每天晚上10:15
每天|早上八点晚上八点 → 每天早上8:00、晚上8:00
每周|周二和周四 → 每周二、周四
每个月|一次|10号|早上九点 → 每月10号上午9:00
农历九月初九|每年 → 每年农历九月初九
一天三顿 → ?
一天三顿|天天|早8点中午12点晚上6点 → 每天早上8:00、中午12:00、傍晚6:00
一天三次|早8点|晚6点 → 每天早上8:00、傍晚6:00 !一天三次
六小时一次|中午12点吃第一次|三次 → 从3月2日中午12:00开始，每6小时，共3次
每三个月交一次|下次是10月15号 → 从10月15日开始，每3个月的15号
隔天|8点|明天是第一天 → 从3月3日开始，每2天早上8:00
每隔两天|从明天起|8点|就是3号6号9号这样 → 从3月3日开始，每3天早上8:00
9号到12号|每天中午 → 从3月9日开始，每天中午12:00，到3月12日为止
这周|每天10点|下周就不用了 → 从3月2日开始，每天上午10:00，到3月8日为止
每天8点|3月底截止 → 每天早上8:00，到3月31日为止
每月1号|从4月份起 → 从4月1日开始，每月1号
每天八点|吃七天 → 每天早上8:00，到3月9日为止
连着三天早上八点 → 每天早上8:00，到3月5日为止
每天七点|周末别叫 → 每周一到周五早上7:00
每天七点|节假日不叫 → 每个工作日早上7:00
每天这个点 → 每天上午9:00
以后|七点 → 每天早上7:00
每小时|到下午六点 → 每小时，共9次
9点到18点|每小时|午休别叫 → 每天上午9:00到傍晚6:00每小时，除了中午12:00到下午2:00
每月15号|碰上节假日就提前一天 → 每月15号，遇节假日提前
每天7点|周末关掉 → 每周一到周五早上7:00
每天7点|周末随意 → 每天早上7:00 !周末随意
每天7点|下雨就算了 → 每天早上7:00 !下雨就算了
每天7点|到月底|到下周五为止 → 每天早上7:00，到3月31日为止 !到下周五为止
每天|起床后六点|睡前十点 → 每天早上6:00、晚上10:00
周一周四|七点|到4月底 → 每周一、周四早上7:00，到4月30日为止
连续五个工作日|早上九点 → 每个工作日上午9:00，共5次
半年一回|上次是10月10号 → 从2025年10月10日开始，每6个月的10号
每个月第二个和第四个周三 → ? !每个月第二个和第四个周三
整点|早九点到晚九点 → 每天上午9:00到晚上9:00每小时整点
两小时一次|早8到晚10 → 每天早上8:00到晚上10:00每2小时
"""


def said(spec):
    match parse_time(spec, NOW):
        case Instant(at=at):
            return f"{at:%m-%d %H:%M}"
        case Day(day=day):
            return f"{day:%m-%d}"
        case Repeat() as repeat:
            return repeat.describe().replace("2026年", "")
        case value:
            assert value or not spec, spec
            return "?"


@pytest.mark.parametrize(
    ("words", "expected"),
    [row.split(" → ") for table in (ONCE, LEADS, BORROWED, REPEATS) for row in table.strip().splitlines()],
)
def test_pieces(words, expected):
    pieces, about, after = re.fullmatch("(.*?)(?: @(.*))?(?: <(.*))?", words).groups("")
    timing = read_timing(pieces.split("|"), NOW, about=about.split(), after=after)
    alarms = [said(each.spec) + f" -{each.lead_minutes}" * (each.lead_minutes != 0) for each in timing.alarms]
    assert " + ".join(alarms) + "".join(f" !{each}" for each in timing.unread) == expected


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("推迟半小时", Change(shift_minutes=30)),
        ("往前挪30分钟", Change(shift_minutes=-30)),
        ("调早二十分钟", Change(shift_minutes=-20)),
        ("再多炖十分钟", Change(shift_minutes=10)),
        ("少烤五分钟", Change(shift_minutes=-5)),
        ("晚一天", Change(shift_minutes=1440)),
        ("再睡五分钟", Change(shift_minutes=5)),
        ("提前十分钟", Change(shift_minutes=-10)),
        ("推迟|二十分钟", Change(shift_minutes=20)),
        ("每月最后一天", Change("每月最后一天")),
        ("只有明天|晚半小时", Change(shift_minutes=30, unread=("只有明天",))),
        ("往后挪挪", Change(unread=("往后挪挪",))),
        ("20分钟", Change("20分钟后")),
        ("四点", Change("四点")),
        ("提前到后天|时间不变", Change("后天")),
        ("天天|这个点", Change("每天")),
        ("四点|提前半小时叫", Change("四点", lead_minutes=30)),
        ("周末不用提醒", Change(limits=("除了周末",))),
        ("下周一开始|一共三次", Change(limits=("从下周一开始", "共3次"))),
        ("碰上节假日就提前一天", Change(limits=("遇节假日提前",))),
        ("下雨天", Change(unread=("下雨天",))),
    ],
)
def test_change(words, expected):
    assert read_change(words.split("|"), NOW) == expected


@pytest.mark.parametrize(
    ("role", "pieces"),
    [
        ("hour", "明天8点 晚上 半小时后 25分钟 每天8点"),
        ("day", "后天 下周"),
        ("cycle", "每月10号 六小时一次 一天三顿"),
        ("lead", "提前半小时 前一晚9点"),
        ("limit", "周末别叫 到月底为止 第一次今晚十点 一共三次"),
        ("other", "下雨天"),
    ],
)
def test_role(role, pieces):
    assert {role_of(piece, NOW) for piece in pieces.split()} == {role}


def test_a_bare_hour_takes_no_day_from_an_errand_that_follows_it():
    timing = read_timing(["3点"], NOW, about=["周六"], context="3点提醒我订周六的票")
    assert said(timing.alarms[0].spec) == "03-02 15:00"


def test_any_pieces_give_specs_that_the_grammar_reads():
    chance = random.Random(5)
    words = re.findall(r"[^|\s@<]+", re.sub(" → .*", "", ONCE + LEADS + BORROWED + REPEATS))
    for _ in range(200):
        pieces = ["".join(chance.choices(words, k=chance.randint(1, 2))) for _ in range(chance.randint(0, 4))]
        timing = read_timing(
            pieces,
            NOW,
            about=chance.choices(words, k=chance.randint(0, 1)),
            after=chance.choice(["", "明天8点", "每天8点"]),
        )
        specs = [*(alarm.spec for alarm in timing.alarms), read_change(pieces, NOW).spec]
        assert timing.alarms, pieces
        assert all(parse_time(spec, NOW) for spec in specs if spec), pieces
