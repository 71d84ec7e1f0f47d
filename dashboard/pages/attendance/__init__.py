"""Attendance. The pages read the service, and change things only through the `clock_*` functions."""

from dashboard.pages.attendance import approvals, day, plan, rules, shifts
from dashboard.pages.attendance.month import blueprint

for _page in (day, approvals, plan, shifts, rules):
    blueprint.register_blueprint(_page.blueprint)

__all__ = ["blueprint"]
