"""Who works which shift in a week: edited, pasted, made standing or swapped."""

from typing import Any

from flask import Blueprint, flash, request
from flask.typing import ResponseReturnValue

from chinese.calendars import DAY, period
from dashboard.acting import act
from dashboard.forms import back, field_text
from dashboard.pages.attendance.common import (
    date_in,
    filled,
    members_of,
    mentioned,
    render,
    searched,
    the_chat,
)
from dashboard.paging import page_of
from dashboard.site import Problem, site
from function_calls.features.clock.shifts.wording import say_plan
from function_calls.spec import call

blueprint = Blueprint("plan", __name__, url_prefix="/plan")

_SHIFT, _CELL = "shift:", "cell:"


@blueprint.get("")
def show() -> str:
    services, chat = site().services, the_chat()
    attendance = services.attendance
    week = period(date_in("week", attendance.today(chat)), "week")
    schedule, here = attendance.schedule(chat, *week), services.directory.known_members(chat)
    names = {key: name for key, name in members_of(chat).items() if key in here or not here}
    shifts = attendance.plans.shifts(chat, week.first) | attendance.plans.shifts(chat, week.last)
    return render(
        "plan",
        chat,
        days=week.days,
        neighbours=(week.first - 7 * DAY, week.first + 7 * DAY),
        names=names,
        page=page_of(searched(names)),
        plan_of=schedule.plan,
        say_plan=say_plan,
        duties={_SHIFT + name: name for name in shifts} | {"rest": "休"},
    )


@blueprint.post("")
def paste() -> ResponseReturnValue:
    """A table that is refused stays in its box, to be mended."""
    done = act(the_chat(), call("clock_plan_paste", table=field_text("table")))
    return back() if done.ok else show()


@blueprint.post("/days")
def edit() -> ResponseReturnValue:
    """A cell that was left alone is blank, so it cannot overwrite what the chat has changed since."""
    changed: dict[tuple[str, str], list[str]] = {}
    for field, duty in request.form.items():
        if field.startswith(_CELL) and duty:
            day, _, member_id = field.removeprefix(_CELL).partition(":")
            changed.setdefault((day, duty), []).append(member_id)
    if not changed:
        flash("没有改动。先在格子里选好班次，再保存。")
        return back()
    chat = the_chat()
    names = mentioned(chat, (key for keys in changed.values() for key in keys))
    entries = [
        {"who": [names[key] for key in keys], "dates": [day], **_duty(duty)}
        for (day, duty), keys in sorted(changed.items())
    ]
    act(chat, call("clock_plan_set", entries=entries), mentions=names, tell=names)
    return back()


@blueprint.post("/usual")
def set_usual() -> ResponseReturnValue:
    chat = the_chat()
    names = mentioned(chat, [field_text("member")])
    entry = {"who": list(names.values()), "weekdays": request.form.getlist("weekday"), **filled("since")}
    act(chat, call("clock_plan_set", entries=[entry | _duty(field_text("duty"))]), mentions=names, tell=names)
    return back()


@blueprint.post("/swap")
def swap() -> ResponseReturnValue:
    chat, pair = the_chat(), [field_text("one"), field_text("other")]
    names = mentioned(chat, pair)
    when = {"dates": [str(date_in("day"))], "cover": bool(field_text("cover"))}
    act(chat, call("clock_plan_swap", who=[names[key] for key in pair], **when), mentions=names, tell=names)
    return back()


def _duty(value: str) -> dict[str, Any]:
    if value.startswith(_SHIFT):
        return {"shift": value.removeprefix(_SHIFT)}
    if value not in ("rest", "clear"):
        raise Problem("请选一个班次，什么都没有改。")
    return {value: True}
