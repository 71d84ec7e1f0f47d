"""Attendance as tables: each member's totals, and their days."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from chinese.wording import WEEKDAY_NAMES
from services.attendance.judging import Line
from services.attendance.sheet import Sheet, Totals
from services.attendance.wording import KINDS, MARKS, punch_time, say_excuse
from services.spreadsheet import Cell, Table
from storage.identity import Chat

IDS = ("会话", "成员ID")
REASON = "事由"
_TOTALS = ("出勤天数", "工时", "迟到次数", "早退次数", "缺卡天数", "补卡次数", "请假天数", "外勤出差天数")
_DAY = ("日期", "星期", "上班", "下班", "工时", "迟到分钟", "早退分钟", "状态", "请假外勤", REASON)


class Team(NamedTuple):
    chat: Chat
    sheet: Sheet
    names: Mapping[str, str]
    """The members to list, by id."""


def attendance_tables(teams: Sequence[Team]) -> tuple[Table, Table]:
    """The summary, and the days."""
    totals = ((*member, *_totals(Totals.of(lines))) for member, lines in _members(teams))
    days = ((*member, *_day(line)) for member, lines in _members(teams) for line in lines)
    return Table("汇总", (*IDS, "姓名", *_TOTALS), totals), Table("每日明细", (*IDS, "姓名", *_DAY), days)


def _members(teams: Sequence[Team]) -> Iterator[tuple[tuple[str, str, str], Iterator[Line]]]:
    for chat, sheet, names in teams:
        for member_id, name in names.items():
            yield (chat.id, member_id, name), sheet.lines(member_id)


def _totals(totals: Totals) -> tuple[Cell, ...]:
    return (
        *(totals.days, _hours(totals.seconds), totals.late, totals.early, totals.lacking),
        *(totals.made_up, totals.leave_days, totals.away_days),
    )


def _day(line: Line) -> tuple[Cell, ...]:
    record = line.record
    return (
        *(line.day, f"周{WEEKDAY_NAMES[line.day.weekday()]}"),
        *(punch_time(record, "in"), punch_time(record, "out"), _hours(record.seconds)),
        *(line.late_minutes, line.early_minutes, _state(line), say_excuse(record), record.note),
    )


def _hours(seconds: int) -> float:
    return round(seconds / 3600, 2)


def _state(line: Line) -> str:
    """Whatever is unusual about a day's punches."""
    flags = {
        "休息日": not line.is_workday,
        "迟到": line.late_minutes,
        "早退": line.early_minutes,
        "上班缺卡": line.lacks_in,
        "下班缺卡": line.lacks_out,
    }
    marks = (word + MARKS[mark] for kind, word in KINDS.items() if (mark := line.record.mark(kind)))
    return "，".join([*(word for word, holds in flags.items() if holds), *marks])
