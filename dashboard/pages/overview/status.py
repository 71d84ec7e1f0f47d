"""Whether the bot is well, at a glance."""

from datetime import datetime, timedelta
from typing import NamedTuple

from flask import Blueprint, render_template
from sqlalchemy import func, select
from sqlalchemy.exc import DBAPIError

from dashboard.choosing import today
from dashboard.pages.overview.backup import latest_backup
from dashboard.pages.overview.cures import PLATFORMS, troubles
from dashboard.pages.traffic.wording import cause
from dashboard.site import site
from services.monitor import WINDOW
from storage.identity import Chat
from storage.outbox import STILL_WANTED
from storage.tables.queues import Delivery, OutboxRow

blueprint = Blueprint("overview", __name__)

_DAYS_SHOWN = 14
_CHATS_SHOWN = 3


class Undelivered(NamedTuple):
    """One chat's messages that will not be tried again. The bot may be healthy all the same."""

    chat: Chat
    messages: int
    since: datetime
    cause: str


@blueprint.get("/")
def show() -> str:
    services = site().services
    status, last = services.monitor.status(), today()
    state: dict[str, object] = {"status": status, "troubles": troubles(status), "platforms": PLATFORMS}
    state |= {"can_back_up": services.database.file is not None, "backed_up_at": latest_backup()}
    try:
        figures = services.monitor.figures()
        state["undelivered"] = _undelivered()
    except DBAPIError:  # This page is where the operator looks for the cause.
        return render_template("overview.html", figures=None, **state)
    days = [last - timedelta(days=back) for back in reversed(range(_DAYS_SHOWN))]
    tokens = [(f"{day.month}/{day.day}", figures.tokens_by_day.get(day.isoformat(), 0)) for day in days]
    return render_template("overview.html", figures=figures, tokens=tokens, **state)


def _undelivered() -> list[Undelivered]:
    """Of the last day, for the chats where it happened last."""
    services, newest = site().services, func.max(OutboxRow.id)
    query = (
        select(func.count(), func.min(OutboxRow.settled_at), newest)
        .where(OutboxRow.state.in_([Delivery.REFUSED, Delivery.FAILED]), STILL_WANTED)
        .where(OutboxRow.settled_at > services.clock() - WINDOW)
        .group_by(OutboxRow.chat)
        .order_by(newest.desc())
        .limit(_CHATS_SHOWN)
    )
    with services.database.read() as session:
        return [
            Undelivered(row.chat, messages, since, cause(row))
            for messages, since, key in session.execute(query).all()
            if since and (row := session.get(OutboxRow, key))
        ]
