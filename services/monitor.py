"""Figures on how the bot is doing, for the dashboard, the metrics and 状态."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import IntEnum
from typing import NamedTuple

from sqlalchemy import func, select

from services.clock import Clock
from storage.database import Database
from storage.outbox import MAY_RETRY
from storage.tables.chats import TokenUseRow
from storage.tables.queues import Delivery, OutboxRow, Priority, RequestRow, Route
from storage.tables.reminders import ReminderRow

WINDOW = timedelta(days=1)
_LATENESS_SAMPLE = 5000


@dataclass(frozen=True, slots=True)
class AccountStatus:
    id: str
    platform: str
    up: bool
    detail: str = ""
    last_message_at: datetime | None = None
    standby: bool = False
    """Another daemon holds the account."""
    since: datetime | None = None
    """When it last went up or down."""


class Work(IntEnum):
    """The gravest first: when one stops, those after it may follow."""

    STORING = 0
    ANSWERING = 1
    SENDING = 2
    KEEPING_UP = 3


@dataclass(frozen=True, slots=True)
class Ailment:
    """Work that is not getting done."""

    work: Work
    summary: str
    """In Chinese, and fit for a group to read."""
    detail: str
    """For the operator. It may quote the database or the platform."""
    since: datetime | None = None

    def __str__(self) -> str:
        return f"{self.summary}（{self.detail}）"


@dataclass(frozen=True, slots=True)
class Status:
    """What only the running process knows."""

    accounts: list[AccountStatus]
    scheduler_alive: bool
    started_at: datetime
    ailments: list[Ailment] = field(default_factory=list)
    since: datetime | None = None
    """When it last became healthy, or stopped being so."""

    @property
    def healthy(self) -> bool:
        linked = all(account.up or account.standby for account in self.accounts)
        return linked and self.scheduler_alive and not self.ailments


class Figures(NamedTuple):
    """`routes` and `lateness_s` cover the last `WINDOW`."""

    unfinished_requests: int
    waiting_messages: int
    troubled_messages: int
    active_reminders: int
    routes: dict[str, int]
    lateness_s: list[float]
    """From due to sent, in order."""
    tokens_by_day: dict[str, int]

    @property
    def share_without_model(self) -> float | None:
        direct, model = self.routes.get(Route.DIRECT, 0), self.routes.get(Route.MODEL, 0)
        return direct / (direct + model) if direct + model else None

    def lateness(self, quantile: float) -> float | None:
        return self.lateness_s[round(quantile * (len(self.lateness_s) - 1))] if self.lateness_s else None


class Monitor:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        idle = Status([], scheduler_alive=True, started_at=clock())
        self.status: Callable[[], Status] = lambda: idle
        """The daemon puts its own here."""

    def figures(self) -> Figures:
        since, count = self._clock() - WINDOW, select(func.count())
        pushes = (
            select(OutboxRow.due_at, OutboxRow.settled_at)
            .filter_by(state=Delivery.SENT, priority=Priority.PUSH)
            .where(OutboxRow.settled_at > since)
            .order_by(OutboxRow.id.desc())
            .limit(_LATENESS_SAMPLE)
        )
        routes = (
            select(RequestRow.route, func.count())
            .where(RequestRow.finished_at > since)
            .group_by(RequestRow.route)
        )
        tokens = select(TokenUseRow.day, func.sum(TokenUseRow.tokens)).group_by(TokenUseRow.day)
        waiting = OutboxRow.state.in_([Delivery.QUEUED, Delivery.SENDING])
        with self._database.read() as session:
            return Figures(
                unfinished_requests=session.scalar(count.where(RequestRow.finished_at.is_(None))) or 0,
                waiting_messages=session.scalar(count.where(waiting)) or 0,
                troubled_messages=session.scalar(count.where(MAY_RETRY)) or 0,
                active_reminders=session.scalar(count.where(ReminderRow.next_at.is_not(None))) or 0,
                routes={route or "": total for route, total in session.execute(routes)},
                lateness_s=sorted(
                    (sent - due).total_seconds() for due, sent in session.execute(pushes) if due and sent
                ),
                tokens_by_day={
                    day: int(total) for day, total in session.execute(tokens.order_by(TokenUseRow.day))
                },
            )
