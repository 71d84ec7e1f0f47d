import pytest

from tests.standins.model import ModelServer, error, says


def test_a_report_has_the_hours_that_were_clocked(bot, zhang):
    zhang.says("上班打卡")
    bot.wait_until("2026-03-02 11:30")
    zhang.says("下班打卡")
    zhang.says("记录：联调")
    assert zhang.says("生成日报").text.endswith("工时：2小时30分钟")


def test_weeks_and_months_end_where_the_calendar_does(zhang):
    for text in ("2月28日完成了迁移", "昨天完成了值班", "完成了联调"):
        zhang.says(text)
    expected = {
        "上周的周报": ["迁移", "值班"],
        "周报": ["联调"],
        "2月月报": ["迁移"],
        "月报": ["值班", "联调"],
    }
    for request, words in expected.items():
        report = zhang.says(request).text
        assert [word for word in ("迁移", "值班", "联调") if word in report] == words


def test_a_pushed_team_report_is_of_its_own_day_and_names_who_has_none(bot, zhang, li):
    assert zhang.says("每个工作日18点推送团队日报").ok
    zhang.says("记录：联调")
    monday, tuesday = bot.wait_until("2026-03-03 19:00")
    assert "联调" in monday.text
    assert monday.text.endswith("没有记录：李四")
    assert "联调" not in tuesday.text
    assert zhang.says("取消团队日报推送").ok
    assert bot.wait(days=2) == []


def test_the_nudge_mentions_only_the_missing_and_follows_a_swapped_weekend(make_bot):
    bot = make_bot("2026-02-27 09:00")
    zhang, li = bot.member("zhang", "张三", group="team"), bot.member("li", "李四", group="team")
    assert zhang.says("每天18点催没写日报的人").ok
    zhang.says("记录：联调")
    li.says("记录：报价")
    assert bot.wait_until("2026-02-28 09:00") == []
    zhang.says("记录：上线")
    [saturday] = bot.wait_until("2026-03-02 09:00")
    assert (saturday.at.day, saturday.at_list) == (28, "li")
    assert zhang.says("别再催日报了").ok
    assert bot.wait(days=1) == []


@pytest.mark.parametrize(
    ("when", "days"), [("每个工作日", [27, 28]), ("每周最后一个工作日", [28]), ("每月最后一个工作日", [28])]
)
def test_a_reminder_to_write_follows_a_swapped_weekend(make_bot, when, days):
    bot = make_bot("2026-02-27 09:00")
    bot.member("zhang", "张三", group="team").says(f"{when}下午5点提醒大家写周报")
    assert [push.at.day for push in bot.wait_until("2026-03-02 09:00")] == days


@pytest.mark.parametrize(
    ("answer", "is_used"),
    [
        (says("完成：\n1. 顺利修复三个缺陷"), True),
        (says(""), False),
        (says("完成：顺利", "length"), False),
        (says("顺利修复3个缺陷，性能提升40%"), False),
        (says("顺利修复五个缺陷"), False),
        (error(401, {}), False),
    ],
)
def test_polishing_falls_back_to_the_plain_report(make_bot, answer, is_used):
    with ModelServer() as server:
        server.always(answer)
        bot = make_bot(models=[{"base_url": server.base_url, "model": "m"}], admins=[])
        zhang = bot.member("zhang", "张三", group="team")
        assert "没有工作记录" in zhang.says("润色日报").text
        assert server.requests == []
        zhang.says("记录：修了3个bug")
        reply = zhang.says("润色日报").text
    assert ("顺利" in reply, "· 修了3个bug" in reply) == (is_used, not is_used)


def test_a_bare_polish_is_of_the_report_just_shown(zhang):
    zhang.says("昨天完成了联调")
    plain = zhang.says("上周的周报").text
    assert zhang.says("润色一下").text.startswith(f"{plain}\n（没有配置模型")


def test_a_member_who_rests_by_their_own_plan_owes_no_report(bot, zhang, li):
    zhang.says("打卡")
    li.says("打卡")
    assert bot.member("boss", "王总", "team").says("@李四 周三休").ok
    bot.wait_until("2026-03-04 17:00")
    assert zhang.says("谁还没写日报").text == "3月4日还没写日报的：张三"


def test_a_member_on_leave_owes_no_report(zhang, li):
    zhang.says("打卡")
    li.says("打卡")
    assert li.says("今天请假").ok
    assert zhang.says("谁还没写日报").text == "3月2日还没写日报的：张三"
