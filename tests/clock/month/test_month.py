"""A month told to the bot in chat must come out as the independent reckoning says.

DINGNING_MONTHS=20 runs that many seeds.
"""

import io
import os
import re

import openpyxl
import pytest

from tests.clock.month.reckoning import DAYS
from tests.clock.month.story import BOSS, EVE, KINDS, Story

OVERTIME = {"工作日": "overtime_workday", "休息日": "overtime_rest", "法定节假日": "overtime_holiday"}


def rows_of(book, title):
    """By the titles of their columns, below any heading and warning."""
    rows = list(book[title].values)
    top = next(at for at, row in enumerate(rows) if "姓名" in row)
    return [dict(zip(rows[top], row, strict=True)) for row in rows[top + 1 :]]


def hours(minutes):
    return round(minutes / 60, 2)


def leave(figures, unit):
    return sum(figures[kind, unit] for kind in KINDS)


def said(cells):
    """A figure of nothing may be left out, like the column for a kind of leave that nobody took."""
    return {title: value for title, value in cells.items() if value}


def as_a_day(figures):
    return {
        "工时": hours(figures["worked"]),
        "迟到分钟": figures["late_minutes"],
        "早退分钟": figures["early_minutes"],
        "加班小时": hours(sum(figures[key] for key in OVERTIME.values())),
        "请假小时": hours(leave(figures, "minutes")),
        "全天缺勤": figures["absent"],
    }


def as_a_summary(figures):
    return {
        "应出勤天数": figures["due"],
        "出勤天数": figures["present"],
        "工时": hours(figures["worked"]),
        **{f"{word}加班小时": hours(figures[key]) for word, key in OVERTIME.items()},
        "迟到次数": figures["late"],
        "迟到分钟": figures["late_minutes"],
        "早退次数": figures["early"],
        "早退分钟": figures["early_minutes"],
        "缺卡天数": figures["missed"] + figures["absent"],
        "其中全天缺勤": figures["absent"],
        "补卡次数": figures["makeups"],
        "请假天数": leave(figures, "days"),
        "请假小时": hours(leave(figures, "minutes")),
        **{f"{kind}（天）": figures[kind, "days"] for kind in KINDS},
        **{f"{kind}（小时）": hours(figures[kind, "minutes"]) for kind in KINDS},
    }


def as_in_chat(figures):
    return {
        ("出勤", "天"): figures["present"],
        ("工时", "分钟"): figures["worked"],
        **{(f"{word}加班", "分钟"): figures[key] for word, key in OVERTIME.items()},
        ("迟到", "次"): figures["late"],
        ("早退", "次"): figures["early"],
        ("缺卡", "天"): figures["missed"] + figures["absent"],
        ("全天未到", "天"): figures["absent"],
        ("补卡", "次"): figures["makeups"],
        ("请假", "天"): leave(figures, "days"),
        ("请假", "分钟"): leave(figures, "minutes"),
        **{(kind, "天"): figures[kind, "days"] for kind in KINDS},
        **{(kind, "分钟"): figures[kind, "minutes"] for kind in KINDS},
    }


def read_chat_row(text):
    """Every figure in 出勤20天，工时150小时5分钟，请假1天又2小时（病假1天、事假2小时）."""
    figures = {}
    for clause in filter(None, re.split("[，（）、]", text)):
        match = re.fullmatch(r"(\D+)(?:([\d.]+)([天次])又?)?(?:(\d+)小时)?(?:(\d+)分钟)?", clause)
        assert match, text
        word, count, unit, whole_hours, minutes = match.groups()
        figures[word, unit] = float(count or 0)
        figures[word, "分钟"] = 60 * int(whole_hours or 0) + int(minutes or 0)
    return said(figures)


@pytest.mark.parametrize("seed", range(int(os.environ.get("DINGNING_MONTHS", "1"))))
def test_a_month_comes_out_as_reckoned(make_bot, seed):
    story, bot = Story(seed), make_bot(start=f"{EVE} 09:00", groups_start_full=False)
    people = {m.name: bot.member(f"m{n}", m.name, group="shop") for n, m in enumerate(story.members)}
    boss = people[BOSS] = bot.member("boss", BOSS, group="shop")
    for at, name, text in story.lines:
        bot.wait_until(str(at))
        reply = people[name].sends(text)[0]
        assert reply.calls[0][1], f"{at} {name}: {text}\n{reply.text}"
    bot.wait_until("2026-06-01 15:00")

    book = openpyxl.load_workbook(io.BytesIO(boss.says("导出上个月的考勤表").file.content))
    days = {(row["姓名"], row["日期"].date()): row for row in rows_of(book, "每日明细")}
    summaries = {row["姓名"]: row for row in rows_of(book, "汇总")}
    in_chat = dict(row.split("：") for row in boss.says("上个月考勤表").text.splitlines()[1:13])
    assert summaries.keys() == in_chat.keys() == {member.name for member in story.members}
    for member in story.members:
        name, month = member.name, story.shop.month(member)
        for day in DAYS:
            wanted, row = as_a_day(story.shop.day(member, day)), days.get((name, day), {})
            assert said({title: row.get(title) for title in wanted}) == said(wanted), (name, day, row)
        wanted = as_a_summary(month)
        assert said({title: summaries[name].get(title) for title in wanted}) == said(wanted), name
        assert read_chat_row(in_chat[name]) == said(as_in_chat(month)), name
    assert sum(row["待审批"] for row in summaries.values()) == 2
    corrections = [row for row in rows_of(book, "修改记录") if "更正" in row["操作"]]
    assert [row["操作人"] for row in corrections] == [BOSS] * 4
