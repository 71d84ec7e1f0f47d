"""The words for punches and excuses, which replies and exports share."""

from datetime import date

from services.attendance.records import Kind, Record
from services.spreadsheet import ClockTime

KINDS: dict[Kind, str] = {"in": "上班", "out": "下班"}
EXCUSES: dict[str, str] = {"leave": "请假", "field": "外勤", "trip": "出差"}
MARKS = {"": "", "made_up": "补卡", "corrected": "管理员更正"}


def punch_time(record: Record, kind: Kind) -> ClockTime | None:
    at = record.at(kind)
    return ClockTime(at.time(), at.date() > date.fromisoformat(record.day)) if at else None


def say_excuse(record: Record) -> str:
    if record.morning == record.afternoon:
        return EXCUSES.get(record.morning, "")
    halves = (("上午", record.morning), ("下午", record.afternoon))
    return "，".join(half + EXCUSES[excuse] for half, excuse in halves if excuse)
