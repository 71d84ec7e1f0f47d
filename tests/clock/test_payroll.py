"""One week of a shop, which the chat, the dashboard, the CSV and the workbook must all tell alike."""

import csv
import io
import re
from datetime import date, time

import openpyxl
import pytest

from services.attendance import Shift, Stretch
from tests.clock.test_team import export
from tests.dashboard.conftest import app, client  # noqa: F401
from tests.exports.test_exports import sheets

EARLY = Shift(name="早班", start=time(8), end=time(17), break_start=time(12), break_minutes=60)
NIGHT = Shift(name="夜班", start=time(22), end=time(6), break_minutes=30)
SAID = """
04-27 08:00 zhang 上班打卡
04-27 17:00 zhang 下班打卡
04-27 21:50 li 上班打卡
04-28 06:00 li 下班打卡
04-28 08:20 zhang 上班打卡
04-29 08:00 zhang 上班打卡
04-29 22:30 li 上班打卡
04-30 06:00 li 下班打卡
04-30 07:00 zhang 补卡 4月29日下班 19:00
04-30 07:30 boss 更正@李四 4月29日上班 22:10
04-30 10:00 zhang 上班打卡
04-30 17:00 zhang 下班打卡
"""


def april(day):
    return date(2026, 4, day)


@pytest.fixture
def bot(make_bot):
    """张三 works early, and 李四 at night with Tuesdays off. 王五 keeps the group's hours, and leaves."""
    bot = make_bot("2026-04-27 07:00")
    names = {"boss": "王总", "zhang": "张三", "li": "李四", "wang": "王五"}
    people = {key: bot.member(key, name, "team") for key, name in names.items()}
    attendance, chat = bot.services.attendance, people["boss"].chat
    for text in ("设置上班时间 9:00-18:00", "设置考勤名单 @张三 @李四 @王五"):
        assert people["boss"].says(text).ok
    for key, shift in (("zhang", EARLY), ("li", NIGHT)):
        attendance.plans.define(chat, shift, april(27))
        attendance.plans.set_usual(chat, key, shift, april(27))
    attendance.plans.set_weekday(chat, "li", 1, "rest", april(27))
    for day, clock, key, text in (line.split(maxsplit=3) for line in SAID.strip().splitlines()):
        bot.wait_until(f"2026-{day} {clock}")
        assert people[key].says(text).ok, text
    attendance.change_roster(chat, "remove", {"wang": "王五"}, april(29))
    attendance.records.excuse(chat, "wang", [(april(27), ("morning", "afternoon"))], "leave", "发烧", "病假")
    attendance.stretches.add(chat, "zhang", april(29), Stretch("overtime", 120, 17 * 60))
    attendance.stretches.add(chat, "zhang", april(30), Stretch("leave", 120, 8 * 60, "事假", "看牙"))
    attendance.stretches.add(chat, "li", april(28), Stretch("overtime", 180))
    bot.wait_until("2026-05-03 12:00")
    return bot


@pytest.fixture
def book(boss):
    return sheets(boss.says("导出上月考勤表"))


def figures(row):
    return {title: cell for title, cell in row.items() if cell and title != "姓名"}


def test_the_summary_has_what_wages_need(book):
    assert {row["姓名"]: figures(row) for row in book["汇总"]} == {
        "张三": {
            "应出勤天数": 4,
            "出勤天数": 4,
            "工时": 22,
            "工作日加班小时": 2,
            "迟到次数": 1,
            "迟到分钟": 20,
        }
        | {"缺卡天数": 1, "补卡次数": 1, "请假小时": 2, "事假（小时）": 2},
        "李四": {
            "应出勤天数": 3,
            "出勤天数": 2,
            "工时": 15,
            "休息日加班小时": 3,
            "迟到次数": 1,
            "迟到分钟": 10,
        }
        | {"缺卡天数": 1, "其中全天缺勤": 1},
        "王五": {"应出勤天数": 2, "缺卡天数": 1, "其中全天缺勤": 1, "请假天数": 1, "病假（天）": 1},
    }


def test_a_statutory_holiday_is_apart_from_the_days_around_it(bot, boss, zhang):
    for day in (1, 3):
        bot.services.attendance.stretches.add(
            boss.chat, "zhang", date(2026, 5, day), Stretch("overtime", 30 * day)
        )
    assert zhang.says("补卡 5月2日上班 9:00").ok
    assert zhang.says("补卡 5月2日下班 13:00").ok
    [row] = sheets(boss.says("导出@张三 的考勤"))["汇总"]
    assert (row["法定节假日加班小时"], row["休息日加班小时"], row["其中法定节假日工时"]) == (0.5, 1.5, 4)


def test_the_page_and_the_grid_tell_days_apart(book, client):  # noqa: F811
    page = client.get("/attendance?month=2026-04").text
    rows = re.findall(r'<th scope="row" title="(.+?)">(.+?)</tr>', page, re.S)
    shown = {name: re.findall("<td[^>]*><a[^>]*>([^<]*)", row) for name, row in rows}
    assert shown == {name: [sign or "" for sign in signs] for name, *signs in map(dict.values, book["月历"])}
    assert {name: signs[26:] for name, signs in shown.items()} == {
        "张三": ["✓", "缺迟", "加补", "假"],
        "李四": ["✓", "休加", "迟改", "旷"],
        "王五": ["假", "旷", "", ""],
    }
    assert "上班 21:50，下班 次日06:00" in page
    assert re.findall('class="rest"><a[^>]*>休<', client.get("/attendance?month=2026-05").text)


def test_every_view_has_the_same_totals(book, boss, client, database, tmp_path):  # noqa: F811
    titles = ("出勤天数", "工时", "迟到次数", "缺卡天数")
    summary = {row["姓名"]: [row[title] for title in titles] for row in book["汇总"]}

    def read(text, patterns):
        return [float(found[1]) if (found := re.search(pattern, text)) else 0 for pattern in patterns]

    said = dict(row.split("：", 1) for row in boss.says("上月考勤表").text.splitlines()[1:])
    in_words = (r"出勤(\d+)天", r"工时(\d+)小时", r"迟到(\d+)次", r"缺卡(\d+)天")
    assert {name: read(text, in_words) for name, text in said.items()} == summary

    rows = re.findall(
        '<td class="main">(.+?)</td>(.+?)</tr>', client.get("/attendance?month=2026-04").text, re.S
    )
    assert {
        name: read(row, [rf'"{title[:2]}">([\d.]+)' for title in titles]) for name, row in rows
    } == summary

    days = list(
        csv.DictReader(
            export(database, tmp_path, "--month", "2026-04").stdout.decode("utf-8-sig").splitlines()
        )
    )
    added = {name: [0, 0, 0, 0] for name in summary}
    for day in days:
        counts = (bool(day["上班"]), float(day["工时"]), day["迟到分钟"] != "0", "缺卡" in day["状态"])
        added[day["姓名"]] = list(map(sum, zip(added[day["姓名"]], counts, strict=True)))
    assert added == summary
    for title in ("工时", "迟到分钟", "加班小时", "请假小时", "全天缺勤"):
        assert [float(day[title]) for day in days] == [day[title] for day in book["每日明细"]]


def test_a_changed_punch_shows_what_it_replaced_and_who_changed_it(book):
    changed = [(row["姓名"], row["上班来源"], row["被替换的卡"], row["谁改的"]) for row in book["原始打卡"]]
    assert sorted(row for row in changed if row[-1]) == [
        ("张三", "本人打卡", None, "张三补卡"),
        ("李四", "管理员更正", "上班 22:30", "王总更正"),
    ]
    [entry] = (row for row in book["修改记录"] if row["姓名"] == "李四")
    assert list(entry.values())[2:] == ["更正", "上班 22:10，原来是 22:30", "王总", "2026-04-30 07:30"]


def test_a_file_holds_no_reasons_nor_anyone_who_was_not_asked_for(book, boss):
    assert not re.search("看牙|发烧|zhang", str(book))
    assert "李四" not in str(sheets(boss.says("导出@张三 上月的考勤")))


def test_what_waits_is_warned_of_until_it_is_decided(bot, book, boss, li, database, tmp_path):
    assert boss.says("开启请假审批").ok
    assert li.says("补卡 4月30日上班 22:00").ok
    assert li.says("5月6日请假").ok
    assert bot.member("zhao", "赵六", "team").says("补卡 4月30日上班 9:00").ok
    reply = boss.says("导出上月考勤表")
    [warning, *_], header, *rows = openpyxl.load_workbook(io.BytesIO(reply.file.content))["汇总"].values
    assert "还有 2 条申请" in warning
    assert warning in reply.text
    assert header[-1] == "待审批"
    assert {row[0]: row[-1] for row in rows} == {"张三": 0, "李四": 1, "王五": 0, "赵六": 1}
    assert [row[:-1] for row in rows[:3]] == [tuple(row.values()) for row in book["汇总"]]
    assert b"wait for approval" in export(database, tmp_path, "--month", "2026-04").stderr

    assert boss.says("批准 1").ok
    assert boss.says("驳回 3").ok
    after = sheets(boss.says("导出上月考勤表"))
    assert "待审批" not in after["汇总"][0]
    entries = {(row["姓名"], row["操作"], row["操作人"]) for row in after["修改记录"]}
    assert entries >= {("李四", "批准", "王总"), ("李四", "补卡", "李四")}
    assert "赵六" not in str(after)  # With the request gone, the month holds nothing of theirs.
