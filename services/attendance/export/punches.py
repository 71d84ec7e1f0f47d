"""What the figures rest on: the punches as they were made, and every change with its maker."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import tzinfo

from services.attendance import Correction, Kind, Record
from services.attendance.export.people import IDS, NAME, OF_PUNCHES, Person
from services.attendance.wording import ACTIONS, KINDS, MARKS, punch_time
from services.spreadsheet import Cell, Table


def punch_table(people: Sequence[Person]) -> Table:
    """A row holds both of a day's punches, so that it is no longer than the table of days."""
    header = (*IDS, NAME, "日期", "上班", "上班来源", "下班", "下班来源", "被替换的卡", "谁改的")
    return Table("原始打卡", header, (row for person in people for row in _days(person)), frozen=NAME)


def correction_table(people: Sequence[Person], zone: tzinfo) -> Table:
    rows = (
        (
            *person.who,
            one.day,
            ACTIONS[one.action],
            one.detail,
            _maker(one),
            f"{one.at.astimezone(zone):%Y-%m-%d %H:%M}",
        )
        for person in people
        for one in person.corrections
    )
    return Table("修改记录", (*IDS, NAME, "日期", "操作", "内容", "操作人", "操作时间"), rows, frozen=NAME)


def _days(person: Person) -> Iterator[tuple[Cell, ...]]:
    replaced, changes = defaultdict(list), defaultdict(list)
    for old, kind in person.replaced:
        replaced[old.day].append(f"{KINDS[kind]} {punch_time(old, kind)}{MARKS[old.mark(kind)]}")
    for one in person.corrections:
        if one.action in OF_PUNCHES:
            changes[one.day].append(f"{_maker(one)}{ACTIONS[one.action]}")
    for day, record, *_ in person.lines:
        if record.punched:
            history = "，".join(replaced[record.day]), "，".join(changes[day])
            yield (*person.who, day, *_punch(record, "in"), *_punch(record, "out"), *history)


def _punch(record: Record, kind: Kind) -> tuple[Cell, Cell]:
    at = punch_time(record, kind)
    return at, at and (MARKS[record.mark(kind)] or "本人打卡")


def _maker(correction: Correction) -> str:
    return correction.by_name or "（已删除数据的成员）"
