"""What the daemon asks of a chat platform, and what it offers in return."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import ClassVar, NamedTuple, Protocol, runtime_checkable

from pydantic import BaseModel, ConfigDict, Field

from platforms.messages import Attachment, Message, Outgoing, SendResult
from storage.identity import Chat, Roster


class PlatformError(Exception):
    """A mistake of the operator's that keeps an account from starting. The text says what to do."""


@dataclass(frozen=True, slots=True)
class Capabilities:
    max_text: int = 2000
    """Characters in one message; longer text is split."""
    groups: bool = True
    mentions: bool = True
    """Without real mentions, the platform names the member in the text."""
    names: bool = True
    """Where the platform does not say what members are called, they name themselves."""
    files: bool = False
    """Whether a file that a member sends can be fetched."""
    max_upload: int = 0
    """Bytes of a file or a picture that the bot can send. With 0 it can send none."""
    push_window: timedelta | None = None
    """How long after a member's last message a push is still sure to be accepted."""
    group_push_window: timedelta | None = None
    """The same for a group, from the last message there that the bot was given."""
    max_in_a_row: int | None = None
    """How many messages may follow a member's last one."""
    idempotent: bool = False
    """Whether a send under an earlier key gives that send's result, even after a restart or in other words."""


class LinkState(NamedTuple):
    up: bool
    detail: str = ""
    """Why it is down, for the operator."""


class Listener(Protocol):
    """Called from the platform's own threads. No call waits for a handler, and none raises."""

    def on_message(self, message: Message) -> None: ...

    def on_link_change(self) -> None: ...

    def on_late_acknowledgement(self, key: str) -> None:
        """A send that had ended as unknown turned out to be delivered."""


def has_stored_all(listener: Listener) -> bool:
    """No cursor is saved until this holds. A listener that lets messages wait in memory has such a method."""
    return bool(getattr(listener, "has_stored_all", lambda: True)())


class Platform(Protocol):
    @property
    def capabilities(self) -> Capabilities: ...

    @property
    def link(self) -> LinkState: ...

    def start(self, listener: Listener) -> None:
        """Return at once, and keep connecting in the background until `stop`."""

    def stop(self) -> None:
        """Return within a second, whatever the other side is doing."""

    def probe(self) -> bool:
        """Make a fresh round trip. Late acknowledgements are reported before this returns true."""

    def send(self, message: Outgoing) -> SendResult:
        """Try once, within a deadline. Never resend."""

    def roster(self, group_id: str) -> Roster | None:
        """From a cache where possible, and without a long wait. None when the platform cannot tell."""

    def fetch(self, attachment: Attachment, max_bytes: int) -> bytes:
        """Within a deadline, and no more than `max_bytes` + 1 of it. It raises `OSError` if it cannot."""


@runtime_checkable
class Transcriber(Protocol):
    """A platform that turns a voice message into text when it is asked to."""

    def transcribe(self, attachment: Attachment) -> str:
        """Within a deadline. It raises `OSError` if it cannot."""


@runtime_checkable
class Historian(Protocol):
    """A platform that can be asked for what was written while the link was down."""

    def history(self, chat: Chat, since: datetime, limit: int) -> list[Message]:
        """The newest `limit` at most, oldest first, with the ids that they had live, and none of the bot's own.

        Within a deadline. It raises `OSError` if it cannot.
        """


class AccountSettings(BaseModel):
    """What every entry of `accounts` has. Each platform's subclass adds its own keys."""

    model_config = ConfigDict(defer_build=True, extra="forbid", frozen=True, coerce_numbers_to_str=True)

    remedy: ClassVar[str] = "check the network and the account's settings"
    """What the operator can do when the account is down."""

    platform: str
    id: str = Field(default_factory=lambda fields: fields.get("platform", ""), pattern=r"^[\w.-]+$")
    groups: list[str] = []
    private: list[str] = []
    send_per_minute: int = Field(default=0, ge=0)

    def connect(self, folder: Path) -> Platform:
        """Build the platform, which may keep state in `folder`.

        Its module is imported only here, so that an unused one costs nothing.
        """
        raise NotImplementedError

    def check(self, folder: Path) -> str:
        """Say what can be seen to be well without logging in, taking a message or writing to `folder`.

        It raises `OSError` for what `remedy` mends, and `PlatformError` with a remedy of its own.
        """
        raise NotImplementedError
