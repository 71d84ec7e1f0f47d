"""What comes in from a chat platform, and what goes out to it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import Annotated, Literal, NamedTuple

from pydantic import AwareDatetime, BaseModel, BeforeValidator, ConfigDict

from storage.files import File
from storage.identity import Chat, Member


def storable(text: str) -> str:
    """Half an emoji cannot be encoded, and PostgreSQL refuses NUL."""
    return text.encode(errors="ignore").decode().replace("\0", "")


Text = Annotated[str, BeforeValidator(lambda value: storable(value) if isinstance(value, str) else value)]


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)


class Mention(_Frozen):
    id: Text
    name: Text
    """As it stands after the @ in the message's text."""


class Attachment(_Frozen):
    name: Text
    ref: Text
    """Whatever its platform needs to fetch it."""


class Quote(_Frozen):
    text: Text
    author_name: Text = ""
    from_bot: bool = False
    kind: Literal["text", "voice", "picture", "file"] = "text"
    attachment: Attachment | None = None


class Message(_Frozen):
    id: Text
    chat: Chat
    sender_id: Text
    sender_name: Text = ""
    at: AwareDatetime
    """When it was written, which is what its time words resolve against."""
    text: Text
    """Without the bot's own mention. Other members' mentions stay in it, as `@name`.

    For a voice message, the platform's transcript if it came with one. For a picture, the words sent with it.
    """
    to_bot: bool
    """True in a private chat, and in a group when the bot was really mentioned."""
    mentions: tuple[Mention, ...] = ()
    """Members other than the bot. For a join, the newcomers, with an empty id if only the name is known."""
    quote: Quote | None = None
    kind: Literal["text", "voice", "picture", "file", "recall", "join"] = "text"
    recalled_id: Text = ""
    """For a recall: the id of the message that was taken back."""
    attachment: Attachment | None = None
    """For a file, a picture or a voice message, on a platform that can hand it over."""
    missed: bool = False
    """Whether it was written while the link was down."""
    by_operator: bool = False
    """Whether it comes from the dashboard, in the operator's own name or in a member's."""

    @property
    def sender(self) -> Member:
        return self.chat.member(self.sender_id)


@dataclass(frozen=True, slots=True)
class Outgoing:
    key: str
    """The same for every attempt at this message: the idempotency key, and what a late acknowledgement names."""
    chat: Chat
    text: str
    at_list: str = ""
    """Bare member ids joined by commas, or `EVERYONE`. The platform adds the visible names."""
    names: Mapping[str, str] = field(default_factory=dict)
    """The names that members have chosen, by id, for a platform that knows none."""
    file: File | None = None
    """It is sent in place of the text, and mentions nobody."""


class Outcome(Enum):
    SENT = "sent"
    FAILED = "failed"
    """Certainly not delivered, and worth another try."""
    REFUSED = "refused"
    """Not delivered, and trying again cannot help."""
    HELD = "held"
    """Not delivered: the chat is shut until someone writes in it again, or for `retry_after_s` if that is given.

    The account is not failing, and the message loses none of its tries.
    """
    UNKNOWN = "unknown"
    """It left, and no answer came."""


class SendResult(NamedTuple):
    outcome: Outcome
    detail: str = ""
    retry_after_s: float | None = None
    """How long the whole chat should rest: with `FAILED` for a rate limit, with `HELD` for a known end.

    It does not count as a failure.
    """
    tried: bool = True
    """False if the message never went to the platform, so that it uses none of the account's pace."""
    pending: bool = False
    """With `UNKNOWN`, on an idempotent platform: asking again under the same key may settle it."""
