"""Every chat's lists. A form names a list by one of its lines, so that an old page cannot hit another list."""

import re
from dataclasses import dataclass

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy import and_, func, select

from dashboard.forms import ROW_ID, back, field_text
from dashboard.pages.planning import doing, finding
from dashboard.pages.planning.doing import back_or_again, change
from dashboard.pages.planning.finding import Searchable
from dashboard.paging import Page, page_number
from dashboard.site import Problem, site
from function_calls.features.lists.lines import Line, title
from function_calls.spec import call
from storage.identity import Chat
from storage.tables.records import RecordRow

blueprint = Blueprint("lists", __name__, url_prefix="/lists")
blueprint.context_processor(lambda: {"doing": doing, "finding": finding})

_LISTS_A_PAGE = 12
_IS_LINE = and_(RecordRow.feature == "lists", RecordRow.kind == Line.__name__, RecordRow.data.is_not(None))
_NAME = RecordRow.data["name"].as_string()
_LINES = Searchable(
    RecordRow.chat,
    RecordRow.member,
    (_NAME + "清单", RecordRow.data["text"].as_string(), RecordRow.member_name),
)


@dataclass(frozen=True)
class Sheet:
    chat: Chat
    name: str
    lines: list[tuple[RecordRow, Line]]

    @classmethod
    def read(cls, chat: Chat, name: str) -> "Sheet":
        query = select(RecordRow).where(_IS_LINE, RecordRow.chat == chat, name == _NAME)
        with site().services.database.read() as session:
            rows = session.scalars(query.order_by(RecordRow.number))
            return cls(chat, name, [(row, Line.model_validate(row.data)) for row in rows])

    @property
    def title(self) -> str:
        return title(self.name)

    @property
    def authors(self) -> list[str]:
        return [row.member.id for row, _ in self.lines]


@blueprint.get("")
def show() -> str:
    number, name = page_number(), _NAME.label("name")
    query = select(RecordRow.chat, name).where(_IS_LINE, _LINES.matching()).group_by(RecordRow.chat, name)
    query = query.order_by(func.min(RecordRow.id).desc()).offset((number - 1) * _LISTS_A_PAGE)
    found = site().services.database.rows(query.limit(_LISTS_A_PAGE + 1))
    sheets = [sheet for chat, name in found[:_LISTS_A_PAGE] if (sheet := Sheet.read(chat, name)).lines]
    return render_template("planning/lists.html", page=Page(sheets, number, len(found) > _LISTS_A_PAGE))


@blueprint.get("/new")
def new() -> str:
    return render_template("planning/new_list.html")


@blueprint.post("/new")
def add() -> ResponseReturnValue:
    if "sentence" in request.form:
        return back_or_again(doing.add_by_sentence(), new)
    chat = doing.posted_chat()
    member = doing.posted_member(chat)
    adding = call("list_add", name=field_text("name"), items=_posted_items())
    return back_or_again(change(chat, adding, [member.id], member), new)


@blueprint.post(f"/<{ROW_ID}:record_id>/<any(tick, untick, remove):action>")
def mark(record_id: int, action: str) -> ResponseReturnValue:
    row, line = _line(record_id)
    change(row.chat, call("list_change", name=line.name, items=[line.text], action=action), [row.member.id])
    return back()


@blueprint.post(f"/<{ROW_ID}:record_id>/reword")
def reword(record_id: int) -> ResponseReturnValue:
    row, line = _line(record_id)
    change(row.chat, call("list_rename", name=line.name, item=line.text, to=_posted_name()), [row.member.id])
    return back()


@blueprint.post(f"/<{ROW_ID}:record_id>/<any(extend, rename, tidy, clear):action>")
def rework(record_id: int, action: str) -> ResponseReturnValue:
    row, line = _line(record_id)
    authors = Sheet.read(row.chat, line.name).authors
    if action == "extend":
        change(row.chat, call("list_add", name=line.name, items=_posted_items()), authors[:1])
    elif action == "rename":
        change(row.chat, call("list_rename", name=line.name, to=_posted_name()), authors)
    else:
        change(row.chat, call("list_clear", name=line.name, only_done=action == "tidy"), authors)
    return back()


def _line(record_id: int) -> tuple[RecordRow, Line]:
    with site().services.database.read() as session:
        row = session.scalar(select(RecordRow).where(_IS_LINE, RecordRow.id == record_id))
    if row is None:
        raise Problem("这个清单刚被改过，什么都没有做。请返回再看看。", 404)
    return row, Line.model_validate(row.data)


def _posted_items() -> list[str]:
    return [text for part in re.split("[、，\r\n]", field_text("items")) if (text := part.strip())]


def _posted_name() -> str:
    if not (name := field_text("to")):
        raise Problem("请写上要改成什么。")
    return name
