"""Decides which incoming messages are for the bot, and stores those."""

import json
import re
import threading
from collections import deque
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime, timedelta

from loguru import logger
from sqlalchemy.exc import SQLAlchemyError

from function_calls.addressing import after_name
from function_calls.journal import Entry
from function_calls.spec import FunctionCall
from platforms.base import Historian
from platforms.messages import Mention, Message
from runtime.bot import Bot
from services.chatlog import Line
from storage.identity import OPERATOR, Chat, Member
from storage.inbox import Request
from storage.outbox import Letter
from storage.tables.queues import Route

MAX_COMMAND = 4000
_MINUTE = timedelta(minutes=1)
_MAX_TRACKED = 10_000
_NOTED_AGAIN_AFTER = timedelta(minutes=10)
"""A busy group that is not enabled must not cost a write for each message."""


class Intake:
    def __init__(self, bot: Bot, commands_per_minute: int) -> None:
        self._bot = bot
        self._services = bot.services
        self._limit = commands_per_minute
        self._recent: dict[Member, deque[tuple[datetime, Chat, str]]] = {}
        self._warned: set[Member] = set()
        self._turned_away: dict[Chat, datetime] = {}
        """The chats that the log has named as not enabled, oldest first, and when each was last noted."""
        self._too_old: set[tuple[Chat, str]] = set()
        self._with_history = {
            name
            for name, account in bot.accounts.items()
            if bot.settings.limits.catch_up and isinstance(account.platform, Historian)
        }
        self._lock = threading.Lock()

    def address(self, message: Message) -> Message:
        """A message that starts with the bot's name is for the bot."""
        if any(message.text.lstrip().startswith(f"@{mention.name}") for mention in message.mentions):
            return message
        if (text := after_name(message.text, self._bot.settings.name)) is not None:
            return message.model_copy(update={"text": text, "to_bot": True})
        return message

    def admit(self, message: Message) -> Request | None:
        """Store a message that `address` has seen, if it is for the bot. None if there is nothing to do."""
        services = self._services
        if message.sender_id == OPERATOR or message.by_operator:  # No platform speaks for the dashboard.
            return None
        if message.kind in ("recall", "join"):
            self._note_event(message)
            return None
        if not services.access.allows(message.chat):
            return self._knock(message)
        if message.missed and services.clock() - message.at > self._bot.settings.limits.catch_up:
            self._turn_down_as_old(message)
            return None
        if self._too_old:
            self._too_old.discard((message.chat, message.sender_id))
        if message.chat.is_group:
            services.directory.note_group(message.chat)
        if message.kind == "picture" and message.text and not message.to_bot:
            # Its words are talk like any other, but nobody asked the bot to look.
            message = message.model_copy(update={"kind": "text", "attachment": None})
        is_handed_over = message.to_bot and (message.text or message.attachment)
        if message.kind != "text" and message.chat.is_group and not is_handed_over:
            return None
        if not message.to_bot:
            self._keep(message)
            return self._store_with(message, self._bot.router.overhear(message))
        if not self._within_rate(message):
            return None
        if len(message.text) > MAX_COMMAND:
            self._refuse(message, f"这条消息太长了，我没有处理。一次最多 {MAX_COMMAND} 个字。")
            return None
        return self._store(message)

    def _knock(self, message: Message) -> Request | None:
        chat = message.chat
        if message.to_bot and (calls := self._bot.router.knock(message)):
            return self._store_with(message, calls)
        now = self._services.clock()
        with self._lock:
            noted_at = self._turned_away.get(chat)
            if noted_at and abs(now - noted_at) < _NOTED_AGAIN_AFTER:
                return None
            self._turned_away[chat] = now
            if len(self._turned_away) > _MAX_TRACKED:
                del self._turned_away[next(iter(self._turned_away))]
        if noted_at is None:
            kind = "group" if chat.is_group else "private chat"
            logger.warning("Ignored a message from a {} that is not enabled. {}", kind, self._way_in(chat))
        name = self._services.directory.title(chat) if chat.is_group else message.sender_name
        self._services.knocks.note(chat, name, now)
        return None

    def _way_in(self, chat: Chat) -> str:
        chat_id = json.dumps(chat.id, ensure_ascii=False)  # Quoted as YAML wants it, and on one line.
        by_admin = "an admin mentions the bot there and says 启用本群"
        if self._services.access.switched(chat) is False:
            how = by_admin if chat.is_group else "use the dashboard"
            return f"{chat_id} of account {chat.account} was switched off. To enable it, {how}."
        key, other_way = ("groups", f"; or {by_admin}") if chat.is_group else ("private", "")
        return f"To enable it, add {chat_id} to `{key}` of account {chat.account} and restart{other_way}."

    def _turn_down_as_old(self, message: Message) -> None:
        """A member hears of it once in each chat, however many such messages they left."""
        lane, inbox = (message.chat, message.sender_id), self._services.inbox
        if message.to_bot and lane not in self._too_old and not inbox.has(message.chat, message.id):
            self._too_old.add(lane)
            since = self._services.clock() - self._bot.settings.limits.catch_up
            until = since.astimezone(self._services.directory.zone(message.sender))
            self._refuse(
                message,
                f"我离线太久了，你在{until.month}月{until.day}日 {until:%H:%M} 以前发的消息没有办。还需要的话请再说一次。",
            )

    def _note_event(self, message: Message) -> None:
        services, chat = self._services, message.chat
        if message.kind == "recall":
            services.chatlog.recall(chat, message.recalled_id)
        elif chat.is_group and services.access.allows(chat):
            services.welcome.greet(chat, message.id, [(new.id, new.name) for new in message.mentions])

    def _keep(self, message: Message) -> None:
        """Only talk among members is history: a command may hold a secret, and would match its own search."""
        chatlog = self._services.chatlog
        if not message.missed and chatlog.days(message.chat) and (text := message.text.strip()):
            name = self._named(message).sender_name
            chatlog.record(message.chat, message.id, Line(message.at, message.sender_id, name, text))

    def _store_with(self, message: Message, calls: list[FunctionCall]) -> Request | None:
        if not calls or not self._within_rate(message):
            return None
        return self._store(message, [Entry(call=call) for call in calls])

    def _store(self, message: Message, entries: Collection[Entry] = ()) -> Request | None:
        message = self._named(message)
        # If a power cut takes the request before its effect is flushed, catching up fetches it again.
        with self._services.database.sharing_flush(wanted=message.chat.account in self._with_history):
            request = self._bot.store(message, entries)
        if request:
            names = {mention.id: mention.name for mention in message.mentions}
            with suppress(SQLAlchemyError):  # The request is stored, and must not be lost over a name.
                self._services.directory.keep_names(
                    message.chat, names | {message.sender_id: message.sender_name}
                )
        return request

    def _named(self, message: Message) -> Message:
        if not self._bot.capabilities(message.chat.account).names:
            message = self._with_chosen_names(message)
        if message.sender_name or not message.chat.is_group:
            return message
        return message.model_copy(
            update={"sender_name": self._services.directory.name(message.chat, message.sender_id)}
        )

    def _with_chosen_names(self, message: Message) -> Message:
        directory, mentions = self._services.directory, list(message.mentions)
        if message.chat.is_group and "@" in message.text:
            ids = {name: key for key, name in directory.chosen_names(message.chat.account).items()}
            for name in ids.keys() - {mention.name for mention in mentions}:
                if re.search(rf"@{re.escape(name)}(?!\w)", message.text):
                    mentions.append(Mention(id=ids[name], name=name))
            mentions.sort(key=lambda mention: message.text.find(f"@{mention.name}"))
        name = directory.chosen_name(message.sender) or message.sender_name
        return message.model_copy(update={"sender_name": name, "mentions": tuple(mentions)})

    def _within_rate(self, message: Message) -> bool:
        """The first command over the limit is told so; answering each would be a flood of our own."""
        if not self._limit or self._services.inbox.has(message.chat, message.id):
            return True  # A redelivery is dropped as it is stored, and costs the member nothing.
        # A backlog arrives all at once, but was not written so.
        now, member = message.at if message.missed else self._services.clock(), message.sender
        with self._lock:
            if len(self._recent) > _MAX_TRACKED:
                self._recent = {
                    key: times for key, times in self._recent.items() if now - times[-1][0] < _MINUTE
                }
            times = self._recent.setdefault(member, deque(maxlen=self._limit))
            if any(counted[1:] == (message.chat, message.id) for counted in times):
                return True  # The database failed as it was stored, and this is another try.
            if len(times) < self._limit or abs(now - times[0][0]) >= _MINUTE:
                times.append((now, message.chat, message.id))
                self._warned.discard(member)
                return True
            warn = member not in self._warned
            self._warned.add(member)
        if warn and self._services.access.allows(message.chat):
            logger.warning("{} is over the limit of commands a minute", member)
            self._refuse(
                message,
                f"你发得太快了，一分钟最多 {self._limit} 条。这条和紧接着的几条我都不会处理，请稍后再发。",
            )
        return False

    def _refuse(self, message: Message, text: str) -> None:
        services = self._services
        with services.database.transaction():
            if request := self._bot.store(message.model_copy(update={"text": message.text[:100]})):
                at_list = message.sender_id if message.chat.is_group else ""
                services.outbox.put(Letter(message.chat, text, at_list, request_id=request.id))
                services.inbox.finish(request.id, calls=[], route=Route.UNANSWERED, reply=text, steps=[])
