"""How long the dashboard's pages take over a big database: `python -m benchmarks.dashboard [PART OF A PATH]`."""

import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Any

from loguru import logger
from sqlalchemy import insert, select

from dashboard.app import create_app
from dashboard.site import Site
from platforms.messages import Message
from runtime.conversation import Conversation
from runtime.rehearsing import rehearse
from runtime.settings import Settings
from storage.database import sqlite_url
from storage.identity import Chat
from storage.migrate import open_database
from storage.tables.attendance import AttendanceDayRow
from storage.tables.base import Base
from storage.tables.ledger import BatchRow, EntryRow
from storage.tables.reminders import ReminderRow
from storage.tables.reports import FragmentRow

ROWS = 100_000
GROUPS = 200
TARGET_MS = 300
RUNS = 5
START = datetime(2026, 3, 2, 1, tzinfo=UTC)
TOKEN = "benchmark"
BOOK = "chat=terminal:private:member0"
IMPORTS = 20

PATHS = [
    "/",
    "/reminders",
    "/attendance?month=2026-02",
    "/attendance/day?member=member7&day=2026-02-10",
    "/attendance/approvals",
    "/attendance/plan",
    "/attendance/shifts",
    "/attendance/rules",
    "/reminders?q=店员1999",
    "/reminders?q=查无此事",
    "/reminders?show=resting",
    "/reminders/new",
    "/tasks",
    "/lists",
    "/agenda?month=2026-03",
    "/agenda?month=2027-02",
    "/agenda?month=2027-02&q=店员1999",
    "/agenda?day=2026-03-05",
    "/deliveries",
    "/deliveries?show=all&q=店员7",
    "/requests",
    "/requests?route=unanswered",
    "/requests?q=店员7 没有的词",
    "/trial",
    "/trial?text=明天下午3点提醒我开会",
    "/chats",
    "/chats?q=group1",
    "/chats/settings?chat=terminal:group:group0",
    "/reports",
    "/reports?view=person",
    "/ledger?q=",
    f"/ledger?{BOOK}",
    f"/ledger?{BOOK}&month=2025-06&import=7",
    f"/ledger?{BOOK}&q=商户499",
    f"/ledger?{BOOK}&q=查无此店",
    f"/ledger?{BOOK}&all=1&category=未分类",
    f"/ledger?{BOOK}&all=1&page=1000",
    f"/ledger/50000?{BOOK}",
    f"/ledger/imports?{BOOK}",
]


def say(talk: Conversation, text: str, group: int = 0, member: int = 0) -> None:
    chat = Chat(talk.account, f"group{group}", is_group=True)
    message = Message(
        id=f"{time.monotonic_ns()}",
        chat=chat,
        sender_id=f"member{member}",
        sender_name=f"店员{member}",
        at=talk.clock(),
        text=text,
        to_bot=True,
    )
    talk.platform.notice(message)
    list(talk.hear(message))


def multiply(talk: Conversation, table: type[Base], vary: Callable[[int], dict[str, Any]]) -> None:
    """Copy the table's first row until there are `ROWS`, each with the changes that `vary` gives for its place."""
    database = talk.bot.services.database
    first = dict(database.rows(select(table.__table__).limit(1))[0]._mapping)
    first.pop("id", None)
    database.execute(insert(table), [first | vary(place) for place in range(1, ROWS)])


def fill_reminders(talk: Conversation) -> None:
    for group in range(GROUPS):
        say(talk, "明天下午3点提醒我开会", group, group)

    def vary(place: int) -> dict[str, Any]:
        chat = Chat(talk.account, f"group{place % GROUPS}", is_group=True)
        member, name = chat.member(f"member{place % 2000}"), f"店员{place % 2000}"
        who = {"chat": chat, "creator": member, "creator_name": name, "targets": {member.id: name}}
        due = START + timedelta(days=1, minutes=5 * place)
        return who | {"number": place + 1, "content": f"给客户{place}回电话", "next_at": due}

    multiply(talk, ReminderRow, vary)
    for group in range(GROUPS):
        for text in ("每个工作日9点提醒我站会", "记个任务：周五前交方案", "购物清单加上鸡蛋、牛奶、酱油"):
            say(talk, text, group, group)


def fill_ledger(talk: Conversation) -> None:
    """One private book, of two years, that `IMPORTS` files have filled."""
    say(talk, "记账 午饭 25")
    book = Chat(talk.account, "member0", is_group=False)
    batch = {"book": book, "file_name": "账单.csv", "started_at": START, "published": True}
    talk.bot.services.database.execute(insert(BatchRow), [batch] * IMPORTS)

    def vary(place: int) -> dict[str, Any]:
        day = (START.date() - timedelta(days=730 * (ROWS - place) // ROWS)).isoformat()
        source = {
            "book": book,
            "batch_id": 1 + place * IMPORTS // ROWS,
            "import_key": f"wechat:{place}",
            "imported": {"status": "支付成功"},
        }
        what = {"summary": f"商户{place % 500}", "category": "餐饮" if place % 10 else None}
        return source | what | {"number": place + 1, "day": day, "fen": 100 + place % 9000}

    multiply(talk, EntryRow, vary)


def fill_attendance(talk: Conversation) -> None:
    """One group of 500, who have punched for 200 days."""
    chat, attendance = Chat(talk.account, "group0", is_group=True), talk.bot.services.attendance
    names = {f"member{member}": f"店员{member}" for member in range(500)}
    say(talk, "打卡")
    for member in range(1, len(names)):
        say(talk, "我的考勤", 0, member)
    attendance.set_policy(chat, start="09:00", end="18:00")
    attendance.members.note(chat, names, since=START.date() - timedelta(days=ROWS // len(names)))

    def vary(place: int) -> dict[str, Any]:
        start = START - timedelta(days=1 + place // len(names))
        came = int(start.timestamp()) + place % 900 - 800
        who = {"member_id": f"member{place % len(names)}", "day": str(start.date())}
        return who | {"in_at": came, "out_at": came + 10 * 3600}

    multiply(talk, AttendanceDayRow, vary)


def fill_reports(talk: Conversation) -> None:
    """Fifty members of one group, with three records each a day."""
    say(talk, "记录：盘点了仓库")

    def vary(place: int) -> dict[str, Any]:
        who = {"member_id": f"member{place % 50}", "member_name": f"店员{place % 50}"}
        return who | {"number": place + 1, "day": START.date() - timedelta(days=place // 150)}

    multiply(talk, FragmentRow, vary)


FILLERS = [
    fill_reports,
    fill_reminders,
    fill_ledger,
    fill_attendance,
]


def main() -> int:
    logger.remove()
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(open_database(sqlite_url(Path(folder) / "big.db"), durable=False)) as database,
    ):
        talk = Conversation(Settings(), database, START, groups_start_full=True)
        for fill in FILLERS:
            fill(talk)
        bot = talk.bot
        site = Site(
            bot.services, bot.router.registry, list(bot.accounts), bot.capabilities, partial(rehearse, bot)
        )
        client, slow = create_app(site, TOKEN).test_client(), 0
        for path in (path for path in PATHS if all(word in path for word in sys.argv[1:])):
            times, work = [], []
            for _ in range(RUNS):
                began, spent = time.perf_counter(), time.process_time()
                response = client.get(path, headers={"Authorization": f"Bearer {TOKEN}"})
                times.append(1000 * (time.perf_counter() - began))
                work.append(1000 * (time.process_time() - spent))
                assert response.status_code == 200, (path, response.status_code)
            slow += statistics.median(times) > TARGET_MS
            spread = f"slowest {max(times):4.0f}, processor {statistics.median(work):4.0f}"
            print(f"{statistics.median(times):6.0f} ms  ({spread})  {path}")
    return int(slow > 0)


if __name__ == "__main__":
    sys.exit(main())
