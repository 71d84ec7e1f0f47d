import re
import subprocess
import sys
from datetime import UTC, date, time
from pathlib import Path

import pytest

from chinese import NUMBER, STATUTORY, Workdays, fold, parse_number, say_clock, say_date, say_day, say_moment
from tests.chinese.reading import NOW, at, table

NUMBERS = """
零 | 0 = 0
两 | 二 | 02 | 零二 = 2
十五 | 一十五 | 1十5 = 15
廿五 | 二十五 = 25
一百零五 = 105
一百五 | 一百五十 | 1百5 = 150
二〇二六 | 两千零二十六 = 2026
3千5 | 三千五 | 3千500 = 3500
1万2 | 一万两千 = 12000
三十五万零八 = 350008
一亿二千万 = 120000000
"""


@pytest.mark.parametrize(("text", "expected"), table(NUMBERS))
def test_numbers(text, expected):
    assert parse_number(text) == int(expected)
    assert re.findall(f"第({NUMBER})条", f"第{text}条") == [text]


@pytest.mark.parametrize("text", ["", "两三", "十十", "三四十", "千万", "1.5", "9" * 5000])
def test_what_is_not_one_number(text):
    assert parse_number(text) is None


def test_folding():
    assert fold("請幫我設個鬧鐘，３點ＰＭ！好。、") == "请帮我设个闹钟,3点pm!好。、"


def test_folding_keeps_the_length_of_every_character():
    everything = "".join(map(chr, range(sys.maxunicode + 1)))
    assert len(fold(everything)) == len(everything)


def test_wording():
    today = NOW.date()
    assert say_date(date(2027, 1, 2), today) == "2027年1月2日"
    assert say_day(date(2026, 3, 10), today) == "3月10日（周二）"
    assert say_moment(at("2026-03-05 15:00").astimezone(UTC), NOW) == "明天（3月5日 周四）下午3:00"
    clocks = [time(0, 5), time(6), time(12, 30), time(18), time(23, 0, 9)]
    assert [*map(say_clock, clocks)] == ["凌晨0:05", "早上6:00", "中午12:30", "傍晚6:00", "晚上11:00:09"]


def test_workdays_follow_the_statute():
    assert STATUTORY.is_workday(date(2026, 2, 14))  # a Saturday, made up for the Spring Festival
    assert not STATUTORY.is_workday(date(2026, 2, 17))
    assert STATUTORY.knows(2026)
    assert not STATUTORY.knows(2090)


def test_overrides_change_the_fingerprint_and_what_is_known():
    saturday = {date(2090, 1, 7): True}
    assert Workdays(saturday).knows(2090)
    assert Workdays(saturday).fingerprint == Workdays(dict(saturday)).fingerprint != STATUTORY.fingerprint


def test_the_calendar_libraries_wait_until_they_are_needed():
    script = (
        "import sys, datetime, chinese; chinese.STATUTORY.fingerprint;"
        "chinese.find_times('\\u660e\\u5929', datetime.datetime.now(datetime.UTC));"
        "sys.exit('holidays' in sys.modules or 'tyme4py' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[2]).returncode == 0


def test_traditional_characters_fold_unless_simplified_text_uses_them():
    assert fold("輪流打掃廚房衛生，於週五") == "轮流打扫厨房卫生,于周五"
    assert fold("乾隆的名著") == "乾隆的名著"
