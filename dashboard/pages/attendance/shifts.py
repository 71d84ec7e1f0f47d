"""The chat's named shifts."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from dashboard.acting import act
from dashboard.forms import back, field_text
from dashboard.pages.attendance.common import filled, render, the_chat
from dashboard.site import site
from function_calls.features.clock.shifts.wording import say_in_full
from function_calls.spec import call

blueprint = Blueprint("shifts", __name__, url_prefix="/shifts")


@blueprint.get("")
def show() -> str:
    attendance, chat = site().services.attendance, the_chat()
    shifts = attendance.plans.shifts(chat, attendance.today(chat))
    return render("shifts", chat, shifts=shifts.values(), say_in_full=say_in_full)


@blueprint.post("")
def define() -> ResponseReturnValue:
    given = filled("start", "end", "break_start", "since")
    minutes = field_text("break_minutes") or 0
    if minutes in (0, "0"):
        given.pop("break_start", None)
    act(the_chat(), call("clock_shift_set", name=field_text("name"), break_minutes=minutes, **given))
    return back()


@blueprint.post("/remove")
def remove() -> ResponseReturnValue:
    act(the_chat(), call("clock_shift_remove", name=field_text("name")))
    return back()
