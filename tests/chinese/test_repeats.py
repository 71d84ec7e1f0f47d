from datetime import UTC, date, datetime, time
from zoneinfo import ZoneInfo

import pytest
from pydantic import ValidationError

from chinese import Instant, Repeat, Workdays, parse_time
from tests.chinese.reading import NOW, at, read, show, table

WORDINGS = """
每天 | 每日 | 天天 | 每一天 | 以后每天 = 每天
每天8点 | 每天早上八点 | 每日 08:00 | 每天早上 = 每天早上8:00
每早8点 | 天天早8点 | 每天的8点 | 每个早上 | 每天8点到9点 = 每天早上8:00
每晚 | 每晚8点 | 每天晚上 | 每天20点 | 每天8点睡觉 = 每天晚上8:00
每天早晚8点 | 每天8点和20点 | 每天早上8点、晚上8点 = 每天早上8:00、晚上8:00
每天两次，8点和20点 | 每天早晚各一次 | 每天早8点晚8点 = 每天早上8:00、晚上8:00
每天8点、12点、6点 | 每天8点 12点 18点 = 每天早上8:00、中午12:00、傍晚6:00
每天早上8点中午12点下午6点 | 每天8、12、18点 = 每天早上8:00、中午12:00、傍晚6:00
每天晚上8点和10点 = 每天晚上8:00、晚上10:00
每周一 9点 | 每个星期一上午九点 | 每逢周一9点 = 每周一上午9:00
每周的周一9点 | 每禮拜一9點 | 每周一九点 | 每周周一9点 = 每周一上午9:00
每周一三点 | 每周一3点 = 每周一下午3:00
每周一三五 | 每周一、三、五 | 每周一，周三和周五 = 每周一、周三、周五
周一三五 | 每周135 | 每周一每周三每周五 | 每周1、3、5 = 每周一、周三、周五
每周二四八点 | 每周二和周四早上8点 = 每周二、周四早上8:00
周一到周五9点 | 每周一至五9点 = 每周一到周五上午9:00
周一到周五每天9点 | 每周一到周五的上午9点 | 每天周一到周五9点 = 每周一到周五上午9:00
每周末 | 每个周末 | 每周六日 | 每周六和周日 | 每逢周末 = 每周六、周日
每周五晚上12点 = 每周五晚上12:00
工作日夜里1点 = 每个工作日后半夜1:00
每周 | 每周一次 | 每个星期 = 每周三
工作日9点 | 每个工作日上午9点 | 工作日每天9点 | 每工作日9:00 | 工作日的早上9点 = 每个工作日上午9:00
每个休息日 | 非工作日 = 每个休息日
每周最后一个工作日 = 每周最后一个工作日
每月最后一个工作日下午5点 | 每个月的最后一个工作日17点 = 每月最后一个工作日下午5:00
每月第一个周一 | 每个月的第1个星期一 = 每月第1个周一
每月1号 | 每个月一号 | 每月初 | 每月第一天 | 每月的1日 = 每月1号
每月1号和15号 | 每月1、15号 = 每月1号、15号
每月底 | 每月最后一天 | 每个月月底 | 每月末 = 每月最后一天
每月5号8点 = 每月5号早上8:00
每月初一十五 | 农历每月初一和十五 | 每逢初一、十五 = 每月农历初一、十五
每季度最后一天 | 每季度末 = 每年3月、6月、9月、12月最后一天
每年3月8日 | 每年的三月八号 | 每年3月8 | 每年3.8 = 每年3月8号
每年农历八月十五 | 农历每年八月十五 | 每年阴历8月15 = 每年农历八月十五
每年中秋 | 每逢中秋节 = 每年中秋节
每年5月第二个周日 = 每年5月第2个周日
每两天 | 每隔一天 | 每2天一次 | 隔一天 = 每2天
每两周周五 | 隔周周五 | 隔周五 | 每2个星期的星期五 = 每2周的周五
每三个月 | 每季度 | 每隔3个月 = 每3个月的4号
每半年 = 每6个月的4号
每小时 | 每个小时 | 每隔一小时 | 每60分钟 | 每1小时一次 | 每天每小时 = 每小时
每隔2小时 | 每两个钟头 | 每过两小时 = 每2小时
每半小时 | 每隔30分钟 | 每半个小时 = 每30分钟
每个整点 | 每小时整点 = 每小时整点
每小时的15分 = 每小时的15分
9点到18点每小时 | 每天9点到6点每隔1小时 = 每天上午9:00到傍晚6:00每小时
每小时，9点到18点 | 从早上9点到下午6点之间每小时 | 9-18点每小时 = 每天上午9:00到傍晚6:00每小时
工作日9点到18点每2小时 = 每个工作日上午9:00到傍晚6:00每2小时
每天除了周末8点 | 除了周末每天8点 | 每天8点，周六周日除外 = 每周一到周五早上8:00
每天8点，节假日除外 = 每个工作日早上8:00
每周一8点，除了节假日 = 每周一早上8:00，节假日除外
每周一8点和周三晚上7点 = 每周一早上8:00 & 每周三晚上7:00
两小时一次 = 每2小时
每年的今天 = 每年3月4号
3月5号到8号下午3点 = 从2026年3月5日开始，每天下午3:00，到2026年3月8日为止
每天8点,共7次 | 每天8点一共七次 | 每天8点，重复7次 = 每天早上8:00，共7次
每天8点,到3月10日为止 | 每天8点直到下周二 = 每天早上8:00，到2026年3月10日为止
3月10日前每天8点 | 每天8点，连续6天 | 连续6天每天8点 = 每天早上8:00，到2026年3月10日为止
从明天开始每天8点 | 明天起每天8点 | 每天8点,从明天开始 = 从2026年3月5日开始，每天早上8:00
下周每天8点 = 从2026年3月9日开始，每天早上8:00，到2026年3月15日为止
3月9日到15日每天8点 | 从下周一起每天8点，到15号为止 = 从2026年3月9日开始，每天早上8:00，到2026年3月15日为止
从3点开始每20分钟 = 从2026年3月4日下午3:00开始，每20分钟
每30秒 | 每秒 | 每隔10秒钟 | 每0分钟 = too_often
每天三次 | 一天3次 | 每周两次 = vague
每月32号 | 每年2月30号 | 每天25点 | 每年13月1号 = impossible
"""

FIRINGS = """
每天8点 = 03-05 08:00, 03-06 08:00, 03-07 08:00
每天早晚8点 = 03-04 20:00, 03-05 08:00, 03-05 20:00
每周一三五 = 03-06 09:00, 03-09 09:00, 03-11 09:00
每两天8点 = 03-05 08:00, 03-07 08:00, 03-09 08:00
从明天8点开始每天 = 03-05 08:00, 03-06 08:00
每周五20点和晚上12点 = 03-06 20:00, 03-07 00:00, 03-13 20:00
每三个月 = 06-04 09:00, 09-04 09:00
每30天 = 04-03 09:00, 05-03 09:00, 06-02 09:00
每两周周一 = 03-09 09:00, 03-23 09:00, 04-06 09:00
每月31号 | 每月最后一天 = 03-31 09:00, 04-30 09:00, 05-31 09:00
每月最后一个工作日 = 03-31 09:00, 04-30 09:00, 05-29 09:00
每年2月29号 = 2027-02-28 09:00, 2028-02-29 09:00, 2029-02-28 09:00
每年除夕 | 每年腊月三十 = 2027-02-05 09:00, 2028-01-25 09:00, 2029-02-12 09:00
每年农历五月初五 = 06-19 09:00, 2027-06-09 09:00, 2028-05-28 09:00
每月初一十五 = 03-19 09:00, 04-02 09:00, 04-17 09:00
从9月30日开始每个工作日 = 09-30 09:00, 10-08 09:00, 10-09 09:00, 10-10 09:00, 10-12 09:00
每4小时 = 03-04 18:00, 03-04 22:00, 03-05 10:00
全天每6小时 = 03-04 18:00, 03-05 00:00, 03-05 06:00
9点到18点每3小时 = 03-04 15:00, 03-04 18:00, 03-05 09:00
每周三22点到2点每2小时 = 03-04 22:00, 03-05 00:00, 03-05 02:00, 03-11 22:00
从今晚11点半开始每8小时 = 03-04 23:30, 03-05 07:30, 03-05 15:30, 03-06 07:30
每小时的15分 = 03-04 14:15, 03-04 15:15
每天8点，到6号为止 = 03-05 08:00, 03-06 08:00, never
"""


def firings(repeat, moment, count, **options):
    found = []
    while moment and len(found) < count:
        moment = repeat.next_after(moment, **options)
        found.append(show(Instant(moment)) if moment else "never")
    return found


@pytest.mark.parametrize(("text", "expected"), table(WORDINGS))
def test_repeats_are_read_and_described(text, expected):
    assert read(text) == expected
    if isinstance(repeat := parse_time(text, NOW), Repeat):
        assert parse_time(expected, NOW).describe() == expected
        assert firings(parse_time(expected, NOW), NOW, 3) == firings(repeat, NOW, 3)


@pytest.mark.parametrize(("text", "expected"), table(FIRINGS))
def test_firings(text, expected):
    expected = expected.split(", ")
    assert firings(parse_time(text, NOW), NOW, len(expected)) == expected


def test_steps_keep_their_phase_centuries_later():
    later = at("2426-03-04 14:00")
    assert (parse_time("每3天8点", NOW).next_after(later).date() - date(2026, 3, 5)).days % 3 == 0
    assert (parse_time("每7分钟", NOW).next_after(later) - NOW).total_seconds() % 420 == 0


def test_quiet_hours_can_be_changed_or_dropped():
    repeat, late = parse_time("每2小时", NOW), at("2026-03-04 22:00")
    assert repeat.rests_when_quiet
    assert firings(repeat, late, 1, quiet=None) == ["03-05 00:00"]
    assert firings(repeat, NOW, 1, quiet=(time(15), time(19))) == ["03-04 20:00"]


def test_the_operator_overrides_workdays():
    workdays = Workdays({date(2026, 3, 5): False, date(2026, 3, 7): True})
    assert firings(parse_time("工作日", NOW), NOW, 2, workdays=workdays) == ["03-06 09:00", "03-07 09:00"]


def test_summer_time_neither_drops_nor_doubles_a_firing():
    zone = ZoneInfo("America/New_York")
    spring, autumn = datetime(2026, 3, 7, 12, tzinfo=zone), datetime(2026, 10, 31, 12, tzinfo=zone)
    assert firings(parse_time("每天02:30", spring), spring, 2) == ["03-08 03:00", "03-09 02:30"]
    doubled = parse_time("每天01:30", autumn)
    second_pass = datetime(2026, 11, 1, 6, 10, tzinfo=UTC).astimezone(zone)
    assert firings(doubled, autumn, 2) == ["11-01 01:30", "11-02 01:30"]
    assert firings(doubled, second_pass, 1) == ["11-02 01:30"]


def test_a_stored_repeat_still_loads():
    stored = """{"unit": "week", "every": 2, "weekdays": [4], "times": ["17:00:00"], "time_said": true,
                 "anchor": "2026-03-06T00:00:00"}"""
    repeat = Repeat.model_validate_json(stored)
    assert repeat == parse_time("每两周周五5点", NOW)
    assert repeat.steps_days


@pytest.mark.parametrize(
    "fields", [{"every": 2}, {"step_seconds": 59}, {"festival": "无"}, {"weekdays": [7]}]
)
def test_a_schedule_that_cannot_work_is_refused(fields):
    with pytest.raises(ValidationError):
        Repeat(**fields)
