"""How long a month's clock-in table takes in a large group with a long history.

    python benchmarks/attendance.py

500 members work three shifts for two years, each with a rest day of their own; 4% of their days are leave, and 2% lack
a punch. In the last month each also has four shifts by date, leave in hours once and overtime three times.

The processor time runs from the message 上月考勤表 to its reply, through the inbox, the handler and the outbox, on a
temporary SQLite file. A reply lists only 100 members, so everyone's totals are also timed, from the database on.
The target for each is a median of 200 ms. The month's workbook is timed once, and has no target.
"""

import gc
import random
import statistics
import sys
from datetime import date, datetime, time
from pathlib import Path
from time import process_time

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from chinese.calendars import Span, period
from platforms.messages import Message
from runtime.conversation import temporary_conversation
from runtime.logs import configure_logs
from runtime.settings import Settings
from services.attendance import REST, Plan, Record, Shift, Stretch, Totals
from services.attendance.judging import unix_minute
from services.hub import Services
from storage.identity import Chat
from storage.tables.attendance import AttendanceDayRow

MEMBERS = {f"member{number}": f"成员{number}" for number in range(500)}
FIRST, LAST = date(2024, 4, 1), date(2026, 3, 31)
SHIFTS = (
    Shift(name="早班", start=time(7), end=time(16), break_start=time(12), break_minutes=60),
    Shift(name="中班", start=time(14), end=time(22), break_start=time(18), break_minutes=30),
    Shift(name="夜班", start=time(22), end=time(6), break_minutes=30),
)
RUNS = 15
TARGET_MS = 200


def plan(services: Services, chat: Chat, chance: random.Random) -> None:
    """The shifts, and the last month's changes to them, its leave in hours and its overtime."""
    attendance, month = services.attendance, period(LAST, "month").days
    attendance.set_policy(chat, start="09:00", end="18:00")
    attendance.members.note(chat, MEMBERS, since=FIRST)
    for shift in SHIFTS:
        attendance.plans.define(chat, shift, FIRST)
    for key in MEMBERS:
        attendance.plans.set_usual(chat, key, chance.choice(SHIFTS), FIRST)
        attendance.plans.set_weekday(chat, key, chance.randrange(5), REST, FIRST)
        attendance.plans.set_weekday(chat, key, 5, chance.choice(SHIFTS), FIRST)
        for day in chance.sample(month, 4):
            attendance.plans.set_day(chat, key, day, chance.choice(SHIFTS))
        for purpose in ("leave", "overtime", "overtime", "overtime"):
            day = chance.choice(month)
            hours = attendance.plan(chat, key, day)
            stretch = Stretch(purpose, 120, hours.start if purpose == "leave" else hours.end)
            attendance.stretches.add(chat, key, day, stretch)


def worked(key: str, day: date, hours: Plan, zone: str, chance: random.Random) -> Record:
    record, luck = Record(key, str(day), zone), chance.random()
    if luck < 0.04:
        return record._replace(morning="leave", afternoon="leave", morning_kind="年假", afternoon_kind="年假")
    start, end = (60 * unix_minute(day, minute or 0, zone) for minute in (hours.start, hours.end))
    left = None if luck < 0.06 else end + chance.randint(-300, 3600)
    return record._replace(in_at=start + chance.randint(-1800, 300), out_at=left)


def fill(services: Services, chat: Chat) -> int:
    chance, zone, count = random.Random(0), services.settings.timezone.key, 0
    with services.database.transaction():
        plan(services, chat, chance)
    schedule = services.attendance.schedule(chat, FIRST, LAST)
    shared = {"chat": chat, "earlier": [], "changed_at": services.clock()}
    for day in Span(FIRST, LAST).days:
        plans = ((key, schedule.plan(key, day)) for key in MEMBERS)
        rows = [
            worked(key, day, hours, zone, chance)._asdict() | shared for key, hours in plans if hours.works
        ]
        if rows:
            services.database.upsert(AttendanceDayRow, rows)
        count += len(rows)
    return count


def time_all_totals(services: Services, chat: Chat) -> float:
    attendance, began = services.attendance, process_time()
    sheet = attendance.sheet(chat, *period(LAST, "month"), attendance.today(chat))
    totals = [Totals.of(sheet.lines(key)) for key in attendance.names(sheet)]
    assert sum(one.seconds > 0 for one in totals) == len(MEMBERS)
    return (process_time() - began) * 1000


def main() -> int:
    gc.freeze()  # As robot.py does, so that no collection walks what was imported.
    configure_logs([], level="WARNING")
    settings = Settings()
    now = datetime(2026, 4, 1, 10, tzinfo=settings.timezone)
    with temporary_conversation(settings, now) as conversation:
        chat = Chat(conversation.account, "team", is_group=True)
        message = Message(id="", chat=chat, sender_id="member0", at=now, text="上月考勤表", to_bot=True)
        for key, name in MEMBERS.items():
            conversation.platform.notice(message.model_copy(update={"sender_id": key, "sender_name": name}))
        rows, lengths = fill(conversation.bot.services, chat), []
        for run in range(RUNS):
            began = process_time()
            replies = list(conversation.hear(message.model_copy(update={"id": str(run)})))
            lengths.append((process_time() - began) * 1000)
            assert f"（{len(MEMBERS)}人）" in replies[0].message.text
        everyone = statistics.median(time_all_totals(conversation.bot.services, chat) for _ in range(RUNS))
        print(f"everyone's totals: median {everyone:.0f} ms")
        began = process_time()
        replies = list(conversation.hear(message.model_copy(update={"id": "file", "text": "导出上月考勤表"})))
        assert f"{len(MEMBERS)} 人" in replies[0].message.text
        print(f"the workbook took {process_time() - began:.1f} s")
    median = statistics.median(lengths)
    print(f"{rows} days stored; median {median:.0f} ms, slowest {max(lengths):.0f} ms of {RUNS} runs")
    return int(max(median, everyone) >= TARGET_MS)


if __name__ == "__main__":
    sys.exit(main())
