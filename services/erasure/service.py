"""The order of an erasure. Every step can run again, so one that was cut short is simply repeated."""

import json
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Select, Text, cast, delete, select, update

from services.clock import Clock
from services.directory import Directory
from services.erasure import shared_books, traces
from services.erasure.rows import id_chunks, in_account
from services.ledger.book import Books
from services.preferences import Preferences
from services.records import MEMBERS
from services.reminders import Reminders, refusals
from services.roasts import Roasts
from storage.database import Database
from storage.identity import Chat, Member
from storage.outbox import Letter, Outbox
from storage.pruning import delete_in_chunks
from storage.tables.attendance import (
    AttendanceDayRow,
    AttendanceLogRow,
    AttendanceMemberRow,
    AttendancePresenceRow,
    AttendanceStretchRow,
    AttendanceTermRow,
)
from storage.tables.chatlog import ChatLineRow
from storage.tables.chats import TokenUseRow, TopicRow
from storage.tables.ledger import BatchRow, EntryRow
from storage.tables.queues import OutboxRow, Priority, RequestRow
from storage.tables.records import RecordRow
from storage.tables.reminders import MarkRow, NagRow, ReminderRow
from storage.tables.reports import FragmentRow

_KEPT_PREFERENCES = ("roast_wish",)
"""Losing it would expose the member again. Roles belong to the account or the group, and stay too."""


@dataclass(frozen=True, slots=True)
class Erased:
    shared_books: int
    """The groups' ledgers in which the amounts stay, under no name."""


@dataclass(frozen=True)
class Erasure:
    database: Database
    clock: Clock
    preferences: Preferences
    directory: Directory
    outbox: Outbox
    reminders: Reminders
    books: Books
    roasts: Roasts

    def erase(self, member: Member, request_id: int) -> Erased:
        """Call it before the first write of a unit: the bulk commits in chunks, and the rest with the unit.

        The request that asks for it is kept, and until the end so is the question that it answers.
        """
        database = self.database
        with database.apart():
            names, groups = self._known_as(member)
            traces.erase_echoes(database, member, names, groups)
            traces.erase_inverses(database, member, names)
            self._erase_reminders(member)
            self._leave_others_reminders(member)
            self._erase_records(member)
            self._leave_others_records(member)
            books = shared_books.books_naming(database, member, names, groups)
            for book in books:
                present = self.directory.small_group_members(book) or {}
                shared_books.take_name_off(database, self.books, book, member.id, names, present)
            traces.erase_own(database, member, request_id)
        with database.transaction():
            self._erase_topics(member, names, groups)
            self.preferences.erase([member, member.private_chat], keep=_KEPT_PREFERENCES)
            self.directory.forget_aliases_for(member)
            refusals.forget_name(self.preferences, member)
            self.roasts.forget(member)
            database.after_commit(database.drop_old_pages)
        return Erased(len(books))

    def _known_as(self, member: Member) -> tuple[set[str], set[Chat]]:
        """The names that they have gone by, and the groups that they have been in."""
        queries: tuple[Select[Any, Any], ...] = (
            select(RequestRow.chat, RequestRow.message["sender_name"].as_string()).filter_by(sender=member),
            select(ReminderRow.chat, ReminderRow.creator_name).filter_by(creator=member),
            select(RecordRow.chat, RecordRow.member_name).filter_by(member=member),
            *(
                select(chat, name).filter_by(member_id=member.id).where(in_account(chat, member.account))
                for chat, name in (
                    (ChatLineRow.chat, ChatLineRow.member_name),
                    (FragmentRow.chat, FragmentRow.member_name),
                    (AttendanceMemberRow.chat, AttendanceMemberRow.name),
                    (EntryRow.book, EntryRow.member_name),
                )
            ),
        )
        seen = [(chat, roster.names[member.id]) for chat, roster in self.directory.groups_of(member).items()]
        seen += [(chat, name) for query in queries for chat, name in self.database.rows(query.distinct())]
        return {name for _, name in seen if name}, {chat for chat, _ in seen if chat.is_group}

    def _erase_reminders(self, member: Member) -> None:
        theirs = (ReminderRow.creator == member) | (ReminderRow.chat == member.private_chat)
        for chunk in id_chunks(self.database, ReminderRow, theirs):
            ids = select(ReminderRow.id).where(chunk)
            with self.database.write() as session:
                session.execute(delete(OutboxRow).where(OutboxRow.reminder_id.in_(ids)))
                session.execute(delete(NagRow).where(NagRow.reminder_id.in_(ids)))
                session.execute(delete(MarkRow).where(MarkRow.reminder_id.in_(ids)))
                session.execute(delete(ReminderRow).where(chunk))
        of_them = (MarkRow.member_id == member.id) | (MarkRow.whose == member.id)
        delete_in_chunks(self.database, MarkRow, in_account(MarkRow.chat, member.account) & of_them)

    def _leave_others_reminders(self, member: Member) -> None:
        may_name = cast(ReminderRow.targets, Text).contains(member.id, autoescape=True)
        for chunk in id_chunks(
            self.database, ReminderRow, in_account(ReminderRow.chat, member.account), may_name
        ):
            with self.database.write() as session:
                for row in session.scalars(select(ReminderRow).where(chunk)).all():
                    if member.id in row.targets:
                        self._leave(row, member.id)

    def _leave(self, row: ReminderRow, member_id: str) -> None:
        """No reminder ends without its creator hearing of it."""
        reminder = self.reminders.get(row.id)
        row.targets = rest = {key: name for key, name in row.targets.items() if key != member_id}
        if reminder and (left := reminder.among(reminder.people.keys() - {member_id})).people:
            self.reminders.revise(left)
        elif not rest:
            row.schedule = row.schedule | {"rota": None}
            if reminder and self.reminders.is_pending(reminder):
                text = f"提醒 {row.number}「{row.content}」已取消：要提醒的人删除了自己的数据。需要的话请重新设置。"
                self.outbox.put(Letter(row.chat, text, row.creator.id, priority=Priority.PUSH))
            self.reminders.cancel_ids([row.id])

    def _erase_records(self, member: Member) -> None:
        database, private = self.database, member.private_chat
        for table in (
            AttendanceDayRow,
            AttendanceLogRow,
            AttendanceMemberRow,
            AttendancePresenceRow,
            AttendanceStretchRow,
            AttendanceTermRow,
            FragmentRow,
        ):
            theirs = in_account(table.chat, member.account) & (table.member_id == member.id)
            delete_in_chunks(database, table, theirs)
        made = in_account(AttendanceLogRow.chat, member.account) & (AttendanceLogRow.by_id == member.id)
        database.execute(update(AttendanceLogRow).where(made).values(by_id="", by_name=""))
        delete_in_chunks(database, RecordRow, RecordRow.member == member)
        delete_in_chunks(database, EntryRow, EntryRow.book == private)
        delete_in_chunks(database, BatchRow, BatchRow.book == private)
        # Today's count stays, or erasing would reset the daily limit.
        today = self.clock().astimezone(self.directory.default_zone).date().isoformat()
        delete_in_chunks(database, TokenUseRow, (TokenUseRow.chat == private) & (TokenUseRow.day < today))

    def _leave_others_records(self, member: Member) -> None:
        may_name = cast(RecordRow.data, Text).contains(member.id, autoescape=True)
        for chunk in id_chunks(
            self.database, RecordRow, in_account(RecordRow.chat, member.account), may_name
        ):
            with self.database.write() as session:
                for row in session.scalars(select(RecordRow).where(chunk)).all():
                    if row.data and isinstance(named := row.data.get(MEMBERS), dict) and member.id in named:
                        row.data = row.data | {
                            MEMBERS: {key: named[key] for key in named if key != member.id}
                        }

    def _erase_topics(self, member: Member, names: set[str], groups: set[Chat]) -> None:
        """Also others' that name them: a follow-up would write the name back."""
        words = [json.dumps(word, ensure_ascii=False) for word in (member.id, *names)]
        theirs: ColumnElement[bool] = TopicRow.member_id == member.id
        for word in words:
            theirs |= TopicRow.chat.in_(groups) & cast(TopicRow.data, Text).contains(word, autoescape=True)
        delete_in_chunks(self.database, TopicRow, in_account(TopicRow.chat, member.account) & theirs)
