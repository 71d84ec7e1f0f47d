"""Each member's days: as a grid, and as a row for each."""

from collections.abc import Iterator, Sequence
from datetime import date

from chinese.calendars import Span
from chinese.wording import WEEKDAY_NAMES
from services.attendance import Line, Plan
from services.attendance.export.people import IDS, NAME, Person
from services.attendance.signs import REST, hours, sign_of
from services.attendance.wording import DAY_KINDS, KINDS, MARKS, punch_time, say_doubt, say_excuse
from services.spreadsheet import Cell, Sign, Table

REASON = "事由"
_RELEASED = ("日期", "星期", "上班", "下班", "工时", "迟到分钟", "早退分钟", "状态", "请假外勤", REASON)
"""Programs read the CSV by position, so a new column goes at the end."""
_DAY = (*_RELEASED, "班次", "日期类型", "加班小时", "请假小时", "小时假类别", "全天缺勤", "待核对")


def grid_table(people: Sequence[Person], days: Span) -> Table:
    in_one_month = days.first.replace(day=1) == days.last.replace(day=1)
    titles = (f"{'' if in_one_month else f'{day.month}/'}{day.day}\n{_weekday(day)}" for day in days.days)
    rows: Iterator[tuple[Cell, ...]] = ((*person.who, *_signs(person, days)) for person in people)
    return Table("月历", (*IDS, NAME, *titles), rows, frozen=NAME, is_grid=True)


def day_table(people: Sequence[Person]) -> Table:
    rows = ((*person.who, *_day(line)) for person in people for line in person.lines)
    return Table("每日明细", (*IDS, NAME, *_DAY), rows, frozen=NAME)


def _signs(person: Person, days: Span) -> Iterator[Cell]:
    signs = {day: REST for day, works in person.listed.items() if not works}
    signs |= {line.day: sign_of(line) for line in person.lines}
    return (signs.get(day, Sign("", "good")) for day in days.days)


def _day(line: Line) -> tuple[Cell, ...]:
    record = line.record
    reasons = dict.fromkeys(filter(None, (record.note, *(one.note for one in line.stretches))))
    kinds = dict.fromkeys(one.kind for one in line.stretches if one.kind)
    return (
        *(line.day, f"周{_weekday(line.day)}"),
        *(punch_time(record, "in"), punch_time(record, "out"), hours(line.seconds)),
        *(line.late_minutes, line.early_minutes, _state(line), say_excuse(record), "；".join(reasons)),
        *(_shift(line.plan), DAY_KINDS[line.day_kind], hours(line.overtime_seconds)),
        *(hours(line.leave_seconds), "，".join(kinds), int(line.absent), say_doubt(line)),
    )


def _weekday(day: date) -> str:
    return WEEKDAY_NAMES[day.weekday()]


def _shift(plan: Plan) -> str:
    shift = plan.shift
    return f"{shift.name} {shift.start:%H:%M}-{shift.end:%H:%M}".lstrip() if shift else ""


def _state(line: Line) -> str:
    """Whatever is unusual about a day's punches."""
    flags = {
        "休息日": not line.is_workday,
        "迟到": line.late_minutes,
        "早退": line.early_minutes,
        "上班缺卡": line.lacks_in,
        "下班缺卡": line.lacks_out,
    }
    marks = (word + MARKS[mark] for kind, word in KINDS.items() if (mark := line.record.mark(kind)))
    return "，".join([*(word for word, holds in flags.items() if holds), *marks])
