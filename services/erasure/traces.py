"""A member's words in requests, replies and kept messages, including where the bot repeated them to others."""

import json
from collections.abc import Collection

from sqlalchemy import and_, delete, false, or_, select, update

from services.erasure.rows import id_chunks, in_account
from storage.database import Database
from storage.identity import Chat, Member
from storage.inbox import without
from storage.pruning import WAITING, delete_in_chunks
from storage.tables.base import Json
from storage.tables.chatlog import ChatLineRow
from storage.tables.queues import Delivery, OutboxRow, RequestRow
from storage.tables.records import RecordRow
from storage.tables.reminders import ReminderRow

_FINISHED = RequestRow.finished_at.is_not(None)
_GONE = OutboxRow.state.in_([Delivery.SENT, Delivery.WITHDRAWN])


def erase_own(database: Database, member: Member, request_id: int) -> None:
    """A message leaves a blank in its place, so that a redelivery cannot bring it back."""
    for chunk in id_chunks(
        database, RequestRow, RequestRow.sender == member, RequestRow.id < request_id, _FINISHED
    ):
        with database.write() as session:
            rows = session.scalars(select(RequestRow).where(chunk)).all()
            session.execute(delete(OutboxRow).where(OutboxRow.request_id.in_([row.id for row in rows])))
            for row in rows:
                envelope = {key: row.message[key] for key in ("id", "chat", "at", "to_bot")}
                row.message = envelope | {"sender_id": "", "sender_name": "", "text": ""}
                row.sender, row.calls, row.steps, row.reply = row.chat.member(""), [], [], ""
    delete_in_chunks(database, OutboxRow, OutboxRow.chat == member.private_chat)
    theirs = in_account(ChatLineRow.chat, member.account), ChatLineRow.member_id == member.id
    for chunk in id_chunks(database, ChatLineRow, *theirs):
        with database.write() as session:
            session.execute(update(ChatLineRow).where(chunk).values(member_id="", member_name="", text=""))


def erase_echoes(
    database: Database, member: Member, names: Collection[str], groups: Collection[Chat]
) -> None:
    """Drop the copies of team reports, summaries and the like. What others wrote, or still wait for, stays."""
    others = in_account(RequestRow.chat, member.account), RequestRow.sender != member, _FINISHED
    for chunk in id_chunks(database, RequestRow, *others):
        with database.write() as session:
            rows = session.scalars(select(RequestRow).where(chunk)).all()
            echoes = [row for row in rows if _echoes(row, names, groups)]
            for row in echoes:
                row.message = {key: value for key, value in row.message.items() if key != "quote"}
                row.calls = without(row.calls, "said")
                row.steps, row.reply = [], ""
            session.execute(delete(OutboxRow).where(_GONE, OutboxRow.request_id.in_([r.id for r in echoes])))
    named = or_(false(), *(OutboxRow.text.contains(name, autoescape=True) for name in names))
    mentioned = ("," + OutboxRow.at_list + ",").contains(f",{member.id},", autoescape=True)
    compiled = OutboxRow.reminder_id.in_(select(ReminderRow.id).where(ReminderRow.call.is_not(None)))
    in_groups = OutboxRow.chat.in_(groups) & (named | mentioned | compiled)
    in_private = (OutboxRow.account == member.account) & named & compiled
    delete_in_chunks(database, OutboxRow, _GONE & (in_groups | in_private))
    _erase_files(database, member, groups)


def _erase_files(database: Database, member: Member, groups: Collection[Chat]) -> None:
    """Nothing tells whom a file names. So one that might is dropped, unless it is still on its way."""
    files = OutboxRow.account == member.account, OutboxRow.file_name.is_not(None), ~WAITING
    asked = select(RequestRow.id, RequestRow.calls).where(
        RequestRow.id.in_(select(OutboxRow.request_id).where(*files))
    )
    of_others = [row.id for row in database.rows(asked) if any(call.get("foreign") for call in row.calls)]
    may_name = (
        OutboxRow.chat.in_(groups) | OutboxRow.request_id.in_(of_others) | OutboxRow.request_id.is_(None)
    )
    delete_in_chunks(database, OutboxRow, and_(*files, may_name))


def erase_inverses(database: Database, member: Member, names: Collection[str]) -> None:
    """Others can no longer undo what they did to this member's things. Call it while those still exist."""
    reminders = database.rows(select(ReminderRow.id).filter_by(creator=member))
    records = database.rows(select(RecordRow.id).filter_by(member=member))
    theirs = {("reminders", row.id) for row in reminders} | {("records", row.id) for row in records}
    words = [f'"{member.id}"', f':{member.id}"', *(json.dumps(n, ensure_ascii=False)[1:-1] for n in names)]

    def holds_them(inverse: Json) -> bool:
        text = json.dumps(inverse, ensure_ascii=False)
        touched = {(change["table"], change["key"][0]) for change in inverse.get("changes", ())}
        return bool(touched & theirs) or any(word in text for word in words)

    for chunk in id_chunks(database, RequestRow, in_account(RequestRow.chat, member.account), _FINISHED):
        with database.write() as session:
            for row in session.scalars(select(RequestRow).where(chunk)).all():
                if any(holds_them(entry.get("inverse", {})) for entry in row.calls):
                    row.calls = without(row.calls, "inverse")


def _echoes(row: RequestRow, names: Collection[str], groups: Collection[Chat]) -> bool:
    quote = row.message.get("quote") or {}
    shown = f"{row.reply}\n{quote.get('author_name')}\n{quote.get('text')}"
    named, foreign = any(name in shown for name in names), any(call.get("foreign") for call in row.calls)
    if row.chat in groups:  # A summary can retell their words without their name.
        return named or foreign or bool(quote)
    return named and foreign and not row.chat.is_group
