"""Handling a failed request once more, where that cannot do anything twice or mean something else by now."""

from sqlalchemy import select

from function_calls.journal import Entry
from function_calls.registry import Registry
from function_calls.router import MAX_ATTEMPTS
from platforms.messages import Message
from services.hub import Services
from storage.inbox import Request
from storage.tables.queues import RequestRow, Route


class Unsafe(Exception):
    """The text tells the operator why the request is not tried again."""


def admit_again(services: Services, registry: Registry, request_id: int) -> Request:
    """A new request with the same message. It is the member's latest, so the old one cannot be admitted twice."""
    with services.database.transaction():
        row = services.inbox.get(request_id)
        if reason := obstacle(services, registry, row) if row else "这条请求已经清理掉了。":
            raise Unsafe(reason)
        assert row is not None
        message = Message.model_validate(row.message | {"id": f"again {row.id}"})
        stored = message.model_dump(mode="json", exclude_defaults=True)
        request = services.inbox.add(row.chat, message.id, row.sender, stored)
        if request is None:
            raise Unsafe("已经重办过了。")
        return request


def obstacle(services: Services, registry: Registry, row: RequestRow) -> str:
    """Why it may not be tried again; empty if it may."""
    message, entries = Message.model_validate(row.message), [Entry.model_validate(e) for e in row.calls]
    functions = [registry.functions.get(entry.call.name) for entry in entries]
    zone = services.directory.zone(row.sender)
    later = select(RequestRow.id).where(RequestRow.id > row.id, RequestRow.sender == row.sender).limit(1)
    if row.finished_at is None:
        return "还在处理中。"
    if any(entry.ok for entry in entries) or not (entries or row.route == Route.UNANSWERED):
        return "它已经办成了全部或一部分，重办会重复。"
    if message.by_operator or any(entry.schedule_id for entry in entries):
        return "这不是成员发来的消息。"
    if any(not each or (each.writes and (each.slow or not each.is_built_in)) for each in functions):
        return "它可能已经办了一部分，重办会重复。"
    # Intake refuses without steps, and keeps only the start of the text. A password is struck out.
    if not row.steps or "******" in message.text or message.attachment or not message.to_bot:
        return "原来的消息没有完整保存，请对方再发一次。"
    if row.attempts > MAX_ATTEMPTS:
        return "已经试过几次都出错，请对方换个说法。"
    if not services.access.allows(row.chat):
        return "这个聊天没有启用。"
    if message.at.astimezone(zone).date() != services.clock().astimezone(zone).date():
        return "这不是今天的消息，请对方再说一次。"
    if services.database.rows(later):
        return "后来又有这位成员的请求，可能已经办过了。"
    topics = services.topics.current(row.chat, row.sender.id, message.at)
    if any(topic.raised_at >= row.received_at for topic in topics):
        return "我随后问过或提醒过对方，要等对方自己回答。"
    return ""
