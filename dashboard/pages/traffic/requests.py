"""What was asked, and what came of it."""

import json
from functools import partial

from flask import Blueprint, abort, flash, render_template, request
from flask.typing import ResponseReturnValue
from loguru import logger
from sqlalchemy import Text, cast, select

from dashboard.forms import ROW_ID, back
from dashboard.pages.traffic import wording
from dashboard.pages.traffic.searching import requests_sought
from dashboard.paging import paged
from dashboard.site import site
from function_calls.addressing import without_name
from function_calls.second_tries import Unsafe, admit_again, obstacle
from function_calls.understanding.explaining import explain
from services.feeds import without_keys
from storage.inbox import find_request
from storage.tables.queues import RequestRow, Route

blueprint = Blueprint("requests", __name__, url_prefix="/requests")

_MAX_SENTENCE = 500
_ROW = f"/<{ROW_ID}:request_id>"
_ROUTES = {
    Route.UNANSWERED: "没办成",
    Route.DIRECT: "没用模型",
    Route.MODEL: "用了模型",
    Route.SCHEDULE: "定时",
}
_DISMISSED = "dismissed"
"""A key beside the stored message's own."""
# Within a member's words a quotation mark is escaped, so they cannot look like this.
_FAILED = (RequestRow.route == Route.UNANSWERED) | cast(RequestRow.calls, Text).contains('"ok":false')


@blueprint.get("")
def show() -> str:
    services = site().services
    query = select(RequestRow).where(*requests_sought()).order_by(RequestRow.id.desc())
    if (route := request.args.get("route")) == Route.UNANSWERED:
        query = query.where(_FAILED, RequestRow.message[_DISMISSED].as_boolean().is_(None))
    elif route in _ROUTES:
        query = query.filter_by(route=route)
    sentence = request.args.get("text", "")[:_MAX_SENTENCE]
    now = services.clock().astimezone(services.settings.timezone)
    request_text = without_name(sentence, services.settings.name)
    reading = explain(request_text, now, site().registry, services.workdays) if sentence else None
    as_json = partial(json.dumps, ensure_ascii=False)
    return _render("traffic/requests.html", page=paged(query), reading=reading, as_json=as_json)


@blueprint.get("/<int:request_id>")
def one(request_id: int) -> str:
    row, replies = find_request(site().services.database, request_id) or abort(404)
    return _render("traffic/request.html", row=row, replies=replies)


@blueprint.post(f"{_ROW}/retry")
def retry(request_id: int) -> ResponseReturnValue:
    services = site().services
    try:
        again = admit_again(services, site().registry, request_id)
    except Unsafe as reason:
        flash(f"没有重办：{reason}", "problem")
        return back()
    with logger.contextualize(request=again.id):
        site().router.prepare(again).run()
    _set_aside(request_id)
    if row := services.inbox.get(again.id):
        verdict, reply = wording.verdict(row), without_keys(row.reply or "")[:200]
        flash(
            f"重办的结果：{verdict.text}。给对方的回复：\n{reply}",
            "problem" if verdict.tone == "warn" else "message",
        )
    return back()


@blueprint.post(f"{_ROW}/dismiss")
def dismiss(request_id: int) -> ResponseReturnValue:
    _set_aside(request_id)
    flash("已从「没办成」里移走，在「全部」里还能看到。")
    return back()


def _set_aside(request_id: int) -> None:
    services = site().services
    with services.database.transaction():
        row = services.inbox.get(request_id) or abort(404)
        services.inbox.save_message(request_id, row.message | {_DISMISSED: True})


def _render(template: str, **values: object) -> str:
    why_not = partial(obstacle, site().services, site().registry)
    return render_template(template, routes=_ROUTES, words=wording, obstacle=why_not, **values)
