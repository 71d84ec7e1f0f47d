"""Decides when an outage, an ailment or a stuck reminder is worth a notice."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import and_, func, or_, select

from runtime.health.settings import NoticeSettings
from services.hub import Services
from services.monitor import Ailment, Status, Work
from services.preferences import DAEMON, Preference
from storage.outbox import GOES_AGAIN
from storage.tables.queues import Delivery, OutboxRow, Priority

_LINK = ""
"""Stands for the whole account, where other keys name one chat."""
_MAX_NAMED = 5
_CALM = timedelta(seconds=10)
"""How long all must be well before that is told, since one fault may give way to the next."""
_STALLED = Ailment(Work.STORING, "提醒调度停止了，多半是数据库连不上或磁盘满了", "the sweep fails or hangs")
_ADVICE = {
    Work.STORING: "已经确认的提醒不会丢，恢复后补发。",
    Work.ANSWERING: "请查看日志，必要时重启。",
    Work.SENDING: "请检查账号是否被限制。",
    Work.KEEPING_UP: "回复和提醒都会晚到。",
}


@dataclass
class _Outage:
    since: datetime
    told: bool = False


@dataclass
class _Illness:
    told: Ailment
    last_seen: datetime


class _Stuck(Preference):
    """Stored, so that a restart does not tell of the same reminders again."""

    section = "stuck"
    told: dict[str, list[str]] = {}


class Alarms:
    def __init__(self, services: Services, settings: NoticeSettings) -> None:
        self._services = services
        self._settings = settings
        self._outages: dict[str, _Outage] = {}
        self._illness: _Illness | None = None
        self._stalled_since: datetime | None = None

    def check_work(self) -> None:
        """One notice for an illness, whatever follows from it. Only something graver makes another."""
        now, notices, illness = self._services.clock(), self._services.notices, self._illness
        status = self._services.monitor.status()
        ailments = [*status.ailments, *self._stall(status, now)]
        if gravest := min(ailments, key=lambda ailment: ailment.work, default=None):
            if illness and illness.told.work <= gravest.work:
                illness.last_seen = now
            else:
                self._illness = _Illness(gravest, now)
                notices.raise_alarm(f"{gravest}。{_ADVICE[gravest.work]}")
        elif illness and status.scheduler_alive and abs(now - illness.last_seen) >= _CALM:
            self._illness = None
            # The first notice may not have reached the chat, so this one says what it was.
            notices.raise_alarm(f"已恢复正常。此前{illness.told.summary}。")

    def _stall(self, status: Status, now: datetime) -> list[Ailment]:
        self._stalled_since = None if status.scheduler_alive else min(self._stalled_since or now, now)
        if self._stalled_since and (now - self._stalled_since).total_seconds() >= self._settings.down_after_s:
            return [_STALLED]
        return []

    def check_links(self) -> None:
        status = self._services.monitor.status()
        if any(ailment.work is Work.STORING for ailment in status.ailments):
            return  # On PostgreSQL each account goes down with the database, and that has been told.
        for account in status.accounts:
            why = f"（{account.detail}）" if account.detail else ""
            self._follow(
                _subject(account.id),
                account.up or account.standby,
                f"连不上{why}。提醒不会丢，连上后补发。",
                "已转为备用，由另一个实例负责。" if account.standby else "已恢复连接。",
            )

    def _follow(self, subject: str, well: bool, trouble: str, recovery: str) -> None:
        now, notices = self._services.clock(), self._services.notices
        if well:
            if (past := self._outages.pop(subject, None)) and past.told:
                notices.raise_alarm(f"{subject}{recovery}")
            return
        outage = self._outages.setdefault(subject, _Outage(now))
        outage.since = min(outage.since, now)  # The clock may have been put back.
        if not outage.told and (now - outage.since).total_seconds() >= self._settings.down_after_s:
            outage.told = True
            since = outage.since.astimezone(self._services.settings.timezone)
            notices.raise_alarm(f"{subject}从 {since:%m-%d %H:%M} 起{trouble}")

    def check_reminders(self) -> None:
        """One notice for an account, or for a chat that holds its pushes, until its backlog has cleared."""
        for account in self._services.monitor.status().accounts:
            if not account.standby:
                self._check_backlog(account.id, account.up)

    def _check_backlog(self, account: str, up: bool) -> None:
        services, (backlog, causes) = self._services, self._backlog(account, up)
        told = set(services.preferences.get(DAEMON, _Stuck).told.get(account, []))
        new = backlog.keys() - told
        # A link that is up is working its backlog off, and the sender tells of what fails there.
        if not ((outage := self._outages.get(_subject(account))) and outage.told):
            new.discard(_LINK)
        if (known := (told & backlog.keys()) | new) == told:
            return
        with services.database.transaction():
            everyone = services.preferences.get(DAEMON, _Stuck).told
            services.preferences.update(DAEMON, _Stuck, told=everyone | {account: sorted(known)})
            if _LINK in new:
                services.notices.tell_admins(
                    f"账号 {account} 连不上，有 {backlog[_LINK]} 条提醒到点了还没送达，连上后补发。"
                )
            for cause in sorted({causes[chat] for chat in new - {_LINK}}):
                chats = sorted(chat for chat in new if causes.get(chat) == cause)
                names = "、".join(chats[:_MAX_NAMED]) + (" 等" if len(chats) > _MAX_NAMED else " ")
                services.notices.tell_admins(
                    f"发往 {names}的 {sum(backlog[chat] for chat in chats)} 条提醒还没送达：{cause}。"
                )

    def _backlog(self, account: str, up: bool) -> tuple[dict[str, int], dict[str, str]]:
        """How many pushes are stuck, and why the platform shuts each chat that has some."""
        before = self._services.clock() - timedelta(seconds=self._settings.stuck_after_s)
        waiting = OutboxRow.state.in_([Delivery.QUEUED, Delivery.SENDING, Delivery.HELD])
        tries = func.max(OutboxRow.failures + OutboxRow.unknowns)
        kind = OutboxRow.chat, OutboxRow.state, OutboxRow.priority
        query = (
            select(*kind, func.count(), func.max(OutboxRow.detail), tries)
            .filter_by(account=account)
            .where(and_(or_(waiting, GOES_AGAIN), OutboxRow.queued_at <= before))
            .group_by(*kind)
            # Replies come first: a push that waits for its confirmation is never tried, so only that knows why.
            .order_by(OutboxRow.priority.desc(), OutboxRow.chat, OutboxRow.state)
        )
        backlog, causes = Counter[str](), {}
        for chat, state, priority, count, detail, tried in self._services.database.rows(query):
            if state == Delivery.HELD:
                causes[str(chat)] = "平台要等对方先发一条消息，才允许我发"
            elif up and detail and not tried:  # A mute costs no try, so the sender never tells of it.
                causes[str(chat)] = f"平台暂时不让发（{detail}），之后会补发"
            if priority == Priority.PUSH:
                backlog[str(chat) if str(chat) in causes else _LINK] += count
        return backlog, causes


def _subject(account: str) -> str:
    return f"账号 {account} "
