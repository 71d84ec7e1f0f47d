"""The expected values are those of printed calendars and of the State Council's notices."""

from datetime import date

import pytest

from chinese import STATUTORY, Workdays
from chinese.almanac import animal, dog_days, leap_month, lunar_date, nines, stem_and_branch
from chinese.anniversaries import read_anniversary
from chinese.breaks import breaks


@pytest.mark.parametrize(
    ("day", "lunar"),
    [
        ("1949-10-01", (1949, 8, 10, False)),
        ("2000-01-01", (1999, 11, 25, False)),
        ("2008-08-08", (2008, 7, 8, False)),
        ("2023-03-22", (2023, 2, 1, True)),
        ("2033-12-22", (2033, 11, 1, True)),
    ],
)
def test_lunar_dates(day, lunar):
    assert lunar_date(date.fromisoformat(day)) == lunar


def test_years():
    assert [stem_and_branch(year) + animal(year) for year in (1911, 1984, 2026)] == [
        "辛亥猪",
        "甲子鼠",
        "丙午马",
    ]
    assert [leap_month(year) for year in (2020, 2023, 2025, 2026, 2028)] == [4, 2, 6, None, 5]


@pytest.mark.parametrize(
    ("year", "starts"),
    [(2015, "07-13 07-23 08-12"), (2023, "07-11 07-21 08-10"), (2025, "07-20 07-30 08-09")],
)
def test_dog_days(year, starts):
    assert [f"{span.first:%m-%d}" for span in dog_days(year).values()] == starts.split()


def test_nines():
    assert nines(2025)["三九"] == (date(2026, 1, 8), date(2026, 1, 16))


def test_a_worked_weekend_belongs_to_the_holiday_that_it_pays_for_and_not_the_nearest():
    *_, mid_autumn, national = breaks(2026, STATUTORY)
    assert mid_autumn.worked == ()
    assert national.worked == (date(2026, 9, 20), date(2026, 10, 10))


def test_festivals_that_run_together_are_one_holiday():
    last = breaks(2025, STATUTORY)[-1]
    assert (last.names, last.span) == (("中秋节", "国庆节"), (date(2025, 10, 1), date(2025, 10, 8)))


def test_a_year_has_holidays_only_once_published_or_entered():
    assert breaks(2040, STATUTORY) == []
    assert breaks(2040, Workdays({date(2040, 10, 13): True}))[-1].worked == (date(2040, 10, 13),)


@pytest.mark.parametrize(
    ("words", "described"),
    [
        ("88年3月5号", "1988年3月5日"),
        ("1988-02-17", "1988年2月17日"),
        ("一九四二年腊月初八", "1942年农历腊月初八"),
        ("阴历10月26", "农历十月廿六"),
        ("2012年闰四月十五", "2012年农历闰四月十五"),
        ("大年初一", "农历正月初一"),
        ("腊月三十", "农历腊月三十"),
        ("2.29", "2月29日"),
    ],
)
def test_an_anniversary_is_read_and_its_wording_reads_back(words, described):
    day = read_anniversary(words, 2026)
    assert (day.describe(), day.exists) == (described, True)
    assert read_anniversary(described, 2026) == day


@pytest.mark.parametrize(
    "words", ["2月30日", "13月1日", "2023年2月29日", "农历三月31", "2024年闰四月初一", "1800年1月1日"]
)
def test_days_that_do_not_exist(words):
    assert not read_anniversary(words, 2026).exists
