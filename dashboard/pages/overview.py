"""Whether the bot is well, at a glance."""

from datetime import timedelta

from flask import Blueprint, render_template
from sqlalchemy.exc import DBAPIError

from dashboard.choosing import today
from dashboard.cures import PLATFORMS, troubles
from dashboard.pages.backup import latest_backup
from dashboard.site import site

blueprint = Blueprint("overview", __name__)

_DAYS_SHOWN = 14


@blueprint.get("/")
def show() -> str:
    services = site().services
    status, last = services.monitor.status(), today()
    state: dict[str, object] = {"status": status, "troubles": troubles(status), "platforms": PLATFORMS}
    state |= {"can_back_up": services.database.file is not None, "backed_up_at": latest_backup()}
    try:
        figures = services.monitor.figures()
    except DBAPIError:  # This page is where the operator looks for the cause.
        return render_template("overview.html", figures=None, **state)
    days = [last - timedelta(days=back) for back in reversed(range(_DAYS_SHOWN))]
    tokens = [(f"{day.month}/{day.day}", figures.tokens_by_day.get(day.isoformat(), 0)) for day in days]
    return render_template("overview.html", figures=figures, tokens=tokens, **state)
