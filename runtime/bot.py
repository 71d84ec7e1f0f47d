"""The parts joined up, without threads. The daemon and a replay each drive one of these."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from datetime import datetime

from function_calls.journal import Entry
from function_calls.registry import Registry
from function_calls.router import FunctionCallRouter
from function_calls.spec import FunctionCall, Via
from platforms.base import Capabilities, Platform, Transcriber
from platforms.messages import Attachment, Message
from runtime.settings import Settings
from services.access import AllowList
from services.clock import Clock
from services.hub import Services
from services.reminders import Reminder
from storage.database import Database
from storage.identity import Chat, Member, Roster
from storage.inbox import Request

EVERY_CHAT = AllowList(groups=["*"], private=["*"])


@dataclass(slots=True)
class Account:
    platform: Platform
    allowed: AllowList = EVERY_CHAT
    send_per_minute: int = 0
    reconnect: Callable[[], Platform] | None = None
    """Makes a new platform, since a stopped one cannot start again. Without it, the one there is runs on."""


class Bot:
    """Whoever drives it sets the three `on_` callbacks, which are called after a commit."""

    def __init__(
        self,
        settings: Settings,
        database: Database,
        clock: Clock,
        accounts: Mapping[str, Account],
        extra_admins: Collection[Member] = (),
        *,
        groups_start_full: bool = False,
        registry: Registry | None = None,
    ) -> None:
        registry = registry or settings.registry()
        self.extra_admins = extra_admins
        self.groups_start_full = groups_start_full
        self.settings = settings
        self.accounts = accounts
        self.on_request: Callable[[Request], None] = _ignore
        self.on_queued: Callable[[str], None] = _ignore
        self.on_scheduled: Callable[[datetime], None] = _ignore
        admins = [*map(settings.member, settings.admins), *extra_admins]
        allowed = {name: account.allowed for name, account in accounts.items()}
        self.services = Services(
            settings, database, clock, _Host(self), admins, allowed, groups_start_full=groups_start_full
        )
        self.router = FunctionCallRouter(self.services, registry, self.capabilities)

    def capabilities(self, account: str) -> Capabilities:
        """An account that has left the settings may still have stored reminders."""
        known = self.accounts.get(account)
        return known.platform.capabilities if known else Capabilities()

    def store(self, message: Message, entries: Collection[Entry] = ()) -> Request | None:
        """Put a message in the inbox, with its calls if they are known. None for a redelivery."""
        journal = [entry.model_dump(mode="json", exclude_defaults=True) for entry in entries]
        stored = message.model_dump(mode="json", exclude_defaults=True)
        return self.services.inbox.add(message.chat, message.id, message.sender, stored, journal)


class _Host:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot

    def max_text(self, account: str) -> int:
        return self._bot.capabilities(account).max_text

    def max_upload(self, account: str) -> int:
        return self._bot.capabilities(account).max_upload

    def keep_days(self) -> int:
        return self._bot.settings.limits.keep_days

    def send_per_minute(self, account: str) -> int:
        known = self._bot.accounts.get(account)
        return known.send_per_minute if known else 0

    def roster(self, chat: Chat) -> Roster | None:
        known = self._bot.accounts.get(chat.account)
        return known.platform.roster(chat.id) if known else None

    def fetch(self, chat: Chat, name: str, ref: str, max_bytes: int) -> bytes:
        return self._bot.accounts[chat.account].platform.fetch(Attachment(name=name, ref=ref), max_bytes)

    def transcribe(self, chat: Chat, name: str, ref: str) -> str | None:
        platform = self._bot.accounts[chat.account].platform
        return (
            platform.transcribe(Attachment(name=name, ref=ref)) if isinstance(platform, Transcriber) else None
        )

    def on_queued(self, account: str) -> None:
        self._bot.on_queued(account)

    def on_scheduled(self, at: datetime) -> None:
        self._bot.on_scheduled(at)

    def queue_call(self, reminder: Reminder, due_at: datetime) -> None:
        message = Message(
            id=f"schedule {reminder.id} {due_at.isoformat()} queued {self._bot.services.clock().isoformat()}",
            chat=reminder.chat,
            sender_id=reminder.creator.id,
            sender_name=reminder.creator_name,
            at=due_at,
            text=reminder.content,
            to_bot=True,
        )
        call = FunctionCall.model_validate({**(reminder.call or {}), "via": Via.SCHEDULE})
        if request := self._bot.store(message, [Entry(call=call, schedule_id=reminder.id)]):
            self._bot.services.database.after_commit(lambda: self._bot.on_request(request))


def _ignore(_: object) -> None:
    pass
