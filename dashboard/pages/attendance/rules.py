"""The chat's rules and its roster, each changed from a date on."""

from datetime import date, datetime, timedelta
from typing import Any

from flask import Blueprint, flash, request
from flask.typing import ResponseReturnValue

from chinese.calendars import period
from dashboard.acting import act
from dashboard.forms import back, field_text
from dashboard.pages.attendance.common import (
    date_in,
    filled,
    members_of,
    mentioned,
    render,
    the_chat,
    time_in,
)
from dashboard.site import site
from function_calls.spec import call
from services.attendance import Policy

blueprint = Blueprint("rules", __name__, url_prefix="/rules")

_LONG, _SHORT = "long", "short"
_WEEKS = {
    "statutory": "双休",
    "six_days": "单休",
    _LONG: "大小周，本周六上班",
    _SHORT: "大小周，本周六休息",
}


@blueprint.get("")
def show() -> str:
    services, chat = site().services, the_chat()
    today, policy = services.attendance.today(chat), services.attendance.policy(chat)
    listed = services.attendance.roster(chat)
    here = services.directory.known_members(chat) or members_of(chat)
    is_short = (period(today, "week").first - policy.long_week).days // 7 % 2
    return render(
        "rules",
        chat,
        policy=policy,
        weeks=_WEEKS,
        week=policy.week if policy.week in _WEEKS else _SHORT if is_short else _LONG,
        coming=sorted(day for day in services.preferences.get(chat, Policy).dated if day > today),
        listed=listed,
        others={key: name for key, name in here.items() if key not in listed},
    )


@blueprint.post("")
def save() -> ResponseReturnValue:
    """Every rule is sent, so that what the form shows is what holds from its date."""
    rules: dict[str, Any] = filled("start", "end", "turnover", "grace_minutes", "makeup_days", "makeup_quota")
    rules |= {name: bool(field_text(name)) for name in ("overhears", "own_zones")}
    if ("start" in rules) != ("end" in rules):
        policy = site().services.attendance.policy(the_chat())
        if policy.end if "start" in rules else policy.start:
            flash("上班和下班时间请一起填，或者一起留空。什么都没有改。", "problem")
            return back()
    rules["no_hours"] = not rules.keys() & {"start", "end"}
    if (week := field_text("week")) in (_LONG, _SHORT):
        rules |= {"week": "alternating", "saturday_worked": week == _LONG}
    else:
        rules |= filled("week")
    act(the_chat(), call("clock_setup", **rules, **_break(), **_since()))
    return back()


@blueprint.post("/roster")
def change_roster() -> ResponseReturnValue:
    chat, action = the_chat(), field_text("action")
    names = mentioned(chat, [] if action == "reset" else request.form.getlist("member"))
    if names or action == "reset":
        act(
            chat,
            call("clock_roster_set", action=action, who=list(names.values()), **_since()),
            mentions=names,
        )
    else:
        flash("请先勾选成员，什么都没有改。", "problem")
    return back()


def _since() -> dict[str, str]:
    return {"since": str(date_in("since"))} if field_text("since") else {}


def _break() -> dict[str, str]:
    start, minutes = time_in("break_start"), request.form.get("break_minutes", 0, type=int)
    if start is None or not 0 < minutes < 24 * 60:
        return {"break_minutes": field_text("break_minutes") or "0"}
    end = datetime.combine(date.min, start) + timedelta(minutes=minutes)
    return {"break_start": str(start), "break_end": str(end.time())}
