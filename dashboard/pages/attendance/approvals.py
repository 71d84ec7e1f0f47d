"""The requests that wait, and those that were decided."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from dashboard.acting import act
from dashboard.forms import back, field_text
from dashboard.pages.attendance.common import render, the_chat
from dashboard.paging import page_of
from dashboard.site import Problem, site
from function_calls.features.clock.handlers.approval.wording import say_note, say_title, say_when
from function_calls.spec import call
from services.attendance.approvals import Approval

blueprint = Blueprint("approvals", __name__, url_prefix="/approvals")

_DECISIONS = {"approve": "clock_approve", "reject": "clock_reject"}


@blueprint.get("")
def show() -> str:
    services, chat = site().services, the_chat()
    is_history = field_text("state") == "decided"
    listed = [
        one for one in services.attendance.requests(chat) if (one.item.state != "waiting") == is_history
    ]
    return render(
        "approvals",
        chat,
        page=page_of(listed[::-1] if is_history else listed),
        is_history=is_history,
        is_required=services.preferences.get(chat, Approval).on,
        say_title=say_title,
        say_when=say_when,
        say_note=say_note,
    )


@blueprint.post("/decide")
def decide() -> ResponseReturnValue:
    """Only by number, so that a request which came after the page was shown is not decided unseen."""
    numbers, function = request.form.getlist("number", type=int), _DECISIONS.get(field_text("decision"))
    if not numbers or function is None:
        raise Problem("请选一条申请，再按批准或驳回。")
    act(the_chat(), call(function, numbers=numbers, reason=field_text("reason")))
    return back()


@blueprint.post("/switch")
def switch() -> ResponseReturnValue:
    act(the_chat(), call("clock_approval_switch", on=field_text("on") == "1"))
    return back()
