"""Every chat's tasks."""

from flask import Blueprint, abort, flash, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from dashboard.choosing import today
from dashboard.forms import ROW_ID, back, field_text
from dashboard.pages.planning import doing, finding
from dashboard.pages.planning.doing import back_or_again, change
from dashboard.pages.planning.shown import IS_FINISHED, IS_TASK, TASKS, ShownTask, when
from dashboard.paging import paged
from dashboard.site import site
from function_calls.spec import call
from storage.tables.records import RecordRow

blueprint = Blueprint("tasks", __name__, url_prefix="/tasks")
blueprint.context_processor(lambda: {"doing": doing, "finding": finding, "when": when})


@blueprint.get("")
def show() -> str:
    query = select(RecordRow).where(IS_TASK, TASKS.matching())
    if field_text("show") == "done":
        query = query.where(IS_FINISHED).order_by(RecordRow.changed_at.desc(), RecordRow.id)
    else:
        query = query.where(~IS_FINISHED).order_by(RecordRow.data["due"].as_string(), RecordRow.id)
    page = paged(query)
    return render_template("planning/tasks.html", page=page, shown=[ShownTask.of(row) for row in page.rows])


@blueprint.get("/new")
def new() -> str:
    return render_template("planning/new_task.html", today=today())


@blueprint.post("/new")
def add() -> ResponseReturnValue:
    if "sentence" in request.form:
        return back_or_again(doing.add_by_sentence(), new)
    chat = doing.posted_chat()
    member, people = doing.posted_member(chat), doing.posted_people(chat)
    due = f"{field_text('day')} {field_text('clock')}"
    adding = call("task_add", content=field_text("content"), due=due, who=list(people.values()))
    return back_or_again(change(chat, adding, [member.id], member, people), new)


@blueprint.get(f"/<{ROW_ID}:record_id>")
def edit(record_id: int) -> str:
    shown = _shown(record_id)
    return render_template("planning/task.html", shown=shown, row=shown.row, task=shown.task)


@blueprint.post(f"/<{ROW_ID}:record_id>")
def update(record_id: int) -> ResponseReturnValue:
    shown = _shown(record_id)
    row, people = shown.row, doing.posted_people(shown.row.chat, shown.task.members)
    if due := field_text("time"):
        updating = call("task_move", numbers=[row.number], due=due)
    elif people and people.keys() != shown.task.waiting.keys():
        updating = call("task_hand_over", numbers=[row.number], who=list(people.values()))
    else:
        flash("没有改动。")
        return back()
    return back_or_again(change(row.chat, updating, [row.member.id], None, people), lambda: edit(record_id))


@blueprint.post(f"/<{ROW_ID}:record_id>/<any(done, reopen, cancel):action>")
def settle(record_id: int, action: str) -> ResponseReturnValue:
    """For the owner in `who`, or else for all."""
    shown = _shown(record_id)
    row, owners = shown.row, doing.posted_people(shown.row.chat, shown.task.members)
    settling = call(f"task_{action}", numbers=[row.number], whose=list(owners.values()))
    change(row.chat, settling, [row.member.id, *(owners or shown.task.waiting)], None, owners)
    return back()


def _shown(record_id: int) -> ShownTask:
    with site().services.database.read() as session:
        return ShownTask.of(
            session.scalar(select(RecordRow).where(IS_TASK, RecordRow.id == record_id)) or abort(404)
        )
