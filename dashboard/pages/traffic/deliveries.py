"""Outgoing messages, and first of all those that have not arrived, or may not have."""

from io import BytesIO

from flask import Blueprint, abort, flash, render_template, request, send_file
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from dashboard.forms import ROW_ID, back
from dashboard.pages.traffic import wording
from dashboard.pages.traffic.searching import deliveries_sought
from dashboard.paging import paged
from dashboard.site import site
from storage.outbox import MAY_DISMISS, MAY_RETRY, STILL_WANTED, TROUBLED, stored_file
from storage.tables.queues import Delivery, OutboxRow

blueprint = Blueprint("deliveries", __name__, url_prefix="/deliveries")

_ROW = f"/<{ROW_ID}:row_id>"
_OUTSTANDING = OutboxRow.state.in_([*TROUBLED, Delivery.QUEUED, Delivery.SENDING, Delivery.KEPT])


@blueprint.get("")
def show() -> str:
    query = select(OutboxRow).where(*deliveries_sought()).order_by(OutboxRow.id.desc())
    page = paged(query if request.args.get("show") == "all" else query.where(_OUTSTANDING, STILL_WANTED))
    allowed = select(OutboxRow.id, MAY_RETRY.label("retry"), MAY_DISMISS.label("dismiss"))
    may = site().services.database.rows(allowed.where(OutboxRow.id.in_([row.id for row in page.rows])))
    return render_template(
        "traffic/deliveries.html", page=page, may={row.id: row for row in may}, words=wording
    )


@blueprint.get(f"{_ROW}/file")
def download(row_id: int) -> ResponseReturnValue:
    file = stored_file(site().services.database, row_id) or abort(404)
    # Whatever it holds, a browser must not run it as a page of this site.
    return send_file(
        BytesIO(file.content), "application/octet-stream", as_attachment=True, download_name=file.name
    )


@blueprint.post(f"{_ROW}/retry")
def retry(row_id: int) -> ResponseReturnValue:
    flash("已重新排队。" if site().services.outbox.retry(row_id) else "这条消息已经不需要重发了。")
    return back()


@blueprint.post(f"{_ROW}/dismiss")
def dismiss(row_id: int) -> ResponseReturnValue:
    if site().services.outbox.dismiss(row_id):
        flash("这条消息不再发送了，在「全部」里还能看到。")
    else:
        flash("这条消息的状态已经变了，没有改动。", "problem")
    return back()
