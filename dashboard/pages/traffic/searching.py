"""Finds requests and outgoing messages by a member's name, a chat's name or their words."""

from collections.abc import Callable
from dataclasses import dataclass

from sqlalchemy import ColumnElement, or_

from dashboard.forms import field_text
from dashboard.names import chat_name
from dashboard.site import Problem, site
from storage.identity import Chat, Member
from storage.tables.queues import OutboxRow, RequestRow

_MAX_LENGTH = 100
_MAX_WORDS = 5
_MAX_MENTIONED = 50


@dataclass(frozen=True)
class _Word:
    text: str
    members: list[Member]
    chats: list[Chat]


def requests_sought() -> list[ColumnElement[bool]]:
    return _each_word(
        lambda word: or_(
            RequestRow.chat.in_(word.chats),
            RequestRow.sender.in_(word.members),
            RequestRow.message["sender_name"].as_string().icontains(word.text, autoescape=True),
            RequestRow.message["text"].as_string().icontains(word.text, autoescape=True),
            RequestRow.reply.contains(word.text, autoescape=True),
        )
    )


def deliveries_sought() -> list[ColumnElement[bool]]:
    def holds(word: _Word) -> ColumnElement[bool]:
        texts, at_list = (
            (OutboxRow.text, OutboxRow.addressee, OutboxRow.file_name),
            "," + OutboxRow.at_list + ",",
        )
        return or_(
            OutboxRow.chat.in_(word.chats),
            *(text.icontains(word.text, autoescape=True) for text in texts),
            *(at_list.contains(f",{one.id},", autoescape=True) for one in word.members[:_MAX_MENTIONED]),
        )

    return _each_word(holds)


def _each_word(holds: Callable[[_Word], ColumnElement[bool]]) -> list[ColumnElement[bool]]:
    query = field_text("q")
    if len(query) > _MAX_LENGTH or len(query.split()) > _MAX_WORDS:
        raise Problem(f"查找最多 {_MAX_WORDS} 个词、{_MAX_LENGTH} 个字。")
    return [holds(_word(text)) for text in query.split()]


def _word(text: str) -> _Word:
    directory = site().services.directory
    members = directory.ever_called(text)
    groups = [chat for chat in directory.groups() if text.casefold() in chat_name(chat).casefold()]
    return _Word(text, members, [*groups, *(member.private_chat for member in members)])
