"""Builds the services and hands each what it needs."""

from collections.abc import Collection, Mapping
from datetime import datetime
from typing import Protocol

from chinese import Workdays
from services.access import Access, AllowList
from services.assistant import Assistant
from services.attendance import Attendance
from services.clock import Clock
from services.directory import Directory
from services.history import History
from services.notices import Notices
from services.preferences import Preferences
from services.reminders import Firing, Insisting, Reminder, Reminders, Timetable
from services.reports import Fragments
from services.settings import ServiceSettings
from services.topics import Topics
from storage.database import Database
from storage.identity import Chat, Member, Roster
from storage.inbox import Inbox
from storage.outbox import Outbox


class Host(Protocol):
    """What the services ask of the process that they run in."""

    def max_text(self, account: str) -> int: ...

    def roster(self, chat: Chat) -> Roster | None: ...

    def on_queued(self, account: str) -> None:
        """Something was committed to this account's outbox."""

    def on_scheduled(self, at: datetime) -> None:
        """Something was committed that falls due at this time."""

    def queue_call(self, reminder: Reminder, due_at: datetime) -> None:
        """Store the inbox job of a scheduled function."""


class Services:
    def __init__(
        self,
        settings: ServiceSettings,
        database: Database,
        clock: Clock,
        host: Host,
        admins: Collection[Member],
        accounts: Mapping[str, AllowList],
    ) -> None:
        self.settings = settings
        self.database = database
        self.clock = clock
        self.workdays = Workdays(settings.workdays)

        self.inbox = Inbox(database, clock)
        self.outbox = Outbox(database, clock, host.max_text, host.on_queued)
        self.preferences = Preferences(database)
        self.topics = Topics(database, clock)
        self.access = Access(self.preferences, clock, admins, accounts)
        self.directory = Directory(self.preferences, host.roster, settings.timezone)
        self.notices = Notices(self.access, self.outbox, list(accounts))

        self.timetable = Timetable(self.workdays, self.preferences)
        self.reminders = Reminders(database, clock, self.timetable, self.outbox, host.on_scheduled)
        self.insisting = Insisting(database, clock, self.outbox, self.topics, host.on_scheduled)
        self.firing = Firing(
            database, self.timetable, self.outbox, self.insisting, self.notices, host.queue_call
        )

        self.assistant = Assistant(settings, database, clock, self.preferences, self.notices)
        self.history = History(database, clock, self.preferences, settings.chat.history_turns)

        self.attendance = Attendance(database, clock, self.preferences, self.directory, self.workdays)
        self.fragments = Fragments(database, clock)
