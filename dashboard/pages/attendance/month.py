"""A chat's month as a grid with totals, and as a workbook."""

from collections.abc import Sequence
from datetime import date
from io import BytesIO
from typing import NamedTuple

from flask import Blueprint, flash, render_template, send_file
from flask.typing import ResponseReturnValue

from chinese.calendars import Span
from dashboard.acting import act, outcomes
from dashboard.choosing import chosen_chat, chosen_month, last_day
from dashboard.forms import back
from dashboard.pages.attendance.common import chats, render, searched, the_chat
from dashboard.paging import page_of
from dashboard.site import site
from function_calls.spec import call
from services.attendance import Line, Sheet, Totals
from services.attendance.signs import REST, remarks, sign_of
from services.attendance.wording import DAY_KINDS, KINDS, punch_time

blueprint = Blueprint("attendance", __name__, url_prefix="/attendance")

_MARKS = {"": "", "made_up": "（补卡）", "corrected": "（更正）"}


class Cell(NamedTuple):
    sign: str
    tone: str
    story: str
    is_rest: bool


class Row(NamedTuple):
    member_id: str
    name: str
    cells: list[Cell]
    totals: Totals
    doubts: list[date]


@blueprint.get("")
def show() -> str:
    services = site().services
    attendance = services.attendance
    if (chat := chosen_chat(chats())) is None:
        return render_template("attendance/none.html")
    today = attendance.today(chat)
    month = chosen_month(today)
    span = Span(month, last_day(month))
    sheet = attendance.sheet(chat, *span, today)
    page = page_of(searched(attendance.names(sheet)))
    return render(
        "month",
        chat,
        month=month,
        days={day: sheet.schedule.policy(day).is_workday(day, services.workdays) for day in span.days},
        page=page,
        rows=[_row(sheet, span.days, *member) for member in page.rows],
        policy=attendance.policy(chat, min(today, span.last)),
        undecided=len(attendance.waiting(chat, *span)),
        day_kinds=DAY_KINDS,
    )


@blueprint.post("/export")
def export() -> ResponseReturnValue:
    chat = the_chat()
    month = chosen_month(site().services.attendance.today(chat))
    done = act(chat, call("clock_export", date=f"{month}到{last_day(month)}"), show=False)
    if file := outcomes().files.get(done.key):
        return send_file(BytesIO(file.content), as_attachment=True, download_name=file.name)
    flash(done.text, "problem")
    return back()


def _row(sheet: Sheet, days: Sequence[date], member_id: str, name: str) -> Row:
    lines = {line.day: line for line in sheet.lines(member_id)}
    cells = []
    for day in days:
        is_rest = not sheet.schedule.plan(member_id, day).works and sheet.expects(member_id, day)
        if line := lines.get(day):
            sign = sign_of(line)
            cells.append(Cell(sign.text, sign.tone, _story(line), is_rest))
        else:
            cells.append(Cell(REST.text, "", "休息", True) if is_rest else Cell("", "", "没有记录", False))
    doubts = [day for day, line in lines.items() if line.doubt]
    return Row(member_id, name, cells, Totals.of(lines.values()), doubts)


def _story(line: Line) -> str:
    punches = [
        f"{name} {at}{_MARKS[line.record.mark(kind)]}"
        for kind, name in KINDS.items()
        if (at := punch_time(line.record, kind))
    ]
    words = ["" if line.is_workday else "休息日", *punches, *(remark.words for remark in remarks(line))]
    return "，".join(filter(None, words))
