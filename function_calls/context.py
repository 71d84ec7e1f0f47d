"""What a handler knows about the request that it serves."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime
from zoneinfo import ZoneInfo

from function_calls.registry import Registry
from function_calls.screen import Screen
from function_calls.spec import Function, Refusal
from platforms.base import Capabilities
from platforms.messages import Mention, Message
from services.access import Role
from services.hub import Services
from services.records import Item, Records
from services.steps import StepRecorder
from storage.files import MAX_FILE, File
from storage.identity import OPERATOR, Chat, Member, fallback_name
from storage.outbox import Letter
from storage.tables.base import Json
from storage.tables.queues import Priority


@dataclass(frozen=True, slots=True)
class Context:
    services: Services
    registry: Registry
    message: Message
    request_id: int
    role: Role
    now: datetime
    """When the request was made, in the member's zone, however late it is handled."""
    mentions: tuple[Mention, ...]
    steps: StepRecorder
    platform: Capabilities
    """What this chat's platform can do, so that no reply suggests what it cannot."""
    schedule_id: int | None = None
    """The reminder that made this call, if no member has just asked."""
    function: Function | None = None
    """The one whose handler is running."""
    screen: Screen | None = None
    """For the operator's request, in which case nothing is said in the chat but what is meant for others."""

    @property
    def chat(self) -> Chat:
        return self.message.chat

    @property
    def sender(self) -> Member:
        return self.message.sender

    @property
    def sender_name(self) -> str:
        return self.message.sender_name or fallback_name(self.message.sender_id)

    def require_member(self) -> None:
        """For what is the sender's own, such as a punch. The operator is no member."""
        if self.sender.id == OPERATOR:
            raise Refusal("这是给哪位成员的？请先选一位成员，或者写上名字。什么都没有做。")

    def oneself(self) -> dict[str, str]:
        """The sender's id and name, as the one whom something is for."""
        self.require_member()
        return {self.sender.id: self.sender_name}

    @property
    def today(self) -> date:
        return self.now.date()

    @property
    def zone(self) -> ZoneInfo:
        assert isinstance(self.now.tzinfo, ZoneInfo)
        return self.now.tzinfo

    def records(self, model: type[Item]) -> Records[Item]:
        """This feature's items of one model in this chat. Writes join the handler's transaction."""
        assert self.function is not None
        services, feature, writes = self.services, self.function.feature.name, bool(self.function.writes)
        return Records(
            services.database,
            services.clock,
            model,
            feature,
            self.chat,
            self.sender,
            self.sender_name,
            writes,
        )

    def open_topic(self, kind: str, data: Json) -> None:
        """Let the sender follow up on this, for a few minutes without mentioning the bot."""
        if self.schedule_id is None and self.screen is None:
            self.services.topics.open(self.chat, kind, [(self.sender.id, data)])

    def hint(self, words: str) -> str:
        """Mark the part of a reply that says what to type next. The dashboard has buttons, and leaves it out."""
        if self.screen:
            self.screen.hints.append(words)
        return words

    def tell_now(self, text: str) -> None:
        """Send a word ahead of the result, before the handler's first write. A scheduled call says nothing."""
        if self.schedule_id is None:
            with self.services.database.apart():
                self.send(text, "", None)

    def send(self, text: str, at_list: str, merge: str | None) -> None:
        if self.screen is None:
            self.services.outbox.put(self.letter(text, at_list, merge))
        else:
            self.tell(text, [key for key in at_list.split(",") if key != self.sender.id])

    def tell(self, text: str, member_ids: Iterable[str]) -> None:
        """Let these members know what the operator has done."""
        hearers = [key for key in member_ids if key and key != OPERATOR]
        if self.screen and hearers and self.services.access.allows(self.chat):
            self.services.outbox.put(self.screen.letter(self.chat, text, hearers, self.request_id))

    def send_file(self, file: File, text: str, at_list: str, merge: str | None) -> None:
        if self.screen:
            self.screen.file = file
        elif len(file.content) <= MAX_FILE:
            self.services.parcels.put(self.letter(text, at_list, merge), file)
        elif file.optional:
            self.send(text, at_list, merge)
        else:
            raise Refusal(f"文件「{file.name}」太大了，最多 {MAX_FILE // 2**20} MB，所以这件事没有办。")

    def letter(self, text: str, at_list: str, merge: str | None) -> Letter:
        in_group = self.chat.is_group
        if self.schedule_id is not None:
            return Letter(
                self.chat,
                text,
                at_list if in_group else "",
                priority=Priority.PUSH,
                reminder_id=self.schedule_id,
                due_at=self.now,
                zone=self.zone.key,
            )
        return Letter(
            self.chat,
            text,
            (at_list or self.sender.id) if in_group else "",
            addressee=self.sender_name if in_group else "",
            merge=merge,
            request_id=self.request_id,
        )
