from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from chinese import find_durations, find_times, parse_time
from tests.chinese.reading import NOW, at, read, show, table

CLOCKS = """
3点 | 三点钟 | 15点 | 15:00 | 3pm | 3 P.M. = 03-04 15:00
下午三點 | 下午 3 点 | 十五时 | 下午3点整 | 3:00 | 大概3点左右 | 下午 = 03-04 15:00
3点半 | 三点三十 | 3点30分 | 15：30 | 下午3.30 = 03-04 15:30
三点两刻 | 3:30pm | 午后三时三十分 | pm3:30 | 三点半钟 = 03-04 15:30
三点一刻 | 3点15 | 三点过一刻 | 三点十五分 = 03-04 15:15
三点零五 | 3点05 | 三点五分 | 三点过五分 | 三点零五分 = 03-04 15:05
差五分三点 | 三点差五分 | 下午差5分3点 | 两点五十五 = 03-04 14:55
差一刻四点 | 4点差1刻 | 三点三刻 = 03-04 15:45
3点20分15秒 | 15:20:15 = 03-04 15:20:15
8点 | 今天8点 | 今晚 | 今晚八点 | 晚8点 = 03-04 20:00
今天晚上 | 今晚上8点 | 今天晚8点 | 20时 | 8点一起吃饭 | 8点三里屯见 = 03-04 20:00
8点10个人 | 8点1号会议室 | 今夜8点 | 今天的晚上8点 | 今晚，8点 = 03-04 20:00
今晚12点 | 晚上十二点 | 半夜12点 | 24点 | 零点 = 03-05 00:00
午夜 | 今天24:00 | 12点睡觉 | 凌晨12点 | 12am | 今晚0点 = 03-05 00:00
晚上1点 | 今晚1点 | 凌晨一点 | 今晚凌晨1点 = 03-05 01:00
今天夜里一点 | 明天凌晨1点 | 01:00 | 今天晚上凌晨1点 = 03-05 01:00
中午1点 | 1点 | 一点 | 一点钟 | 一点提醒我 | 明天1点 | 明天中午一点 | 明天下午一点 = 03-05 13:00
明早 | 明天早上 | 明天一早 | 明早8点 | 明天8点 = 03-05 08:00
明日8时 | 08:00 | 8am | 明儿早上八点 | 明天早8点 | 8点起床 = 03-05 08:00
明天3点 | 明天下午 | 周四3点 | 5号下午3点 = 03-05 15:00
明天（3月5日 周四）下午3:00 | 明天，下午3点 | 明下午3点 | 一天后的下午3点 = 03-05 15:00
2026-03-05 15:00 | 2026-03-05T15:00:00 = 03-05 15:00
2026-03-05T07:00:00Z | 2026-03-05T16:00+09:00 | 2026年3月5日3点 = 03-05 15:00
2026-03-05T02:00:00-05:00 | 2026/3/5 15:00 | 3月5日15:00 | 3.5下午3点 | 3-5 15:00 = 03-05 15:00
2026-03-05 03:00 | 明天03:00 | 明天3点起床 = 03-05 03:00
明天6点 | 明天6点晨练 = 03-05 06:00
明天6点下班 | 明天傍晚 | 明晚6点 | 聚餐定在明天6点 = 03-05 18:00
明天12点 | 明天中午 | 明天12点聚餐 | 12pm | 明天12点下班 = 03-05 12:00
明天这个时候 | 24小时后 | 明天2点 = 03-05 14:00
周一下午 | 周一下午三点 = 03-09 15:00
晚上 十 点 二 十 = 03-04 22:20
周三9点 = 03-11 09:00
周三4点 | 4点 = 03-04 16:00
周末9点 | 周六上午 = 03-07 09:00
下周一10点 | 下周一十点 | 下周一 10:00 | 周一上午十点 = 03-09 10:00
今天上午9点 | 今早9点 | 今天09:00 = 03-04 09:00
昨晚 | 昨天晚上8点 = 03-03 20:00
明天3点前半小时 | 明天3点的前30分钟 = 03-05 14:30
25点 | 明天25点 | 3点70分 | 25:00 | 12:60 | 2月30号3点 | 2026-13-01 10:00 = impossible
"""

OFFSETS = """
10分钟后 | 十分钟以后 | 过十分钟 | 10分后 = 03-04 14:10
10min后 | 再过10分钟 | 600秒后 | 10 分钟之后 | 等10分钟 = 03-04 14:10
半小时后 | 半个钟头后 | 两刻钟后 | 0.5小时后 | 过半个小时 | 半小时左右后 = 03-04 14:30
1小时20分钟后 | 一小时二十分后 | 一个小时零二十分钟后 | 80分钟后 | 1h20m后 = 03-04 15:20
一个半小时后 | 一个半钟后 | 1.5小时后 | 一小时半后 | 九十分钟后 | 一点五小时后 | 1.5个小时以后 = 03-04 15:30
明儿个8点 | 明朝8点 | 听朝八点 | 明儿早起8点 | 明天8.00 | 明早8.00 = 03-05 08:00
今儿黑夜8点 | 今黑8点 | 今朝夜里头8点 | 今儿下晚八点 = 03-04 20:00
明天早八 | 早八 | 明天赶早8点 = 03-05 08:00
今晚8半 | 今儿黑了八点半 = 03-04 20:30
下个整点 | 等下三点 | 一会儿3点 | 过一个点儿 = 03-04 15:00
下一个半点 | 半拉小时后 = 03-04 14:30
明天早上头疼就请假 = 03-05 08:00
明天下晚自习 | 明天擦黑板 | 我明天早起 = 03-05
后儿晌午 = 03-06 12:00
大后儿傍黑 | 大后天挨晚 = 03-07 18:00
三点一个字 = 03-04 15:05
十点半导体 | 十点半价 | 晚上十点半决赛 = 03-04 22:00
明早六七点 | 后天早上六七点 | 今晚大概七八点钟 = vague
过俩小时 | 过两个钟 | 一百二十分钟后 | 俩小时后 | 两个钟头后 | 2h后 = 03-04 16:00
一分半后 | 1分30秒后 | 90秒后 | 一分半钟后 | 1分钟30秒后 = 03-04 14:01:30
1天2小时后 | 一天零两个小时后 = 03-05 16:00
半天后 = 03-05 02:00
20分钟前 = 03-04 13:40
"""

SEVERAL = """
3点到5点 | 下午3点到5点 | 3到5点 = 03-04 15:00 to 03-04 17:00
下午3-5点 | 15:00-17:00 | 从三点到五点 | 今天下午3到5点 = 03-04 15:00 to 03-04 17:00
9点到18点 | 明天9点至下午6点 | 明天上午9点到6点 | 2026-03-05 09:00-18:00 = 03-05 09:00 to 03-05 18:00
今晚10点到2点 | 22:00~02:00 | 今晚10点到明天凌晨2点 | 晚上10点到次日凌晨2点 = 03-04 22:00 to 03-05 02:00
明天晚上从7点到9点 = 03-05 19:00 to 03-05 21:00
最近两小时内 = 03-04 12:00 to 03-04 14:00
明天9点和下午3点 | 明天上午9点、3点 = 03-05 09:00 & 03-05 15:00
明天提醒我订周六的票 = 03-05 & 03-07
明天8点开会，明天10点睡觉 = 03-05 08:00 & 03-05 22:00
这周五点半叫我 = 03-02 to 03-08 & 03-04 17:30
明天早一点 | 明天晚饭 | 明天3号楼 | 明天快一点 = 03-05
"""

NOT_TIMES = """
快一点 | 有点累 | 三里屯 | 3号楼 | 十分感谢 | 一点都不 | 声音大一点 | 一点点 | 便宜一点吧 | 我一点也不困 =
三点建议 | 第三点 | 这两点很重要 | 三点五公里 | 涨了50点 | 地铁2号线 | 5号电池 | 中山路18号 | 取消3号提醒 =
线上周会 | 以下月份 | 明早一点起 =
五月天 | 光明日报 | 一号插座 | 夜间模式 | 我的工作日程 | 生日的前两天 =
早上好 | 下午茶 | 晚安 | 早饭 | 千万别 | 万一 =
一时半刻 | 周杰伦 | 周围 | 月亮 | 三年级 | 学了10年 | 十一个人 =
13800138000 | 约等于3.14 | 比分3:2 | 1/2杯 | 38.5元 =
v1.2.3 | 192.168.1.1 | 2000元 | 订单号202603051234 | 5-3等于几 =
超过十分钟 | 去过三天 | 提前三天 | 下小雪了 | 今日头条 =
新年快乐 | 最近的地铁站 | 三日游 | 孩子上初一 | 然后天就黑了 =
"""


@pytest.mark.parametrize(("text", "expected"), table(CLOCKS + OFFSETS + SEVERAL + NOT_TIMES))
def test_times_of_day(text, expected):
    assert read(text) == expected


def test_a_bare_hour_passes_over_the_small_hours():
    late = at("2026-03-04 21:00")
    assert [read(text, late) for text in ("8点", "3点", "10点")] == [
        "03-05 08:00",
        "03-05 15:00",
        "03-04 22:00",
    ]


def test_a_part_of_the_day_that_has_begun_is_not_moved_to_tomorrow():
    assert read("晚上", at("2026-03-04 21:00")) == "03-04 20:00"


def test_a_telling_word_may_come_from_the_context():
    assert show(parse_time("明天6点", NOW, context="吃晚飯")) == "03-05 18:00"


@pytest.mark.parametrize(
    ("text", "said"),
    [("明天下午", (True, False, False)), ("3点", (False, True, False)), ("5分钟后", (True, True, True))],
)
def test_an_instant_knows_what_was_said(text, said):
    instant = parse_time(text, NOW)
    assert (instant.day_said, instant.hour_said, instant.is_offset) == said


def test_spans_point_into_the_text_as_it_was_typed():
    text = "請在 明天　下午 ３ 點 提醒我"
    (found,) = find_times(text, NOW)
    assert found.text == text[slice(*found.span)] == "明天　下午 ３ 點"


@pytest.mark.parametrize("text", ["", "开会", "明天开会", "明天 后天"])
def test_parse_time_takes_one_time_and_nothing_else(text):
    assert parse_time(text, NOW) is None


def test_an_offset_is_time_that_passes_even_when_the_clocks_change():
    now = datetime(2026, 3, 8, 1, 30, tzinfo=ZoneInfo("America/New_York"))
    assert show(parse_time("1小时后", now)) == "03-08 03:30"


@pytest.mark.parametrize(
    ("text", "now", "context", "kind", "readings"),
    [
        ("明天", "01:00", "", "small_hours", ["03-05", "03-04"]),
        ("明早8点", "03:59", "", "small_hours", ["03-05 08:00", "03-04 08:00"]),
        ("今晚2点", "01:00", "", "small_hours", ["03-05 02:00", "03-04 02:00"]),
        ("八月十五", "14:00", "妈妈生日", "solar_or_lunar", ["08-15", "09-25"]),
        ("十一月二十", "14:00", "生日", "solar_or_lunar", ["11-20", "12-28"]),
        ("每年八月十五", "14:00", "生日", "solar_or_lunar", ["每年8月15号", "每年农历八月十五"]),
        ("每隔两天8点", "14:00", "", "interval", ["每2天早上8:00", "每3天早上8:00"]),
    ],
)
def test_a_doubt_offers_two_readings_without_doubt(text, now, context, kind, readings):
    now = at(f"2026-03-04 {now}")
    value = parse_time(text, now, context=context)
    settled = [parse_time(reading, now, context=context) for reading in value.doubt.readings]
    assert (value.doubt.kind, show(value)) == (kind, readings[0])
    assert [(show(each), each.doubt) for each in settled] == [(reading, None) for reading in readings]


@pytest.mark.parametrize(
    ("text", "now"),
    [
        ("明天", "04:00"),
        ("明天凌晨1点", "02:00"),
        ("明年3月1日", "01:00"),
        ("八月十五日", "14:00"),
        ("八月初八", "14:00"),
    ],
)
def test_plain_words_raise_no_doubt(text, now):
    assert parse_time(text, at(f"2026-03-04 {now}"), context="生日").doubt is None


@pytest.mark.parametrize(
    ("text", "words", "minutes"),
    [
        ("提前半小时提醒", "半小时", 30),
        ("倒计时5分钟", "5分钟", 5),
        ("倒计时 5 分", "5 分", 5),
        ("定时1小时20分钟吧", "1小时20分钟", 80),
        ("3点10分开会，提前三天", "三天", 3 * 24 * 60),
        ("十分感谢，等一刻钟", "一刻钟", 15),
    ],
)
def test_durations(text, words, minutes):
    (found,) = find_durations(text)
    assert (text[slice(*found.span)], found.length) == (words, timedelta(minutes=minutes))


def test_only_a_short_timer_keeps_its_seconds():
    now = at("2026-03-04 09:12:20")
    assert read("过俩小时", now) == "03-04 11:12"
    assert read("3分钟后", now) == "03-04 09:15:20"


def test_a_long_text_is_read_at_its_start_and_its_end():
    found = read("三点，" * 1300 + "下周一8点提醒我").split(" & ")
    assert len(found) <= 90
    assert (found[0], found[-1]) == ("03-04 15:00", "03-09 08:00")
