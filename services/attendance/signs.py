"""A day at a glance, as the dashboard's grid and the workbook's both show it."""

from typing import NamedTuple

from services.attendance.judging import Line
from services.attendance.wording import DAY_KINDS, EXCUSES, say_doubt
from services.spreadsheet import Sign, Tone

REST = Sign("休", "rest")
_EXCUSES = {"leave": "假", "field": "外", "trip": "差"}


class Remark(NamedTuple):
    sign: str
    tone: Tone
    words: str


def remarks(line: Line) -> list[Remark]:
    """Whatever is unusual about a day, the gravest first."""
    record, absent = line.record, line.absent
    marks = (record.in_mark, record.out_mark)
    possible: list[tuple[object, str, Tone, str]] = [
        (absent, "旷", "bad", "全天缺勤"),
        (line.lacks_in and not absent, "缺", "bad", "缺上班卡"),
        (line.lacks_out and not absent, "缺", "bad", "缺下班卡"),
        (line.doubt, "核", "warn", say_doubt(line)),
        (line.late_minutes, "迟", "warn", f"迟到 {line.late_minutes} 分钟"),
        (line.early_minutes, "早", "warn", f"早退 {line.early_minutes} 分钟"),
    ]
    halves = {
        "上午": (record.morning, record.morning_kind),
        "下午": (record.afternoon, record.afternoon_kind),
    }
    if halves["上午"] == halves["下午"]:
        halves = {"全天": halves["上午"]}
    for half, (excuse, kind) in halves.items():
        if excuse:
            possible.append((True, _EXCUSES[excuse], "away", half + (kind or EXCUSES[excuse])))
    for one in line.stretches:
        length = f" {hours(one.seconds):g} 小时"
        if one.purpose == "leave":
            possible.append((True, "假", "away", (one.kind or "请假") + length))
        else:
            possible.append((True, "加", "good", f"{DAY_KINDS[line.day_kind]}加班{length}"))
    possible += [("made_up" in marks, "补", "good", ""), ("corrected" in marks, "改", "good", "")]
    return [Remark(sign, tone, words) for holds, sign, tone, words in possible if holds]


def sign_of(line: Line) -> Sign:
    """One character for each kind of remark, in the tone of the gravest."""
    found = remarks(line)
    text = "".join(dict.fromkeys(remark.sign for remark in found)) or "✓"
    return Sign(text if line.is_workday else REST.text + text, found[0].tone if found else "good")


def hours(seconds: int) -> float:
    return round(seconds / 3600, 2)
