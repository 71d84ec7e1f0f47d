"""Fragments in the database. Each belongs to one member in one chat."""

from collections import Counter
from collections.abc import Collection, Sequence
from datetime import date

from sqlalchemy import ColumnElement, delete, func, select, update

from services.clock import Clock
from services.reports.model import Fragment, Kind, Note
from storage.database import Database
from storage.identity import Chat, Member
from storage.tables.reports import FragmentRow

MAX_PER_DAY = 100


class TooManyFragments(Exception):
    pass


class Fragments:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    def add(self, chat: Chat, member_id: str, name: str, notes: Sequence[Note]) -> list[Fragment]:
        """The new ones. A note that is there already is passed over, so a block can be pasted again."""
        owner = _owned(chat, member_id)
        with self._database.write() as session:
            known = [f.note for f in self._select(owner, FragmentRow.day.in_({note.day for note in notes}))]
            fresh = [note for note in dict.fromkeys(notes) if note not in known]
            if fresh and max(Counter(note.day for note in known + fresh).values()) > MAX_PER_DAY:
                raise TooManyFragments
            last = session.scalar(select(func.max(FragmentRow.number)).where(owner)) or 0
            rows = [
                FragmentRow(chat=chat, member_id=member_id, member_name=name, number=n, **self._columns(note))
                for n, note in enumerate(fresh, last + 1)
            ]
            session.add_all(rows)
            session.flush()
            return [_fragment(row) for row in rows]

    def revise(self, fragment: Fragment, note: Note) -> Fragment:
        with self._database.write() as session:
            session.execute(update(FragmentRow).filter_by(id=fragment.id).values(self._columns(note)))
            return self._select(FragmentRow.id == fragment.id)[0]

    def delete(self, fragments: Collection[Fragment]) -> None:
        with self._database.write() as session:
            session.execute(delete(FragmentRow).where(FragmentRow.id.in_([f.id for f in fragments])))

    def of_member(self, chat: Chat, member_id: str, first: date, last: date) -> list[Fragment]:
        return self._select(_owned(chat, member_id), FragmentRow.day.between(first, last))

    def touching(self, chat: Chat, member_id: str, first: date, last: date) -> list[Fragment]:
        """Those of these days, and the plans made for them."""
        due = (FragmentRow.due_first <= last) & (FragmentRow.due_last >= first)
        return self._select(_owned(chat, member_id), FragmentRow.day.between(first, last) | due)

    def of_chat(self, chat: Chat, first: date, last: date) -> list[Fragment]:
        return self._select(FragmentRow.chat == chat, FragmentRow.day.between(first, last))

    def count(self, chat: Chat, first: date, last: date, member_id: str | None = None) -> int:
        whose = _owned(chat, member_id) if member_id else FragmentRow.chat == chat
        with self._database.read() as session:
            return (
                session.scalar(select(func.count()).where(whose, FragmentRow.day.between(first, last))) or 0
            )

    def numbered(self, chat: Chat, member_id: str, number: int) -> Fragment | None:
        return next(iter(self._select(_owned(chat, member_id), FragmentRow.number == number)), None)

    def latest(self, chat: Chat, member_id: str) -> Fragment | None:
        newest = select(func.max(FragmentRow.id)).where(_owned(chat, member_id)).correlate(None)
        return next(iter(self._select(FragmentRow.id == newest.scalar_subquery())), None)

    def with_ids(self, member: Member, ids: Collection[int]) -> list[Fragment]:
        """Only the member's own, in whichever chat."""
        found = self._select(FragmentRow.member_id == member.id, FragmentRow.id.in_(ids))
        return [fragment for fragment in found if fragment.chat.account == member.account]

    def authors(self, chat: Chat, first: date, last: date) -> dict[str, str]:
        """Ids to the names that they last wrote under."""
        query = (
            select(FragmentRow.member_id, FragmentRow.member_name)
            .where(FragmentRow.chat == chat, FragmentRow.day.between(first, last))
            .order_by(FragmentRow.id)
        )
        return dict(self._database.rows(query))

    def _select(self, *conditions: ColumnElement[bool]) -> list[Fragment]:
        query = select(FragmentRow).where(*conditions).order_by(FragmentRow.day, FragmentRow.id)
        with self._database.read() as session:
            return [_fragment(row) for row in session.scalars(query)]

    def _columns(self, note: Note) -> dict[str, object]:
        due_first, due_last = note.due or (None, None)
        return {
            "kind": note.kind.value,
            "text": note.text,
            "day": note.day,
            "due_first": due_first,
            "due_last": due_last,
            "changed_at": self._clock(),
        }


def _owned(chat: Chat, member_id: str) -> ColumnElement[bool]:
    return (FragmentRow.chat == chat) & (FragmentRow.member_id == member_id)


def _fragment(row: FragmentRow) -> Fragment:
    due = (row.due_first, row.due_last) if row.due_first and row.due_last else None
    note = Note(Kind(row.kind), row.text, row.day, due)
    return Fragment(row.id, row.chat, row.member_id, row.member_name, row.number, note)
