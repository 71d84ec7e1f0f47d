"""Rules, the roster, the nudge, the table and the export."""

import csv
import subprocess
import sys
from datetime import date
from pathlib import Path

import openpyxl
import pytest

from storage.identity import Roster

HOURS = "设置上班时间 9:00-18:00，宽限5分钟"


def test_lateness_and_missing_punches_add_up(bot, zhang, li, boss):
    assert not zhang.says(HOURS).ok
    boss.says(HOURS)
    bot.wait_until("2026-03-02 09:05:59")
    assert "迟到" not in zhang.says("打卡").text
    bot.wait(seconds=1)
    assert "迟到6分钟" in li.says("打卡").text
    assert "迟到" not in bot.member("li", "李四", group="club").says("打卡").text
    bot.wait_until("2026-03-02 17:35")
    assert "早退25分钟" in zhang.says("下班").text
    zhang.says("明天请假")
    bot.wait_until("2026-03-04 08:00")
    assert sorted(boss.says("本月考勤表").text.splitlines()[1:]) == [
        "张三：出勤1天，工时8小时30分钟，早退1次，请假1天",
        "李四：出勤1天，迟到1次，缺卡2天",
    ]


def test_half_a_days_leave_excuses_that_half(bot, zhang, boss):
    boss.says(HOURS)
    zhang.says("今天请半天假")
    assert zhang.chats("上午").ok
    bot.wait_until("2026-03-02 13:00")
    assert zhang.says("打卡").text == "上班打卡成功 13:00"
    bot.wait_until("2026-03-03 09:00")
    assert zhang.says("昨天打卡记录").text == "3月2日：上班 13:00，下班缺卡，上午请假"


def test_a_worked_weekend_counts_and_a_holiday_does_not(make_bot):
    bot = make_bot("2026-02-13 09:00")
    zhang, li, boss = (bot.member(key, key, group="team") for key in ("zhang", "li", "boss"))
    boss.says(HOURS)
    zhang.says("打卡")
    li.says("打卡")
    bot.wait_until("2026-02-14 09:30")  # A Saturday that is worked for the Spring Festival.
    assert "迟到" in zhang.says("打卡").text
    assert zhang.says("谁还没打卡").text == "2月14日还没打卡（1人）：li"
    bot.wait_until("2026-02-16 09:30")
    assert "休息日" in zhang.says("谁还没打卡").text
    assert "迟到" not in li.says("打卡").text
    bot.wait_until("2026-02-24 08:00")
    zhang.says("请假")
    bot.wait_until("2026-02-25 08:00")
    zhang.says("打卡")
    assert zhang.says("连续打卡").text == "你已连续打卡3天，最长3天"
    assert li.says("连续打卡").text == "你已连续打卡0天，最长1天"


@pytest.mark.parametrize(
    ("setting", "worked"),
    [
        ("设置双休", []),
        ("设置单休", [7, 14, 21, 28]),
        ("设置大小周", [7, 21]),
        ("设置大小周，本周六休息", [14, 28]),
    ],
)
def test_the_work_week_picks_the_saturdays(bot, boss, setting, worked):
    assert boss.says(setting).ok
    is_workday = bot.services.attendance.is_workday
    assert [day for day in (7, 14, 21, 28) if is_workday(boss.chat, date(2026, 3, day))] == worked
    assert not is_workday(boss.chat, date(2026, 4, 4))  # 清明


def test_a_night_shift_can_have_a_later_turnover(bot, zhang, boss):
    assert not boss.says("设置上班时间 19:00-18:00").ok
    assert boss.says("设置上班时间 22:00-06:00，跨天时间 12:00").ok
    bot.wait_until("2026-03-02 22:00")
    zhang.says("打卡")
    bot.wait_until("2026-03-03 06:00")
    assert zhang.says("打卡").text == "下班打卡成功 06:00，记在3月2日，工时8小时"


def test_the_roster_is_who_punched_less_who_left_until_it_is_set(bot, zhang, li, boss, monkeypatch):
    def roster():
        return set(bot.services.attendance.roster(boss.chat))

    zhang.says("打卡")
    li.says("打卡")
    assert roster() == {"zhang", "li"}
    with monkeypatch.context() as patch:
        patch.setattr(bot.conversation.platform, "roster", lambda _: Roster("team", {"li": "李四"}))
        assert roster() == {"li"}
    boss.says("设置考勤名单 @李四 王总")
    assert roster() == {"li", "boss"}
    boss.says("把@李四 移出考勤名单")
    assert roster() == {"boss"}
    boss.says("重置考勤名单")
    assert roster() == {"zhang", "li", "boss"}


def test_the_nudge_mentions_only_the_missing(bot, zhang, li, boss):
    boss.says("设置考勤名单 @张三 @李四")
    boss.says("每天9:20提醒没打卡的人")
    boss.says("设置打卡提醒 9:10")
    zhang.says("打卡")
    bot.member("li", "李四", group="club").says("打卡")
    [nudge] = bot.wait_until("2026-03-03 09:00")
    assert (nudge.at_list, f"{nudge.at:%H:%M}") == ("li", "09:10")
    zhang.says("今天到周五出差")
    li.says("请假4天")
    assert bot.wait_until("2026-03-09 09:00") == []
    assert [set(push.at_list.split(",")) for push in bot.wait(hours=1)] == [{"zhang", "li"}]
    assert boss.says("关闭催打卡").ok
    assert bot.wait(days=1) == []


def export(database, folder, *options):
    (folder / "config.yaml").write_text(f"database: '{database.engine.url}'", encoding="utf-8")
    command = [sys.executable, Path(__file__).parents[2] / "robot.py", "attendance", "export", *options]
    return subprocess.run(command, cwd=folder, capture_output=True, check=False)


def test_the_export_opens_in_excel_and_holds_no_formula(bot, database, tmp_path):
    member = bot.member("eve", "=1+1", group="team")
    member.says("打卡")
    member.says("下午请假 +看牙")
    bot.member("li", "李四", group="club").says("打卡")
    output = export(database, tmp_path, "--month", "2026-03", "--chat", "team").stdout
    assert output.startswith(b"\xef\xbb\xbf")
    [row] = csv.DictReader(output.decode("utf-8-sig").splitlines())
    cells = [row[name] for name in ("姓名", "日期", "上班", "请假外勤", "事由")]
    assert cells == ["'=1+1", "2026-03-02", "09:00", "下午请假", "'+看牙"]
    assert export(database, tmp_path, "--month", "2026-03", "--output", "out.csv").returncode == 0
    assert "李四" in (tmp_path / "out.csv").read_text(encoding="utf-8-sig")
    assert export(database, tmp_path, "--month", "2026-03", "--output", "out.xlsx").returncode == 0
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    summary, days = book["汇总"], book["每日明细"]
    assert {row[2] for row in summary.values} == {"姓名", "=1+1", "李四"}
    assert "+看牙" in {title: cells for title, *cells in zip(*days.values, strict=True)}["事由"]


@pytest.mark.parametrize("options", [("--month", "2026-13"), ("--chat", "nowhere")])
def test_the_export_names_a_mistake(database, tmp_path, options):
    result = export(database, tmp_path, *options)
    assert (result.returncode, result.stdout) == (2, b"")
    assert options[1].encode() in result.stderr
