"""Fragments and reports in words."""

from collections.abc import Sequence
from datetime import date, timedelta

from chinese import say_date
from function_calls.arguments import Days
from function_calls.durations import say_worked
from services.reports import KINDS, Fragment, Note, Period

REPORTS = {Period.DAY: "日报", Period.WEEK: "周报", Period.MONTH: "月报"}
HOW_TO_RECORD = "可以这样记：记录：修好了导出乱码"


def say_note(note: Note, today: date, *, dated: bool) -> str:
    """A plan shows the days that it is for; anything else shows its own day if `dated`."""
    if note.due:
        return f"{note.text}（{Days(*note.due).describe(today)}）"
    return f"{note.text}（{say_date(note.day, today)}）" if dated else note.text


def list_line(fragment: Fragment, today: date, *, dated: bool = True) -> str:
    return f"{fragment.number}. {KINDS[fragment.note.kind]}：{say_note(fragment.note, today, dated=dated)}"


def sections(notes: Sequence[Note], days: Days, today: date) -> list[str]:
    """The body of one member's report. A heading with nothing under it is left out."""
    lines = []
    for kind, heading in KINDS.items():
        items = [say_note(n, today, dated=days.first != days.last) for n in notes if n.kind is kind]
        if items:
            lines += [f"{heading}：", *(f"· {item}" for item in items)]
    return lines


def say_hours(worked: timedelta) -> str:
    return say_worked(int(worked.total_seconds())) if worked >= timedelta(minutes=1) else ""
