"""The words for punches and excuses, which replies and exports share."""

from datetime import date

from services.attendance.judging import DayKind, Line
from services.attendance.log import Action
from services.attendance.records import Kind, Record
from services.spreadsheet import ClockTime

KINDS: dict[Kind, str] = {"in": "上班", "out": "下班"}
EXCUSES: dict[str, str] = {"leave": "请假", "field": "外勤", "trip": "出差"}
DAY_KINDS: dict[DayKind, str] = {"workday": "工作日", "rest_day": "休息日", "holiday": "法定节假日"}
ACTIONS: dict[Action, str] = {
    "made_up": "补卡",
    "corrected": "更正",
    "undone": "撤销打卡",
    "excused": "请假外勤",
    "overtime": "加班",
    "withdrawn": "撤回",
    "approved": "批准",
    "rejected": "驳回",
}
MARKS = {"": "", "made_up": "补卡", "corrected": "管理员更正"}


def punch_time(record: Record, kind: Kind) -> ClockTime | None:
    at = record.at(kind)
    return ClockTime(at.time(), at.date() > date.fromisoformat(record.day)) if at else None


def say_excuse(record: Record) -> str:
    morning = record.morning_kind or EXCUSES.get(record.morning, "")
    afternoon = record.afternoon_kind or EXCUSES.get(record.afternoon, "")
    if morning == afternoon:
        return morning
    return "，".join(half + word for half, word in (("上午", morning), ("下午", afternoon)) if word)


def say_doubt(line: Line) -> str:
    if line.doubt == "one_punch":
        return f"待核对：没有{KINDS['out' if line.record.out_at is None else 'in']}卡，工时没算，请补卡"
    if line.doubt == "unpunched_overtime":
        return "待核对：加班超出了打卡的时间"
    return "待核对：请假的时段也算了工时" if line.doubt else ""
