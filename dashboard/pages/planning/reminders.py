"""Every reminder of which more will be heard, or that was set aside."""

from datetime import date

from flask import Blueprint, abort, flash, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from chinese.wording import WEEKDAY_NAMES
from dashboard.choosing import today
from dashboard.forms import ROW_ID, back, field_lines, field_text
from dashboard.pages.planning import doing, finding
from dashboard.pages.planning.doing import back_or_again, change
from dashboard.pages.planning.shown import IS_LISTED, REMINDERS, ShownReminder, unsettled, when
from dashboard.paging import paged
from dashboard.site import Problem, site
from function_calls.spec import call
from services.reminders import State
from storage.identity import Member
from storage.tables.reminders import ReminderRow

blueprint = Blueprint("reminders", __name__, url_prefix="/reminders")
blueprint.context_processor(lambda: {"doing": doing, "finding": finding, "when": when})

_RESTING = {State.PAUSED: "已暂停", State.SUSPENDED: "群已停用", State.BROKEN: "数据有误"}
_REPEATS = {
    "day": ("每天", "每天"),
    "workday": ("每个工作日", "每个工作日"),
    "week": ("每周的这一天", "每周{weekday}"),
    "month": ("每月的这一天", "每月{day.day}号"),
    "year": ("每年的这一天", "每年{day.month}月{day.day}日"),
}
"""Each choice's label, and the words that the grammar reads it from."""


@blueprint.get("")
def show() -> str:
    reasons = unsettled()
    is_unsettled, is_resting = ReminderRow.id.in_(reasons), ReminderRow.state.in_(_RESTING)
    standing = ReminderRow.state.in_([State.ACTIVE, *_RESTING]) | is_unsettled
    which = {"unsettled": is_unsettled, "resting": is_resting}.get(field_text("show"), standing)
    query = select(ReminderRow).where(which, IS_LISTED, REMINDERS.matching())
    page = paged(query.order_by(ReminderRow.next_at.nulls_first(), ReminderRow.id))
    shown = [ShownReminder.of(row) for row in page.rows]
    return render_template(
        "planning/reminders.html", page=page, shown=shown, resting=_RESTING, reasons=reasons
    )


@blueprint.get("/new")
def new() -> str:
    repeats = {key: label for key, (label, _) in _REPEATS.items()}
    return render_template("planning/new_reminder.html", repeats=repeats, today=today())


@blueprint.post("/new")
def add() -> ResponseReturnValue:
    if "sentence" in request.form:
        return back_or_again(doing.add_by_sentence(), new)
    chat = doing.posted_chat()
    member, people = doing.posted_member(chat), doing.posted_people(chat)
    setting = call(
        "reminder_set",
        content=field_text("content"),
        time_spec=_posted_time(),
        who=list(people.values()),
        insist="insist" in request.form,
    )
    return back_or_again(change(chat, setting, [member.id, *people], member, people), new)


@blueprint.get(f"/<{ROW_ID}:reminder_id>")
def edit(reminder_id: int) -> str:
    shown = _shown(reminder_id)
    if not shown.can_change:
        raise Problem("这条提醒已经结束，或者它的群已停用，现在不能改。", 404)
    return render_template("planning/reminder.html", shown=shown, row=shown.row)


@blueprint.post(f"/<{ROW_ID}:reminder_id>")
def update(reminder_id: int) -> ResponseReturnValue:
    """One form gives words and a time, and another the people, so that each is one call."""
    row = _shown(reminder_id).row
    people, time = doing.posted_people(row.chat, row.targets), field_text("time")
    content = field_lines("content")
    content = content if content != row.content.strip() else ""
    if people and people.keys() != row.targets.keys():
        updating = call("reminder_update", ids=[row.id], who=list(people.values()))
    elif content or time:
        updating = call("reminder_update", ids=[row.id], content=content, time_spec=time or None)
    else:
        flash("没有改动。")
        return back()
    outcome = change(row.chat, updating, [*_concerned(row), *people], _keeper_of_its_zone(row), people)
    return back_or_again(outcome, lambda: edit(reminder_id)) if _shown(row.id).can_change else back()


@blueprint.post(f"/<{ROW_ID}:reminder_id>/<any(pause, resume, skip):action>")
def rest(reminder_id: int, action: str) -> ResponseReturnValue:
    row = _shown(reminder_id).row
    change(row.chat, call("reminder_update", ids=[row.id], action=action), _concerned(row))
    return back()


@blueprint.post(f"/<{ROW_ID}:reminder_id>/cancel")
def cancel(reminder_id: int) -> ResponseReturnValue:
    shown, reminders = _shown(reminder_id), site().services.reminders
    row, content = shown.row, shown.content[:40]
    if shown.reminder and reminders.is_pending(shown.reminder) and row.state != State.BROKEN:
        change(row.chat, call("reminder_delete", ids=[row.id]), _concerned(row))
    elif row.state in (State.ACTIVE, *_RESTING):  # No function can read it any more.
        reminders.cancel_ids([row.id])
        flash(f"已取消：{content}")
    else:
        flash(f"已经响过或取消了，不用再取消：{content}")
    return back()


def _shown(reminder_id: int) -> ShownReminder:
    with site().services.database.read() as session:
        return ShownReminder.of(session.get(ReminderRow, reminder_id) or abort(404))


def _concerned(row: ReminderRow) -> list[str]:
    return [row.creator.id, *row.targets]


def _keeper_of_its_zone(row: ReminderRow) -> Member | None:
    """A new time counts in the sender's zone, and a member abroad must keep their own."""
    return None if row.zone == site().services.settings.timezone.key else row.creator


def _posted_time() -> str:
    try:
        day = date.fromisoformat(field_text("day"))
    except ValueError:
        raise Problem("请选一个日期。") from None
    if (repeat := field_text("repeat")) not in _REPEATS:
        return f"{day} {field_text('clock')}"
    cycle = _REPEATS[repeat][1].format(day=day, weekday=WEEKDAY_NAMES[day.weekday()])
    return f"{f'从{day}开始，' if day > today() else ''}{cycle} {field_text('clock')}"
