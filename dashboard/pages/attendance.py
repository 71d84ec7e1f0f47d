"""A chat's attendance, a month at a time."""

from datetime import date
from typing import NamedTuple

from flask import Blueprint, render_template

from chinese.calendars import Span
from dashboard.choosing import chosen_chat, chosen_month, last_day
from dashboard.site import site
from services.attendance import Kind, Line, Totals

blueprint = Blueprint("attendance", __name__, url_prefix="/attendance")

_KINDS: dict[Kind, str] = {"in": "上班", "out": "下班"}
_MARKS = {"": "", "made_up": "（补卡）", "corrected": "（更正）"}
_EXCUSES = {"leave": ("假", "请假"), "field": ("外", "外勤"), "trip": ("差", "出差")}


class Cell(NamedTuple):
    sign: str
    tone: str
    story: str


class Row(NamedTuple):
    name: str
    cells: dict[date, Cell]
    totals: Totals


@blueprint.get("")
def show() -> str:
    services = site().services
    attendance = services.attendance
    chats = sorted(attendance.members.chats(), key=lambda chat: not chat.is_group)
    if (chat := chosen_chat(chats)) is None:
        return render_template("attendance.html", chat=None)
    policy = attendance.policy(chat)
    today = policy.day_of(services.clock().astimezone(services.settings.timezone))
    month = chosen_month(today)
    last = last_day(month)
    sheet, rows = attendance.sheet(chat, month, last, today), []
    for member_id, name in attendance.names(chat, sheet, last).items():
        lines = list(sheet.lines(member_id))
        rows.append(Row(name, {line.day: _cell(line) for line in lines}, Totals.of(lines)))
    days = {day: policy.is_workday(day, services.workdays) for day in Span(month, last).days}
    return render_template(
        "attendance.html", chats=chats, chat=chat, month=month, days=days, rows=rows, policy=policy
    )


def _cell(line: Line) -> Cell:
    """The sign is that of the gravest thing about the day, and the story tells all of it."""
    record = line.record
    notes = [
        (line.lacks_in, "缺", "bad", "缺上班卡"),
        (line.lacks_out, "缺", "bad", "缺下班卡"),
        (line.late_minutes, "迟", "warn", f"迟到 {line.late_minutes} 分钟"),
        (line.early_minutes, "早", "warn", f"早退 {line.early_minutes} 分钟"),
    ]
    found = [Cell(sign, tone, story) for applies, sign, tone, story in notes if applies]
    halves = {"上午": record.morning, "下午": record.afternoon}
    for half, excuse in ({"全天": record.morning} if record.morning == record.afternoon else halves).items():
        if excuse:
            sign, name = _EXCUSES[excuse]
            found.append(Cell(sign, "away", half + name))
    punches = [
        f"{name} {at:%H:%M}{_MARKS[record.mark(kind)]}"
        for kind, name in _KINDS.items()
        if (at := record.at(kind))
    ]
    story = "，".join(punches + [cell.story for cell in found])
    return found[0]._replace(story=story) if found else Cell("✓", "good", story)
