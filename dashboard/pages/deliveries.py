"""Messages that have not arrived, or may not have."""

from io import BytesIO

from flask import Blueprint, abort, flash, redirect, render_template, send_file, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from dashboard.paging import paged
from dashboard.site import site
from storage.outbox import TROUBLED, stored_file
from storage.tables.queues import Delivery, OutboxRow

blueprint = Blueprint("deliveries", __name__, url_prefix="/deliveries")

STATES = {
    Delivery.QUEUED: "排队中",
    Delivery.SENDING: "发送中",
    Delivery.SENT: "已送达",
    Delivery.HELD: "等对方来消息",
    Delivery.UNKNOWN: "结果不明",
    Delivery.FAILED: "失败",
    Delivery.REFUSED: "被拒绝",
    Delivery.WITHDRAWN: "已撤回",
    Delivery.KEPT: "待取",
}


@blueprint.get("")
def show() -> str:
    query = select(OutboxRow).where(OutboxRow.state.in_([*TROUBLED, Delivery.QUEUED, Delivery.KEPT]))
    page = paged(query.order_by(OutboxRow.id.desc()))
    return render_template("deliveries.html", page=page, states=STATES, troubled=TROUBLED)


@blueprint.get("/<int(max=9223372036854775807):row_id>/file")
def download(row_id: int) -> ResponseReturnValue:
    file = stored_file(site().services.database, row_id) or abort(404)
    # Whatever it holds, a browser must not run it as a page of this site.
    return send_file(
        BytesIO(file.content), "application/octet-stream", as_attachment=True, download_name=file.name
    )


@blueprint.post("/<int(max=9223372036854775807):row_id>/retry")
def retry(row_id: int) -> ResponseReturnValue:
    flash("已重新排队。" if site().services.outbox.retry(row_id) else "这条消息已经不需要重发了。")
    return redirect(url_for(".show"), 303)
