"""Attendance as tables. They add up the lines of `Attendance.sheet`, and judge nothing themselves."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import tzinfo

from chinese.calendars import Span
from services.attendance.export.days import REASON, day_table, grid_table
from services.attendance.export.people import IDS, Person, people_of
from services.attendance.export.punches import correction_table, punch_table
from services.attendance.export.summary import NOTES, summary_table
from services.spreadsheet import Table

__all__ = [
    "IDS",
    "REASON",
    "Person",
    "attendance_tables",
    "day_table",
    "people_of",
    "say_waiting",
    "say_warnings",
]


def attendance_tables(people: Sequence[Person], days: Span, zone: tzinfo) -> list[Table]:
    """The sheets of the workbook. `zone` is for the times at which changes were made."""
    figures = (summary_table(people), grid_table(people, days), day_table(people))
    warned = (replace(table, warning=say_waiting(people)) for table in figures)
    tables = (*warned, punch_table(people), correction_table(people, zone), NOTES)
    return [replace(table, title=f"{days.first} 至 {days.last} 考勤 · {table.name}") for table in tables]


def say_warnings(people: Sequence[Person]) -> str:
    """Whatever should be settled before wages are paid."""
    days = sum(person.doubts for person in people)
    return say_waiting(people) + (f"有 {days} 天的工时待核对，见每日明细的最后一栏。" if days else "")


def say_waiting(people: Sequence[Person]) -> str:
    """Empty if no request for these days waits."""
    count = sum(person.waiting for person in people)
    return f"注意：还有 {count} 条申请没有审批，没有算在表里。请批完重新导出，再算工资。" if count else ""
