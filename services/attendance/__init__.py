"""Clock-in: punches, shifts, leave, who is expected, and what that adds up to. See docs/attendance.md."""

from services.attendance.boundary import Boundary
from services.attendance.judging import DayKind, Line
from services.attendance.log import Action, Correction
from services.attendance.plans import REST, Duty, Schedule
from services.attendance.policy import Policy, Week
from services.attendance.records import Excuse, Half, Kind, Mark, Record
from services.attendance.service import Attendance, RosterChange
from services.attendance.sheet import Sheet, Totals
from services.attendance.shifts import Plan, Shift
from services.attendance.stretches import Stretch

__all__ = [
    "REST",
    "Action",
    "Attendance",
    "Boundary",
    "Correction",
    "DayKind",
    "Duty",
    "Excuse",
    "Half",
    "Kind",
    "Line",
    "Mark",
    "Plan",
    "Policy",
    "Record",
    "RosterChange",
    "Schedule",
    "Sheet",
    "Shift",
    "Stretch",
    "Totals",
    "Week",
]
