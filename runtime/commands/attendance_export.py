"""`attendance export`: writes a month of clock-in records as CSV. It may run beside the daemon."""

import io
import re
from argparse import Namespace
from calendar import monthrange
from collections.abc import Iterator
from datetime import date

from chinese import Workdays
from chinese.wording import WEEKDAY_NAMES
from function_calls.features.clock.handlers.wording import say_excuse, say_punch, say_state
from runtime.commands.output import write_output
from runtime.data_folder import existing_database
from runtime.errors import UsageError
from runtime.settings import Settings
from services.attendance import Attendance
from services.clock import real_clock
from services.directory import Directory
from services.preferences import Preferences
from services.spreadsheet import Cell, write_csv
from storage.identity import Chat

_HEADER = (
    "会话",
    "成员ID",
    "姓名",
    "日期",
    "星期",
    "上班",
    "下班",
    "工时",
    "迟到分钟",
    "早退分钟",
    "状态",
    "请假外勤",
    "事由",
)


def run(options: Namespace, settings: Settings) -> None:
    now = real_clock().astimezone(settings.timezone)
    first = _month(options.month) if options.month else now.date().replace(day=1)
    with existing_database(settings, options.data_dir) as database:
        preferences = Preferences(database)
        directory = Directory(preferences, lambda _: None, settings.timezone)
        attendance = Attendance(database, real_clock, preferences, directory, Workdays(settings.workdays))
        rows: list[tuple[Cell, ...]] = [_HEADER]
        for chat in _chats(attendance, options.chat):
            rows += _rows(attendance, chat, first, attendance.policy(chat).day_of(now))
    text = io.StringIO(newline="")
    write_csv(text, rows)
    write_output(text.getvalue(), options.output)


def _month(text: str) -> date:
    match = re.fullmatch(r"(2[01]\d\d)[-/.年]?(0?[1-9]|1[0-2])月?", text.strip())
    if match is None:
        raise UsageError(f"--month must be a month such as 2026-03, not {text}")
    return date(int(match[1]), int(match[2]), 1)


def _chats(attendance: Attendance, wanted: str | None) -> list[Chat]:
    chats = attendance.members.chats()
    found = [chat for chat in chats if wanted in (None, chat.id, f"{chat.account}:{chat.id}", str(chat))]
    if wanted is not None and not found:
        known = ", ".join(chat.id for chat in chats) or "none"
        raise UsageError(f"nobody has punched in the chat {wanted}; chats with records: {known}")
    return found


def _rows(attendance: Attendance, chat: Chat, first: date, today: date) -> Iterator[tuple[Cell, ...]]:
    last = first.replace(day=monthrange(first.year, first.month)[1])
    sheet = attendance.sheet(chat, first, last, today)
    for member_id, name in attendance.names(chat, sheet, last).items():
        for line in sheet.lines(member_id):
            record = line.record
            yield (
                *(chat.id, member_id, name, record.day, f"周{WEEKDAY_NAMES[line.day.weekday()]}"),
                *(say_punch(record, "in"), say_punch(record, "out"), round(record.seconds / 3600, 2)),
                *(line.late_minutes, line.early_minutes, say_state(line), say_excuse(record), record.note),
            )
