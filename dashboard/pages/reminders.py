"""Every reminder that is still to come, or was set aside."""

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from dashboard.paging import paged
from dashboard.site import site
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
    with services.database.write() as session:
        row = session.get(ReminderRow, reminder_id) or abort(404)
        reminder = services.reminders.get(row.id)
        # The page may be old, and the reminder may have rung since.
        if pending := row.state in _STATES or (reminder and services.reminders.is_pending(reminder)):
            services.reminders.cancel_ids([row.id])
    flash(f"{'已取消' if pending else '已经响过或取消了，不用再取消'}：{row.content[:40] or '闹钟'}")
    return redirect(url_for(".show"), 303)


def _rhythm(row: ReminderRow) -> str:
    try:
        repeat = Schedule.model_validate(row.schedule).repeat
    except ValueError:
        return "—"
    return say_repeat(repeat) if repeat else "一次"
