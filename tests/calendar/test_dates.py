"""Questions to the calendar, asked on Monday 2026-03-02."""

import pytest

ANSWERS = """
今天几号 → 2026年3月2日 周一，农历正月十四
今天是哪一天 → 今天是2026年3月2日
下周三是几号 → 3月11日是周三|还有9天
3月1号是周几 → 昨天是2026年3月1日 周日
今年中秋节是哪一天 → 9月25日（周五）|还有207天|9月27日
母亲节是几号 → 5月10日（周日）
父亲节是哪天 → 6月21日（周日）
感恩节是几号 → 11月26日（周四）
小雪节气是哪天 → 11月22日
今年过年是几月几号 → 2月17日|下一次是2027年2月6日
明年除夕是几号 → 除夕是2027年2月5日|2028年1月25日
还有几天过年 → 2027年2月6日（周六）|还有341天
什么时候入伏 → 7月15日（周三）|末伏 8月14日
八月十五是几号 → 9月25日
腊月初八是阳历几号 → 2027年1月15日
1990年5月3日是农历哪天 → 农历四月初九
100天后是哪天 → 6月10日是周三
4月1号加90天是哪天 → 6月30日
从今天起第100天是哪天 → 6月9日
5月3日至5月28日相隔几天 → 相隔25天|26天
中秋到国庆隔几天 → 相隔6天
从1月15号到今天多少天了 → 相隔46天
1月4号上班吗 → 要上班，是元旦调休的补班
这周六要上班吗 → 3月7日（周六）休息
十一怎么放假 → 10月1日（周四）至10月7日（周三），共7天|9月20日（周日）、10月10日（周六）上班
五一假期安排 → 共5天|5月9日
下个假期 → 清明：4月4日|还有33天
下次补班是哪天 → 5月9日
4月有几个工作日 → 21个工作日
1990年1月20日属什么 → 属蛇
九六年的属什么 → 1996年|属鼠
下一个龙年是哪年 → 2036年
今年有没有闰月 → 没有闰月|2028年闰五月
下一个节气是什么 → 惊蛰 3月5日
2月30号是周几 → 找不到
1850年1月1日是星期几 → 1901
"""


def test_answers(zhang):
    wrong = {}
    for question, expected in (line.split(" → ") for line in ANSWERS.strip().splitlines()):
        reply = zhang.says(question)
        if not all(part in reply.text for part in expected.split("|")):
            wrong[question] = reply.text
    assert wrong == {}


@pytest.mark.parametrize("question", ["2040年国庆怎么放假", "2040年1月4号上班吗", "2040年5月有几个工作日"])
def test_holidays_that_are_not_published_are_not_guessed(zhang, question):
    text = zhang.says(question).text
    assert "2040年的放假安排还没有公布" in text
    assert "上班" not in text


def test_the_next_holiday_in_a_year_that_is_not_published(make_bot):
    text = make_bot(start="2040-08-01 09:00").member("li", "李四").says("下个假期").text
    assert "中秋节" in text
    assert "说不准" in text


def test_the_operators_workdays_count(make_bot):
    li = make_bot(workdays={"2026-03-07": True}).member("li", "李四")
    assert "要上班" in li.says("这周六要上班吗").text


def test_another_date_keeps_the_question(zhang):
    zhang.says("国庆怎么放假")
    assert "5月9日（周六）上班" in zhang.says("那五一呢").text


def test_a_pushed_countdown_counts_down(bot, zhang):
    assert zhang.says("每天早上8点推送离中秋还有几天").ok
    first, second = bot.wait_until("2026-03-04 08:30")
    assert "还有206天" in first.text
    assert "还有205天" in second.text
