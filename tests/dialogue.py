"""Talks to the real bot, on a real database and a virtual clock.

zhang = bot.member("zhang", "张三", group="team")
assert "开会" in zhang.says("明天下午3点提醒我开会").text
[push] = bot.wait_until("2026-03-03 15:00")
"""

import itertools
from dataclasses import dataclass
from datetime import datetime, timedelta

from platforms.messages import Mention, Message, Quote
from runtime.conversation import Conversation
from storage.files import File
from storage.identity import Chat

START = "2026-03-02 09:00"
"""A Monday."""


@dataclass(frozen=True)
class Heard:
    at: datetime
    chat: str
    text: str
    at_list: str
    calls: list[tuple[str, bool]]
    """Each function's name, and whether it did its job."""
    file: File | None = None
    """The file or picture that followed the text."""

    @property
    def ok(self):
        return bool(self.calls) and all(ok for _, ok in self.calls)


class TestBot:
    __test__ = False

    def __init__(self, settings, database, start=START, groups_start_full=True):
        self.zone = settings.timezone
        self.conversation = Conversation(
            settings, database, self.local(start), groups_start_full=groups_start_full
        )
        self.services = self.conversation.bot.services
        self.people = {}
        self.message_ids = itertools.count(1)

    @property
    def now(self):
        return self.conversation.clock().astimezone(self.zone)

    def local(self, text):
        return datetime.fromisoformat(text).replace(tzinfo=self.zone)

    def member(self, member_id, name, group=None):
        """Someone in one chat: the group of this id, or else their private one."""
        self.people[member_id] = name
        chat = Chat(self.conversation.account, group or member_id, is_group=group is not None)
        person = Person(self, chat, member_id, name)
        self.conversation.platform.notice(person.message(""))
        return person

    def wait_until(self, local_time):
        """The pushes on the way."""
        return self.collect(self.conversation.advance(self.local(local_time)))

    def wait(self, **length):
        return self.collect(self.conversation.advance(self.conversation.clock() + timedelta(**length)))

    def collect(self, messages):
        return [
            Heard(
                said.at.astimezone(self.zone).replace(tzinfo=None),
                said.message.chat.id,
                said.message.text,
                said.message.at_list,
                [(entry["call"]["name"], bool(entry.get("ok"))) for entry in said.calls],
                said.message.file,
            )
            for said in messages
        ]


@dataclass(frozen=True)
class Person:
    bot: TestBot
    chat: Chat
    id: str
    name: str

    def says(self, text, **fields):
        """To the bot, which must answer with exactly one message. `@name` mentions any known member."""
        [reply] = self.sends(text, **fields)
        return reply

    def chats(self, text, **fields):
        """Without mentioning the bot. The answer, or None."""
        return next(iter(self.sends(text, to_bot=False, **fields)), None)

    def sends(self, text, **fields):
        return self.bot.collect(self.bot.conversation.hear(self.message(text, **fields)))

    def message(self, text, quoting=None, **fields):
        """`quoting` is a message of the bot's, or another member's text."""
        if quoting:
            from_bot = isinstance(quoting, Heard)
            fields["quote"] = Quote(text=quoting.text if from_bot else quoting, from_bot=from_bot)
        mentions = [Mention(id=key, name=name) for key, name in self.bot.people.items() if f"@{name}" in text]
        defaults = {
            "id": str(next(self.bot.message_ids)),
            "at": self.bot.now,
            "to_bot": True,
            "mentions": mentions,
        }
        return Message(
            chat=self.chat, sender_id=self.id, sender_name=self.name, text=text, **defaults | fields
        )
