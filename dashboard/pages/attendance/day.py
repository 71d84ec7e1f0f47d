"""One member's day: its punches, leave, overtime and log. The member hears of each change."""

from datetime import date, datetime, time
from typing import Any

from flask import Blueprint, flash
from flask.typing import ResponseReturnValue

from chinese.calendars import DAY
from dashboard.acting import act
from dashboard.forms import back, field_text
from dashboard.pages.attendance.common import date_in, filled, mentioned, render, the_chat, time_in
from dashboard.site import Problem, site
from function_calls.features.clock.handlers.approval.wording import say_request, say_stretch
from function_calls.features.clock.shifts.wording import say_plan
from function_calls.spec import call
from services.attendance import Kind
from services.attendance.shifts import DAY_MINUTES, minute_of
from services.attendance.signs import hours, remarks
from services.attendance.wording import ACTIONS, EXCUSES, KINDS, MARKS, punch_time, say_excuse
from storage.identity import Chat

blueprint = Blueprint("day", __name__, url_prefix="/day")

_LEAVE_KINDS = ("事假", "病假", "年假", "调休", "婚假", "产假", "陪产假", "丧假")


@blueprint.get("")
def show() -> str:
    attendance, (chat, member_id, day) = site().services.attendance, _asked()
    name = mentioned(chat, [member_id])[member_id]
    line = attendance.sheet(chat, day, day, attendance.today(chat), member_id).line(member_id, day)
    record = line.record
    leave = [one for one in line.stretches if one.purpose == "leave"]
    on_record = {record.morning, record.afternoon, "leave" if leave else ""}
    return render(
        "day",
        chat,
        member_id=member_id,
        name=name,
        day=day,
        neighbours=(day - DAY, day + DAY),
        has_begun=day <= max(attendance.today(chat), _now(chat, member_id).date()),
        line=line,
        plan=say_plan(line.plan),
        hours=hours(line.seconds),
        remarks=[remark for remark in remarks(line) if remark.words],
        punches=[
            (kind, word, punch_time(record, kind), record.at(kind), MARKS[record.mark(kind)])
            for kind, word in KINDS.items()
        ],
        away=list(
            filter(None, [say_excuse(record), *(f"{one.kind or '请假'} {say_stretch(one)}" for one in leave)])
        ),
        excuses={excuse: word for excuse, word in EXCUSES.items() if excuse in on_record},
        overtime=[say_stretch(one) for one in line.stretches if one.purpose == "overtime"],
        reasons=[*filter(None, (record.note, *(one.note for one in line.stretches)))],
        matters={"leave": "请假", **{kind: kind for kind in _LEAVE_KINDS}} | EXCUSES,
        log=attendance.log.between(chat, day, day, member_id),
        actions=ACTIONS,
        say_request=say_request,
    )


@blueprint.post("/punch")
def correct() -> ResponseReturnValue:
    chat, member_id, day = _asked()
    kind, clock = _kind(), time_in("time")
    if clock is None:
        raise Problem("请填上打卡的时间。")
    boundary = site().services.attendance.boundary(chat, member_id, day)
    at = boundary.moment(day, clock, _now(chat, member_id))
    if (other := boundary.day_of(at, kind)) != day:
        flash(f"这个时间的卡算在{other.month}月{other.day}日，请到那一天去改。什么都没有改。", "problem")
        return back()
    return _change("clock_correct", kind=kind, time_spec=f"{at:%Y-%m-%d %H:%M}")


@blueprint.post("/punch/remove")
def take_back() -> ResponseReturnValue:
    return _change("clock_undo", kind=_kind(), date=str(date_in("day")))


@blueprint.post("/leave")
def excuse() -> ResponseReturnValue:
    day, matter, stretch = date_in("day"), field_text("matter"), _stretch()
    what = {"excuse": matter} if matter in EXCUSES else {"kind": matter}
    last, word = date_in("last", day), EXCUSES.get(matter, EXCUSES["leave"])
    if last < day:
        raise Problem("最后一天不能早于这一天，什么都没有改。")
    if stretch and (last > day or field_text("half") or word != EXCUSES["leave"]):
        raise Problem("几点到几点只用于一天之内的请假，不能和半天、多天、外勤或出差一起填。什么都没有改。")
    when = stretch or {"time_spec": f"{day}到{last}" if last > day else str(day)}
    # The group is not told the kind of leave, or its reason.
    notice = f"已为你记下{word}：{day.month}月{day.day}日" + f"至{last.month}月{last.day}日" * (last > day)
    return _change("clock_excuse", notice, **what, **when, **filled("half", "note"))


@blueprint.post("/leave/remove")
def cancel_excuse() -> ResponseReturnValue:
    day, matter = date_in("day"), field_text("excuse")
    notice = f"已取消你{day.month}月{day.day}日的{EXCUSES.get(matter, '请假')}"
    return _change("clock_excuse_cancel", notice, time_spec=str(day), excuse=matter)


@blueprint.post("/overtime")
def overtime() -> ResponseReturnValue:
    if not (stretch := _stretch()):
        raise Problem("请填上加班从几点到几点。")
    return _change("clock_overtime", **stretch, **filled("note"))


@blueprint.post("/overtime/remove")
def cancel_overtime() -> ResponseReturnValue:
    return _change("clock_overtime_cancel", time_spec=str(date_in("day")))


def _asked() -> tuple[Chat, str, date]:
    return the_chat(), field_text("member"), date_in("day")


def _change(function: str, notice: str = "", **arguments: Any) -> ResponseReturnValue:
    chat, member_id, _ = _asked()
    names = mentioned(chat, [member_id])
    change = call(function, who=names[member_id], **arguments)
    act(chat, change, mentions=names, tell=[member_id], notice=notice)
    return back()


def _kind() -> Kind:
    for kind in KINDS:
        if kind == field_text("kind"):
            return kind
    raise Problem("请选上班或下班。")


def _now(chat: Chat, member_id: str) -> datetime:
    services = site().services
    return services.clock().astimezone(services.attendance.zone(chat, member_id))


def _stretch() -> dict[str, str]:
    start, end = time_in("start"), time_in("end")
    if start is None and end is None:
        return {}
    if start is None or end is None or start == end:
        raise Problem("请把开始和结束的时间都填上，两个不能一样。什么都没有改。")
    return {"time_spec": str(_calendar_day(start)), "start": str(start), "end": str(end)}


def _calendar_day(start: time) -> date:
    """The functions take the calendar's day, and a working day may go on past midnight."""
    attendance, (chat, member_id, day) = site().services.attendance, _asked()
    in_the_shift = minute_of(start) + DAY_MINUTES <= (attendance.plan(chat, member_id, day).end or 0)
    if not in_the_shift and start >= attendance.policy(chat, day).turnover:
        return day
    return attendance.boundary(chat, member_id, day).moment(day, start, _now(chat, member_id)).date()
