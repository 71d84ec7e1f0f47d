"""`attendance export`: writes a month of clock-in records as CSV or XLSX. It may run beside the daemon."""

import re
from argparse import Namespace
from datetime import date

from loguru import logger

from chinese import Workdays
from chinese.calendars import Span, period
from runtime.commands.output import write_tables
from runtime.data_folder import existing_database
from runtime.errors import UsageError
from runtime.settings import Settings
from services.attendance import Attendance
from services.attendance.export import Person, attendance_tables, day_table, people_of
from services.clock import real_clock
from services.directory import Directory
from services.preferences import Preferences
from storage.identity import Chat


def run(options: Namespace, settings: Settings) -> None:
    now = real_clock().astimezone(settings.timezone)
    month = period(_month(options.month) if options.month else now.date(), "month")
    with existing_database(settings, options.data_dir) as database:
        preferences = Preferences(database)
        directory = Directory(preferences, lambda _: None, settings.timezone)
        attendance = Attendance(database, real_clock, preferences, directory, Workdays(settings.workdays))
        people = [
            one for chat in _chats(attendance, options.chat) for one in _people(attendance, chat, month)
        ]
    write_tables(
        options.output, csv=day_table(people), xlsx=attendance_tables(people, month, settings.timezone)
    )
    if waiting := sum(person.waiting for person in people):
        logger.warning("Requests that wait for approval, and are in no figure: {}", waiting)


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


def _people(attendance: Attendance, chat: Chat, month: Span) -> list[Person]:
    sheet = attendance.sheet(chat, *month, attendance.today(chat))
    return people_of(attendance, chat, month, sheet)
