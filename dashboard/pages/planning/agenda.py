"""A month of reminders and deadlines, and one day of them in full."""

from datetime import date

from flask import Blueprint, render_template

from dashboard.choosing import chosen_month, last_day, today
from dashboard.forms import field_text
from dashboard.pages.planning import finding
from dashboard.pages.planning.month import Agenda
from dashboard.paging import PAGE_SIZE, page_number, page_of
from dashboard.site import Problem, site

blueprint = Blueprint("agenda", __name__, url_prefix="/agenda")
blueprint.context_processor(lambda: {"finding": finding, "today": today()})

_IN_A_CELL = 3


@blueprint.get("")
def show() -> str:
    if field_text("day"):
        day = _chosen_day()
        agenda = Agenda(day, day, page_number() * PAGE_SIZE + 1)
        return render_template("planning/day.html", day=day, agenda=agenda, page=page_of(agenda.days[day]))
    month = chosen_month(today())
    return render_template(
        "planning/month.html",
        month=month,
        agenda=Agenda(month, last_day(month), _IN_A_CELL + 1),
        most=_IN_A_CELL,
        is_workday=site().services.workdays.is_workday,
    )


def _chosen_day() -> date:
    try:
        day = date.fromisoformat(field_text("day"))
    except ValueError:
        day = date.min
    if not 1900 <= day.year <= 2099:
        raise Problem("日期请写成 2026-03-05 这样，年份在 1900 到 2099 之间。")
    return day
