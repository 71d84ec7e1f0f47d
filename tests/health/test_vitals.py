import threading
import time
from datetime import timedelta

import pytest
from sqlalchemy import func, select

from function_calls.router import Job
from platforms.messages import Outcome, SendResult
from runtime.health import checks
from runtime.health.alarms import Alarms
from runtime.health.backlog import Backlog, count_waiting
from runtime.health.sends import Sends
from runtime.health.settings import NoticeSettings
from runtime.health.status_file import Snapshot, read_snapshot, write_snapshot
from runtime.health.vitals import Vitals
from runtime.tenure import Tenure
from runtime.workers import Workers
from services.clock import real_clock
from services.monitor import Ailment, Status, Work
from storage.identity import Chat
from storage.outbox import Letter
from storage.tables.queues import Delivery, OutboxRow, RequestRow
from tests.standins.wechat import wait_until

CHATS = [Chat("qq", str(number), is_group=True) for number in range(5)]
SENT, FAILED = SendResult(Outcome.SENT), SendResult(Outcome.FAILED, "code 7")
REFUSED, HELD = SendResult(Outcome.REFUSED), SendResult(Outcome.HELD)
LIMITED = SendResult(Outcome.FAILED, "too fast", retry_after_s=30)
LOCKED = Ailment(Work.STORING, "数据库写不进去", "locked at 10.0.0.8")
PILING = Ailment(Work.KEEPING_UP, "消息越积越多", "90 wait")


class Patient:
    """The daemon's checks and alarms around the test bot, on its virtual clock."""

    def __init__(self, bot):
        self.bot, self.told, name = bot, [], bot.conversation.account
        self.tenure = Tenure(name, bot.conversation.bot, None)
        self.vitals = Vitals(bot.conversation.bot, {name: self.tenure}, lambda: bot.now.timestamp())
        self.alarms = Alarms(bot.services, NoticeSettings(down_after_s=1))
        bot.services.notices.send_outside = self.told.append
        self.report(self.vitals.ailments)

    def report(self, ailments, scheduler=True):
        self.bot.services.monitor.status = lambda: Status([], scheduler, self.bot.now, ailments())

    def live(self, seconds):
        clock = self.bot.conversation.clock
        for _ in range(seconds // 10):
            self.vitals.examine()
            self.alarms.check_work()
            clock.now += timedelta(seconds=10)
        return self.bot.services.monitor.status()

    def run_sql(self, statement):
        database = self.bot.services.database
        database.close()  # A pragma holds for one connection, so there must be no other at hand.
        with database.engine.begin() as connection:
            connection.exec_driver_sql(statement)


@pytest.fixture
def patient(bot):
    return Patient(bot)


def test_an_idle_bot_is_well_and_its_checks_leave_no_rows(patient, database):
    assert patient.live(120).healthy
    assert patient.told == []
    for table in (RequestRow, OutboxRow):
        assert database.rows(select(func.count()).select_from(table)) == [(0,)]


@pytest.mark.sqlite
@pytest.mark.parametrize(
    ("fault", "cure", "cause"),
    [
        ("PRAGMA query_only=ON", "PRAGMA query_only=OFF", "只读"),
        ("ALTER TABLE inbox RENAME TO away", "ALTER TABLE away RENAME TO inbox", "inbox"),
        ("ALTER TABLE outbox RENAME TO away", "ALTER TABLE away RENAME TO outbox", "outbox"),
        (
            "CREATE TRIGGER t BEFORE UPDATE ON preferences BEGIN SELECT RAISE(FAIL, 'disk is full'); END",
            "DROP TRIGGER t",
            "磁盘满了",
        ),
    ],
)
def test_a_database_without_writes_is_told_once_with_nothing_due(patient, fault, cure, cause):
    patient.live(10)
    patient.run_sql(fault)
    assert patient.live(10).healthy
    assert not patient.live(20).healthy
    patient.live(180)
    [notice] = patient.told
    assert cause in notice
    patient.run_sql(cure)
    assert patient.live(30).healthy
    assert patient.told[1].startswith("已恢复正常")
    assert len(patient.told) == 2


def test_a_write_that_hangs_is_ill_too(bot, database):
    now = [0]
    vitals = Vitals(bot.conversation.bot, {}, lambda: now[0])
    examining = threading.Thread(target=vitals.examine)
    with database.write():
        examining.start()
        wait_until(lambda: now.insert(0, now[0] + 1) or vitals.ailments())
    examining.join()
    assert vitals.ailments() == []


def test_only_something_graver_makes_a_second_notice(patient):
    for ailments, scheduler in [([PILING], True), ([LOCKED], True), ([], False), ([PILING], True)]:
        patient.report(ailments.copy, scheduler)
        patient.live(60)
    patient.report(list)
    patient.live(60)
    assert [text[:3] for text in patient.told] == ["消息越", "数据库", "已恢复"]


def test_the_cause_shows_in_status_and_doctor(patient, bot, boss, tmp_path):
    patient.report(lambda: [LOCKED])
    in_group = boss.says("状态").text
    assert in_group.startswith("运行有异常")
    assert (LOCKED.summary in in_group, LOCKED.detail in in_group) == (True, False)
    assert LOCKED.detail in bot.member("boss", "王总").says("状态").text
    write_snapshot(tmp_path, Snapshot(at=real_clock(), status=bot.services.monitor.status()))
    with pytest.raises(checks.Fault, match=r"takes no writes \(locked at"):
        checks.check_daemon(read_snapshot(tmp_path))


@pytest.mark.parametrize(("slow", "ill_after_s"), [(False, 50), (True, 310)])
def test_a_request_is_stuck_only_once_its_time_is_over(bot, zhang, slow, ill_after_s):
    began, release = threading.Event(), threading.Event()

    class Router:
        def prepare(self, request):
            return Job(lambda: began.set() or release.wait(10), slow)

    workers = Workers(Router(), bot.services.inbox, slow_patience_s=300)
    for text in ("先", "后"):
        workers.handle(bot.conversation.bot.store(zhang.message(text)))
    assert began.wait(10)
    assert not workers.trouble(time.monotonic() + ill_after_s - 25)
    assert "stuck" in workers.trouble(time.monotonic() + ill_after_s)
    release.set()
    wait_until(lambda: not workers.is_busy())
    assert not workers.trouble(time.monotonic() + ill_after_s)


def test_requests_that_end_without_a_word_are_ill_until_one_is_answered(patient, bot, zhang):
    workers = patient.tenure.workers

    def ill_after(source):
        workers.submit((zhang.chat, 1), source)
        wait_until(lambda: not workers.is_busy())
        return [ailment.work for ailment in patient.vitals.ailments()]

    assert [ill_after(lambda: 1 / 0) for _ in range(3)] == [[], [], [Work.ANSWERING]]
    assert ill_after(lambda: bot.conversation.bot.store(zhang.message("我的提醒"))) == []


@pytest.mark.parametrize(
    ("sends", "ill"),
    [
        ([(0, FAILED)] * 4, True),
        ([(0, SendResult(Outcome.UNKNOWN))] * 4, True),
        ([(chat, REFUSED) for chat in range(4)], True),
        ([(chat, LIMITED) for chat in range(4)], True),
        ([(0, FAILED)] * 2, False),
        ([(0, FAILED)] * 4 + [(0, SENT)], False),
        ([(0, REFUSED)] * 9, False),
        ([(0, LIMITED)] * 9, False),
        ([(chat, HELD) for chat in range(5)], False),
        ([(0, FAILED), (1, SENT)] + [(0, FAILED)] * 9, False),
        ([(0, FAILED), (1, SENT), (0, SENT)] + [(0, FAILED)] * 4, True),
    ],
)
def test_an_account_that_cannot_send_is_told_from_a_chat_that_cannot_be_reached(sends, ill):
    record = Sends()
    for turn, (chat, result) in enumerate(sends):
        record.note(CHATS[chat], result, now=10 * turn)
    assert bool(record.trouble) == ill


def verdicts(waiting, sending=True, per_minute=12):
    backlog, marks = Backlog("qq", per_minute), ""
    for turn, count in enumerate(waiting):
        backlog.note(count, attempts=turn * sending)
        marks += "x" if backlog.ailment else "."
    return marks


def test_a_burst_that_drains_is_well_however_long_it_takes():
    assert "x" not in verdicts([0, 0, 40, *range(300, 0, -2)])
    assert "x" not in verdicts([0, 30, 28, 26, 54, 52, 50, 48, 46, 44, 42, 40, 38, 36])


@pytest.mark.parametrize(
    "waiting",
    [
        [1, 1, 2, 2, *range(30, 0, -2)],
        [1, 1, 30, 31, 31, *range(30, 0, -2)],
        [1, *[0] * 5, *range(30, 18, -2), *range(34, 0, -2)],
    ],
    ids=["replies before it", "replies after it", "a smaller one a minute later"],
)
def test_everyday_traffic_around_a_burst_is_no_growth(waiting):
    assert "x" not in verdicts(waiting)


@pytest.mark.parametrize("times_the_pace", [2, 3, 10])
def test_a_steady_overload_is_ill_within_a_minute(times_the_pace):
    assert verdicts([2 * (times_the_pace - 1) * sample for sample in range(6)]).endswith("x")


def test_a_growing_backlog_is_ill_until_it_shrinks():
    assert verdicts([0, 4, 8, 12, 16, 20, 19, 20, 24, 22, 20, 18, 16, 14]) == ".....xxxxxx..."


def test_bursts_that_pile_up_are_ill_without_a_break():
    marks = verdicts([20 + 8 * minute - 2 * step for minute in range(6) for step in range(6)])
    assert marks == "." * 12 + "x" * 24


def test_a_queue_that_stands_still_is_ill_unless_the_pace_explains_it():
    assert verdicts([0, 1, 1, 1, 1, 1], sending=False) == ".....x"
    assert "x" not in verdicts([1] * 9, sending=False, per_minute=1)


def test_the_backlog_counts_messages_and_leaves_out_chats_in_trouble(bot, database):
    outbox = bot.services.outbox
    for chat, state in [(CHATS[0], Delivery.HELD), (CHATS[1], Delivery.QUEUED)]:
        outbox.put(Letter(chat, "先"))
        with database.write() as session:
            row = session.scalars(select(OutboxRow).filter_by(chat=chat)).one()
            row.state, row.detail = state, "not now"
    outbox.put(*[Letter(CHATS[1], "后"), Letter(CHATS[2], "合", merge="push"), Letter(CHATS[3], "单")] * 4)
    assert count_waiting(database, "qq") == 1 + 4
