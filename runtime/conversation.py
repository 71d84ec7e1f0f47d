"""The real pipeline on a virtual clock and one thread, for replays, evaluation and tests."""

from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from datetime import datetime

from loguru import logger

from platforms.messages import Message, Outgoing
from platforms.scripted import ScriptedPlatform
from runtime.bot import Account, Bot
from runtime.data_folder import temporary_database
from runtime.intake import Intake
from runtime.sender import Sender
from runtime.settings import Settings
from services.clock import VirtualClock
from storage.database import Database
from storage.identity import Chat
from storage.inbox import Request
from storage.tables.base import Json


@dataclass(frozen=True, slots=True)
class Said:
    """A text that the bot sent. Its `message` also has the file that followed it."""

    at: datetime
    message: Outgoing
    is_reply: bool
    calls: list[Json]
    """The journal of the request that it answers. Only the request's first message has it."""


class Conversation:
    def __init__(
        self, settings: Settings, database: Database, start: datetime, *, groups_start_full: bool = True
    ) -> None:
        self.account = settings.account_ids[0]
        self.clock = VirtualClock(start)
        self.platform = ScriptedPlatform()
        self.bot = Bot(
            settings,
            database,
            self.clock,
            {self.account: Account(self.platform)},
            groups_start_full=groups_start_full,
        )
        self._intake = Intake(self.bot, commands_per_minute=0)
        self._sender = Sender(self.account, self.bot.accounts[self.account], self.bot.services)
        self._requests: deque[Request] = deque()
        self.bot.on_request = self._requests.append

    def advance(self, to: datetime) -> Iterator[Said]:
        """Move the clock. Whatever falls due on the way fires at its own time."""
        firing = self.bot.services.firing
        while (due := firing.next_due()) and due <= to:
            self.clock.now = max(due, self.clock())
            firing.fire_due(self.clock())
            yield from self.settle()
        self.clock.now = to

    def hear(self, message: Message) -> Iterator[Said]:
        message = self.platform.notice(message)
        if request := self._intake.admit(self._intake.address(message)):
            self._requests.append(request)
        yield from self.settle()

    def settle(self) -> Iterator[Said]:
        """Handle the waiting requests, and send all that is queued."""
        services, reported = self.bot.services, set[int]()
        while self._requests:
            request = self._requests.popleft()
            with logger.contextualize(request=request.id):
                self.bot.router.prepare(request).run()
        while not self._sender.step():
            pass
        for message in _with_files(self.platform.take_sent()):
            request_id = services.outbox.request_of(message.key)
            row = services.inbox.get(request_id) if request_id and request_id not in reported else None
            reported.add(request_id or 0)
            yield Said(self.clock(), message, request_id is not None, row.calls if row else [])


def _with_files(sent: list[Outgoing]) -> list[Outgoing]:
    """A file joins the last text of its chat, so that a reply or a push counts once, with or without one."""
    messages: list[Outgoing] = []
    last: dict[Chat, int] = {}
    for message in sent:
        if message.file and (at := last.pop(message.chat, None)) is not None:
            messages[at] = replace(messages[at], file=message.file)
        else:
            last |= {} if message.file else {message.chat: len(messages)}
            messages.append(message)
    return messages


@contextmanager
def temporary_conversation(settings: Settings, start: datetime) -> Iterator[Conversation]:
    with temporary_database() as database:
        conversation = Conversation(settings, database, start)
        with closing(conversation.bot.services):
            yield conversation
