"""Brings in what was written to one account while its link was down."""

import threading
from collections.abc import Callable
from datetime import datetime, timedelta

from loguru import logger

from platforms.base import Historian
from platforms.messages import Message
from runtime.bot import Bot
from services.preferences import Preference
from storage.identity import Chat

MAX_CHATS = 200
MAX_MESSAGES = 300
"""From one chat, its members' talk included."""
TRIES = 3
_RETRY_AFTER = timedelta(seconds=30)
_SKEW = timedelta(seconds=30)
"""How far the platform's clock may lag behind ours before a live message passes for a missed one."""
_BACKLOG_LASTS = timedelta(minutes=5)
"""After this, a message that looks old says more about a wrong clock than about an outage."""
_UNNOTICED = timedelta(minutes=2)
"""How long a dead link may still look alive."""
_MARK_EVERY = timedelta(minutes=5)


class _Heard(Preference):
    section = "heard"
    until: datetime | None = None
    """Nothing that was written before this is missing."""


class CatchUp:
    """A platform with a cursor hands its backlog over by itself. A `Historian` is asked, chat by chat."""

    def __init__(
        self, account: str, bot: Bot, deliver: Callable[[Message], None], has_stored_all: Callable[[], bool]
    ) -> None:
        self.wake = threading.Event()
        self._account = account
        self._bot = bot
        self._services = bot.services
        self._deliver = deliver
        self._has_stored_all = has_stored_all
        self._up_since: datetime | None = None
        self._latest: datetime | None = None
        """When the newest live message was written."""
        self._caught_up: datetime | None = None
        """The `_up_since` of the connection whose gap has been filled."""
        self._owed: dict[Chat, int] | None = None
        """The chats still to ask, with the tries that each has left."""
        self._retry_at: datetime | None = None
        self._stepped: datetime | None = None
        self._trusted_from: datetime | None = None

    def note_link(self) -> None:
        if not self._bot.accounts[self._account].platform.link.up:
            self._up_since = None
        elif self._up_since is None:
            self._up_since, self._owed, self._retry_at = self._services.clock(), None, None
            self.wake.set()

    def label(self, message: Message) -> Message:
        """Tell a backlog from live messages, as each arrives."""
        now = self._services.clock()
        since = self._up_since or now
        if message.at < since - _SKEW and abs(now - since) < _BACKLOG_LASTS:
            return message.model_copy(update={"missed": True})
        self._latest = message.at
        return message

    def run(self, ended: threading.Event) -> None:
        while not ended.is_set():
            self.wake.clear()
            with logger.catch(message=f"Catching up on {self._account} failed"):
                self.step(ended)
            self.wake.wait(_RETRY_AFTER.total_seconds())

    def step(self, ended: threading.Event) -> None:
        """The mark moves on only once the gap is filled and stored, so a crash on the way loses nothing."""
        self.note_link()
        platform, connection = self._bot.accounts[self._account].platform, self._up_since
        if connection is None or not isinstance(platform, Historian):
            return
        now, mark = self._services.clock(), self._services.preferences.get(self._account, _Heard).until
        stepped, self._stepped = self._stepped, now
        if stepped and now - stepped > _MARK_EVERY:
            # The machine has slept, or the like. A link that died meanwhile still looks alive.
            self._trusted_from = now + _UNNOTICED
        if self._caught_up != connection:
            if mark and (reach := self._bot.settings.limits.catch_up):
                if self._retry_at and now < self._retry_at <= now + _RETRY_AFTER:
                    return
                since = max(min(mark, connection) - _SKEW, now - reach)
                if not self._fill(platform, since, connection, ended):
                    return
            self._caught_up = connection
            # Before the first run there is nothing to miss, and what was said then was not said to this bot.
            if mark is None or self._has_stored_all():
                self._mark(connection)
        elif self._trusted_from and now < self._trusted_from <= now + _UNNOTICED:
            return
        elif mark is None or (abs(now - mark) >= _MARK_EVERY + _UNNOTICED and self._has_stored_all()):
            self._mark(max(now - _UNNOTICED, min(self._latest or connection, now)))

    def _fill(
        self, platform: Historian, since: datetime, connection: datetime, ended: threading.Event
    ) -> bool:
        owed = self._owed = dict.fromkeys(self._chats(), TRIES) if self._owed is None else self._owed
        for chat in list(owed):
            if ended.is_set() or self._up_since != connection:
                return False
            try:
                messages = platform.history(chat, since, MAX_MESSAGES)
            except OSError as error:
                owed[chat] -= 1
                if owed[chat]:
                    continue
                logger.warning(
                    "What was written in {} while the link was down is out of reach: {}", chat, error
                )
                messages = []
            for message in messages:
                self._deliver(message.model_copy(update={"missed": True}))
            del owed[chat]
        self._retry_at = self._services.clock() + _RETRY_AFTER
        return not owed and self._up_since == connection

    def _chats(self) -> list[Chat]:
        """Those that have asked for something lately come first. A stranger's private chat cannot be known."""
        services, name = self._services, self._account
        allowed = self._bot.accounts[name].allowed
        known = [
            *services.inbox.chats(),
            *services.directory.groups(),
            *(Chat(name, key, is_group=True) for key in allowed.groups),
            *(Chat(name, key, is_group=False) for key in allowed.private),
            *(admin.private_chat for admin in services.access.admins(name)),
        ]
        ours = (chat for chat in dict.fromkeys(known) if chat.account == name and chat.id != "*")
        return [chat for chat in ours if services.access.allows(chat)][:MAX_CHATS]

    def _mark(self, until: datetime) -> None:
        self._services.preferences.update(self._account, _Heard, until=until)
