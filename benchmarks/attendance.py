"""How long a month's clock-in table takes in a large group with a long history.

    python benchmarks/attendance.py

500 members punch in and out on every workday for two years. The time runs from the message 上月考勤表 to its
reply, through the inbox, the handler and the outbox, on a temporary SQLite file. The target is a median of 200 ms.
"""

import random
import statistics
import sys
import time
from datetime import date, datetime
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from chinese.calendars import Span
from platforms.messages import Message
from runtime.conversation import temporary_conversation
from runtime.logs import configure_logs
from runtime.settings import Settings
from services.attendance import Record
from services.hub import Services
from storage.identity import Chat
from storage.tables.attendance import AttendanceDayRow

MEMBERS = {f"member{number}": f"成员{number}" for number in range(500)}
FIRST, LAST = date(2024, 4, 1), date(2026, 3, 31)
RUNS = 15
TARGET_MS = 200


def fill(services: Services, chat: Chat) -> int:
    chance, zone = random.Random(0), services.settings.timezone
    services.attendance.set_policy(chat, start="09:00", end="18:00")
    services.attendance.members.note(chat, MEMBERS, since=FIRST)
    days = [day for day in Span(FIRST, LAST).days if services.attendance.is_workday(chat, day)]
    for day in days:
        nine = int(datetime(day.year, day.month, day.day, 9, tzinfo=zone).timestamp())
        shared = {"chat": chat, "earlier": [], "changed_at": services.clock()}
        records = (
            Record(
                key,
                str(day),
                zone.key,
                nine + chance.randint(-1800, 300),
                nine + chance.randint(32000, 36000),
            )
            for key in MEMBERS
        )
        services.database.upsert(AttendanceDayRow, [record._asdict() | shared for record in records])
    return len(days) * len(MEMBERS)


def main() -> int:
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
            began = time.perf_counter()
            replies = list(conversation.hear(message.model_copy(update={"id": str(run)})))
            lengths.append((time.perf_counter() - began) * 1000)
            assert f"（{len(MEMBERS)}人）" in replies[0].message.text
    median = statistics.median(lengths)
    print(f"{rows} days stored; median {median:.0f} ms, slowest {max(lengths):.0f} ms of {RUNS} runs")
    return int(median >= TARGET_MS)


if __name__ == "__main__":
    sys.exit(main())
