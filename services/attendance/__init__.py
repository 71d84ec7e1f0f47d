"""Clock-in: punches, excuses, who is expected, and what that adds up to."""

from services.attendance.policy import Policy, Week
from services.attendance.records import Excuse, Half, Kind, Mark, Record
from services.attendance.service import Attendance
from services.attendance.sheet import Line, Sheet, Totals

__all__ = [
    "Attendance",
    "Excuse",
    "Half",
    "Kind",
    "Line",
    "Mark",
    "Policy",
    "Record",
    "Sheet",
    "Totals",
    "Week",
]
