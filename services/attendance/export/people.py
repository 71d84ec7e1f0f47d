"""Everything that the tables say of each member, read once."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from chinese.calendars import Span
from services.attendance import Attendance, Correction, Kind, Line, Record, Sheet
from storage.identity import Chat

IDS = ("会话", "成员ID")
NAME = "姓名"
OF_PUNCHES = ("made_up", "corrected", "undone")


class Person(NamedTuple):
    who: tuple[str, str, str]
    """The cells under `IDS` and `NAME`."""
    lines: list[Line]
    listed: dict[date, bool]
    """Their days on the roster, and whether each is a workday of theirs."""
    replaced: list[tuple[Record, Kind]]
    corrections: list[Correction]
    waiting: int
    """Their requests for these days that nobody has answered."""

    @property
    def doubts(self) -> int:
        return sum(bool(line.doubt) for line in self.lines)


def people_of(
    attendance: Attendance, chat: Chat, days: Span, sheet: Sheet, names: Mapping[str, str] | None = None
) -> list[Person]:
    """`names` are the members to list, by id. Otherwise it is everyone on the sheet, and anyone who waits."""
    askers = attendance.waiting(chat, *days)
    waiting = Counter(key for key, _ in askers)
    if names is None:
        on_sheet = attendance.names(sheet)
        names = on_sheet | {key: name for key, name in askers if key not in on_sheet}
    replaced, corrections = defaultdict(list), defaultdict(list)
    for record, kind in attendance.records.replaced(chat, *days):
        replaced[record.member_id].append((record, kind))
    for correction in attendance.log.between(chat, *days):
        if sheet.reader not in (None, correction.member_id) and correction.action not in OF_PUNCHES:
            correction = correction._replace(detail="")  # It may name a kind of leave.
        corrections[correction.member_id].append(correction)
    return [
        Person(
            (chat.id, key, name),
            list(sheet.lines(key)),
            {day: sheet.schedule.plan(key, day).works for day in days.days if sheet.expects(key, day)},
            replaced[key],
            corrections[key],
            waiting[key],
        )
        for key, name in names.items()
    ]
