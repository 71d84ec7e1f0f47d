import pytest

from chinese import find_times


@pytest.mark.parametrize("day", ["20266年3月5日", "3026年3月5日", "226年3月5号", "农历9999年腊月三十"])
def test_a_mistyped_year_is_not_dropped(zhang, day):
    assert "好的" not in zhang.says(f"{day}上午9点提醒我续签").text
    assert "续签" not in zhang.says("我的提醒").text


def test_a_sum_before_the_end_of_the_year_is_no_year(bot):
    assert [found.text for found in find_times("奖金5000年底发", bot.now)] == ["年底"]
