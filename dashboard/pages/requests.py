"""What was asked, and how it was understood."""

import json

from flask import Blueprint, abort, render_template, request
from sqlalchemy import select

from dashboard.pages.deliveries import STATES
from dashboard.paging import paged
from dashboard.site import site
from function_calls.addressing import without_name
from function_calls.understanding.explaining import explain
from storage.inbox import find_request
from storage.tables.queues import RequestRow, Route

blueprint = Blueprint("requests", __name__, url_prefix="/requests")

_MAX_SENTENCE = 500
_ROUTES = {Route.DIRECT: "规则", Route.MODEL: "模型", Route.SCHEDULE: "定时", Route.UNANSWERED: "没办成"}


@blueprint.get("")
def show() -> str:
    services, query = site().services, select(RequestRow).order_by(RequestRow.id.desc())
    if (route := request.args.get("route")) in _ROUTES:
        query = query.filter_by(route=route)
    sentence = request.args.get("text", "")[:_MAX_SENTENCE]
    now = services.clock().astimezone(services.settings.timezone)
    request_text = without_name(sentence, services.settings.name)
    reading = explain(request_text, now, site().registry, services.workdays) if sentence else None
    return render_template(
        "requests.html", page=paged(query), routes=_ROUTES, reading=reading, as_json=_as_json
    )


@blueprint.get("/<int:request_id>")
def one(request_id: int) -> str:
    row, replies = find_request(site().services.database, request_id) or abort(404)
    total_ms = max((step["start_ms"] + step["duration_ms"] for step in row.steps), default=0) or 1
    return render_template(
        "request.html", row=row, replies=replies, total_ms=total_ms, routes=_ROUTES, states=STATES
    )


def _as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
