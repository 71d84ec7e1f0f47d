"""Builds the services and hands each what it needs."""

from collections.abc import Collection, Mapping
from datetime import datetime
from typing import Protocol

from loguru import logger

from chinese import Workdays
from services.access import Access, AllowList
from services.assistant import Assistant
from services.attendance import Attendance
from services.chatlog import ChatLog
from services.clock import Clock
from services.directory import Directory
from services.erasure import Erasure
from services.feeds import Feeds
from services.history import History
from services.knocks import Knocks
from services.ledger.facade import Ledger
from services.mcp.servers import Servers
from services.monitor import Monitor
from services.news import News
from services.notices import Notices
from services.parcels import Parcels
from services.preferences import Preferences
from services.reminders import Firing, Insisting, Reminder, Reminders, Timetable
from services.reminders.ahead import Ahead
from services.reminders.load import Load
from services.reminders.rounds import Rounds
from services.reports import Fragments
from services.reports.owing import Owing
from services.roasts import Roasts
from services.search import Search
from services.senses.pictures import Pictures
from services.settings import ServiceSettings
from services.switches import Switches
from services.topics import Topics
from services.weather import Weather
from services.web import Web
from services.welcome import Welcome
from storage.changes import Changes
from storage.database import Database
from storage.identity import Chat, Member, Roster
from storage.inbox import Inbox
from storage.outbox import Outbox


class FileUnavailable(Exception):
    """The text tells the member why."""


class RemoteFile(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def ref(self) -> str: ...


class Host(Protocol):
    """What the services ask of the process that they run in."""

    def max_text(self, account: str) -> int: ...

    def max_upload(self, account: str) -> int: ...

    def keep_days(self) -> int:
        """How long a message is kept once it is settled."""

    def send_per_minute(self, account: str) -> int:
        """0 where sends are not paced."""

    def roster(self, chat: Chat) -> Roster | None: ...

    def fetch(self, chat: Chat, name: str, ref: str, max_bytes: int) -> bytes:
        """As `Platform.fetch`."""

    def transcribe(self, chat: Chat, name: str, ref: str) -> str | None:
        """As `Transcriber.transcribe`. None where the platform is not one."""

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
        *,
        groups_start_full: bool = False,
    ) -> None:
        self._host = host
        self.settings = settings
        self.database = database
        self.clock = clock
        self.workdays = Workdays(settings.workdays)

        self.changes = Changes(database)
        self.inbox = Inbox(database, clock)
        self.outbox = Outbox(database, clock, host.max_text, host.on_queued)
        self.parcels = Parcels(self.outbox, host.max_upload, host.keep_days())
        self.preferences = Preferences(database)
        self.switches = Switches(self.preferences, groups_start_full=groups_start_full)
        self.monitor = Monitor(database, clock)
        self.topics = Topics(database, clock)
        self.access = Access(self.preferences, clock, admins, accounts)
        self.directory = Directory(self.preferences, host.roster, settings.timezone)
        self.knocks = Knocks(database, self.preferences)
        self.notices = Notices(database, self.access, self.outbox, list(accounts))

        self.timetable = Timetable(self.workdays, self.preferences)
        self.reminders = Reminders(database, clock, self.timetable, self.outbox, host.on_scheduled)
        self.ahead = Ahead(database, self.reminders, self.timetable, self.directory, self.access)
        self.feeds = Feeds(self.preferences)
        self.rounds = Rounds(database, self.timetable)
        self.load = Load(self.reminders, self.timetable, self.outbox, clock, host.send_per_minute)
        self.insisting = Insisting(database, clock, self.outbox, self.topics, host.on_scheduled)
        self.firing = Firing(
            database, self.timetable, self.outbox, self.insisting, self.notices, host.queue_call
        )

        self.assistant = Assistant(settings, database, clock, self.preferences, self.notices)
        self.history = History(database, clock, self.preferences, settings.chat.history_turns)

        self.attendance = Attendance(database, clock, self.preferences, self.directory, self.workdays)
        self.fragments = Fragments(database, clock)
        self.owing = Owing(self.fragments, self.attendance, self.directory)
        self.ledger = Ledger(database, clock, self.preferences, self.workdays, self.assistant)

        self.pictures = Pictures()
        self.web = Web(clock)
        self.weather = Weather(settings.weather, self.web, self.preferences)
        self.news = News(settings.news, self.web)
        self.search = Search(settings.search, self.web)
        self.mcp = Servers(settings.mcp)
        self.chatlog = ChatLog(database, clock, self.preferences)
        self.roasts = Roasts(self.preferences)
        self.welcome = Welcome(database, self.preferences, self.directory, self.outbox)
        self.erasure = Erasure(
            database,
            clock,
            self.preferences,
            self.directory,
            self.outbox,
            self.reminders,
            self.ledger.books,
            self.roasts,
        )

    def close(self) -> None:
        self.assistant.close()
        self.web.close()
        self.mcp.close()

    def platform_transcript(self, chat: Chat, voice: RemoteFile) -> str | None:
        return self._host.transcribe(chat, voice.name, voice.ref)

    def fetch_file(self, chat: Chat, file: RemoteFile, max_bytes: int) -> bytes:
        """It waits on the network, so call it before the first write of a transaction."""
        try:
            content = self._host.fetch(chat, file.name, file.ref, max_bytes)
        except OSError as error:
            logger.warning("A file could not be fetched: {}", error)
            raise FileUnavailable("没能取到这个文件，请再发一次。") from error
        if len(content) > max_bytes:
            raise FileUnavailable(f"文件太大了，最多 {max_bytes / 2**20:.0f} MB。")
        return content
