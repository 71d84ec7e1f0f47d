"""A chat's attendance, a month at a time."""

from datetime import date
from typing import NamedTuple

from flask import Blueprint, render_template

from chinese.calendars import Span
from dashboard.choosing import chosen_chat, chosen_month, last_day
from dashboard.site import site
from services.attendance import Line, Totals
from services.attendance.signs import remarks, sign_of
from services.attendance.wording import KINDS, punch_time

blueprint = Blueprint("attendance", __name__, url_prefix="/attendance")

_MARKS = {"": "", "made_up": "（补卡）", "corrected": "（更正）"}


class Cell(NamedTuple):
    sign: str
    tone: str
    story: str


class Row(NamedTuple):
    name: str
    cells: dict[date, Cell]
    rests: set[date]
    """By the member's own plan, while they are on the roster."""
    totals: Totals


@blueprint.get("")
def show() -> str:
    services = site().services
    attendance = services.attendance
    chats = sorted(attendance.members.chats(), key=lambda chat: not chat.is_group)
    if (chat := chosen_chat(chats)) is None:
        return render_template("attendance.html", chat=None)
    today = attendance.today(chat)
    month = chosen_month(today)
    last = last_day(month)
    sheet, rows = attendance.sheet(chat, month, last, today), []
    days = {
        day: sheet.schedule.policy(day).is_workday(day, services.workdays) for day in Span(month, last).days
    }
    for member_id, name in attendance.names(chat, sheet, last).items():
        lines = list(sheet.lines(member_id))
        free = (day for day in days if not sheet.schedule.plan(member_id, day).works)
        rests = {day for day in free if sheet.expects(member_id, day)}
        rows.append(Row(name, {line.day: _cell(line) for line in lines}, rests, Totals.of(lines)))
    policy = attendance.policy(chat, min(today, last))
    return render_template(
        "attendance.html", chats=chats, chat=chat, month=month, days=days, rows=rows, policy=policy
    )


def _cell(line: Line) -> Cell:
    record, sign = line.record, sign_of(line)
    punches = [
        f"{name} {at}{_MARKS[record.mark(kind)]}"
        for kind, name in KINDS.items()
        if (at := punch_time(record, kind))
    ]
    words = ["" if line.is_workday else "休息日", *punches, *(remark.words for remark in remarks(line))]
    return Cell(sign.text, sign.tone, "，".join(filter(None, words)))
