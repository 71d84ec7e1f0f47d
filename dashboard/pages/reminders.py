"""Every reminder that is still to come, or was set aside."""

from flask import Blueprint, abort, flash, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from dashboard.acting import act
from dashboard.forms import back
from dashboard.paging import paged
from dashboard.site import site
from function_calls.spec import call
from function_calls.timed.wording import say_repeat
from services.reminders import Schedule, State
from services.reminders.model import UNLISTED
from storage.tables.reminders import ReminderRow

blueprint = Blueprint("reminders", __name__, url_prefix="/reminders")

_STATES = {State.ACTIVE: "", State.PAUSED: "已暂停", State.SUSPENDED: "群已停用", State.BROKEN: "数据有误"}


@blueprint.get("")
def show() -> str:
    query = select(ReminderRow).where(ReminderRow.state.in_(_STATES), ReminderRow.number != UNLISTED)
    if words := request.args.get("q", "").replace("\0", "").strip():
        query = query.where(ReminderRow.content.contains(words, autoescape=True))
    page = paged(query.order_by(ReminderRow.next_at.nulls_first(), ReminderRow.id))
    return render_template("reminders.html", page=page, states=_STATES, rhythm=_rhythm, words=words)


@blueprint.post("/<int(max=9223372036854775807):reminder_id>/cancel")
def cancel(reminder_id: int) -> ResponseReturnValue:
    services = site().services
    with services.database.read() as session:
        row = session.get(ReminderRow, reminder_id) or abort(404)
    reminder, content = services.reminders.get(row.id), row.content[:40] or "闹钟"
    if reminder and services.reminders.is_pending(reminder) and row.state != State.BROKEN:
        act(row.chat, call("reminder_delete", ids=[row.id]), tell=[row.creator.id])
    elif row.state in _STATES:  # No function can read it any more.
        services.reminders.cancel_ids([row.id])
        flash(f"已取消：{content}")
    else:
        flash(f"已经响过或取消了，不用再取消：{content}")
    return back()


def _rhythm(row: ReminderRow) -> str:
    try:
        repeat = Schedule.model_validate(row.schedule).repeat
    except ValueError:
        return "—"
    return say_repeat(repeat) if repeat else "一次"
