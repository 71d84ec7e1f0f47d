"""How punches and days are put into words."""

from collections.abc import Iterable
from typing import Literal

from function_calls.durations import say_worked
from services.attendance import Kind, Line, Record, Stretch, Totals
from services.attendance.wording import DAY_KINDS, KINDS, MARKS, punch_time, say_doubt, say_excuse

Lapse = Literal["late", "early", "lacking", "leave_days", "away_days"]
"""A field of `Totals` that can be asked about."""
LAPSES: dict[Lapse, tuple[str, str]] = {
    "late": ("迟到", "次"),
    "early": ("早退", "次"),
    "lacking": ("缺卡", "天"),
    "leave_days": ("请假", "天"),
    "away_days": ("外勤出差", "天"),
}
MOST_LISTED = 60


def say_punch(record: Record, kind: Kind) -> str:
    """09:05, or 次日01:30; empty if there is none."""
    return str(punch_time(record, kind) or "")


def say_lapse(line: Line, kind: Kind) -> str:
    minutes, word = (line.late_minutes, "迟到") if kind == "in" else (line.early_minutes, "早退")
    return f"{word}{say_worked(minutes * 60)}" if minutes else ""


def say_line(line: Line) -> str:
    """上班 09:05（迟到5分钟），下班 18:00，工时8小时55分钟."""
    record = line.record
    hours = [say_stretch(stretch) for stretch in line.stretches]
    shift = line.plan.shift.name if line.plan.shift else ""
    if line.lacks_in and line.lacks_out:
        return clauses([shift, "缺卡", *hours])
    parts = []
    for (kind, word), lacking in zip(KINDS.items(), (line.lacks_in, line.lacks_out), strict=True):
        if shown := say_punch(record, kind):
            notes = clauses([MARKS[record.mark(kind)], say_lapse(line, kind)])
            parts.append(f"{word} {shown}" + (f"（{notes}）" if notes else ""))
        elif lacking:
            parts.append(f"{word}缺卡")
    return clauses([shift, *parts, say_hours(line.seconds), say_excuse(record), *hours, say_doubt(line)])


def say_stretch(stretch: Stretch) -> str:
    """病假2小时, or 加班1小时30分钟."""
    word = "加班" if stretch.purpose == "overtime" else stretch.kind or "请假"
    return word + say_worked(stretch.seconds)


def say_hours(seconds: int) -> str:
    return f"工时{say_worked(seconds)}" if seconds else ""


def say_count(totals: Totals, lapse: Lapse) -> str:
    """迟到2次; empty if there is none."""
    if lapse == "leave_days":
        return _say_leave(totals)
    (word, unit), count = LAPSES[lapse], getattr(totals, lapse)
    return f"{word}{count:g}{unit}" if count else ""


def _say_leave(totals: Totals) -> str:
    """请假2天（病假1天、年假1天）."""
    days, hours = totals.leave_days_by_kind, totals.leave_seconds_by_kind
    if not (days or hours):
        return ""
    kinds = [kind + _say_length(days.get(kind, 0), hours.get(kind, 0)) for kind in days | hours if kind]
    return f"请假{_say_length(totals.leave_days, totals.leave_seconds)}" + (
        f"（{'、'.join(kinds)}）" if kinds else ""
    )


def _say_length(days: float, seconds: int) -> str:
    return "又".join(filter(None, [f"{days:g}天" if days else "", say_worked(seconds) if seconds else ""]))


def _say_overtime(totals: Totals) -> str:
    parts = (
        f"{word}加班{say_worked(totals.overtime[kind])}"
        for kind, word in DAY_KINDS.items()
        if kind in totals.overtime
    )
    return clauses(parts)


def say_totals(totals: Totals, *, among_shifts: bool = False) -> str:
    counts = {lapse: say_count(totals, lapse) for lapse in LAPSES}
    # A group without shifts keeps its shorter table. In one with shifts, every row must read alike.
    if totals.absent and (totals.shifts or among_shifts):
        counts["lacking"] += f"（全天未到{totals.absent}天）"
    made_up = f"补卡{totals.made_up}次" if totals.made_up else ""
    return clauses(
        [f"出勤{totals.days}天", say_hours(totals.seconds), _say_overtime(totals), *counts.values(), made_up]
    )


def lines_with(lines: Iterable[Line], lapse: Lapse) -> list[Line]:
    return [line for line in lines if say_count(Totals.of([line]), lapse)]


def say_names(names: Iterable[str]) -> str:
    listed = list(names)
    return "、".join(listed[:MOST_LISTED]) + (f" 等{len(listed)}人" if len(listed) > MOST_LISTED else "")


def clauses(parts: Iterable[str]) -> str:
    return "，".join(filter(None, parts))
