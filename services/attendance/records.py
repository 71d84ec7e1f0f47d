"""Stores each member's days. Whether a change is allowed is decided elsewhere."""

from collections.abc import Collection, Iterable
from datetime import date, datetime
from typing import Literal, NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy import select

from services.clock import Clock
from storage.database import Database
from storage.identity import Chat
from storage.tables.attendance import AttendanceDayRow as Row

Kind = Literal["in", "out"]
Mark = Literal["", "made_up", "corrected"]
Excuse = Literal["leave", "field", "trip"]
Half = Literal["morning", "afternoon"]

UNDO_DEPTH = 20


class Record(NamedTuple):
    """One member's working day. Punches are in Unix seconds."""

    member_id: str
    day: str
    zone: str = "UTC"
    in_at: int | None = None
    out_at: int | None = None
    in_mark: Mark = ""
    out_mark: Mark = ""
    morning: Excuse | Literal[""] = ""
    afternoon: Excuse | Literal[""] = ""
    note: str = ""
    morning_kind: str = ""
    """Of leave: 事假, 病假 and so on. Empty if none was said."""
    afternoon_kind: str = ""

    @property
    def punched(self) -> bool:
        return self.in_at is not None or self.out_at is not None

    @property
    def excused(self) -> bool:
        return bool(self.morning or self.afternoon)

    @property
    def seconds(self) -> int:
        """Between the two punches as they are shown, to the minute. What was worked is `Line.seconds`."""
        if self.in_at is None or self.out_at is None:
            return 0
        return (self.out_at // 60 - self.in_at // 60) * 60

    def at(self, kind: Kind) -> datetime | None:
        stamp = self.in_at if kind == "in" else self.out_at
        return None if stamp is None else datetime.fromtimestamp(stamp, ZoneInfo(self.zone))

    def without_kinds(self) -> "Record":
        return self._replace(morning_kind="", afternoon_kind="")

    def mark(self, kind: Kind) -> Mark:
        return self.in_mark if kind == "in" else self.out_mark

    def owes(self, kind: Kind) -> bool:
        """Whether this punch is neither made nor excused."""
        if kind == "in":
            return self.in_at is None and not self.morning
        return self.out_at is None and not self.afternoon


_COLUMNS = [getattr(Row, name) for name in Record._fields]


class Records:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    def between(self, chat: Chat, first: date, last: date, member_id: str | None = None) -> list[Record]:
        """In order of day, without the days that undoing has emptied."""
        query = select(*_COLUMNS).where(
            Row.chat == chat,
            Row.day.between(first.isoformat(), last.isoformat()),
            Row.in_at.is_not(None) | Row.out_at.is_not(None) | (Row.morning != "") | (Row.afternoon != ""),
        )
        if member_id is not None:
            query = query.where(Row.member_id == member_id)
        return list(map(Record._make, self._database.rows(query.order_by(Row.day, Row.member_id))))

    def on(self, chat: Chat, member_id: str, day: date) -> Record:
        return next(iter(self.between(chat, day, day, member_id)), Record(member_id, day.isoformat()))

    def put(self, chat: Chat, member_id: str, day: date, kind: Kind, at: datetime, mark: Mark) -> None:
        """Set one punch, and remember the one that it replaces."""
        with self._database.write() as session:
            row = self._row(chat, member_id, day)
            old = {"kind": kind, "at": getattr(row, f"{kind}_at"), "mark": getattr(row, f"{kind}_mark")}
            # The oldest entries are the ones that lead back to an empty day.
            row.earlier = [*row.earlier[: UNDO_DEPTH - 1], old]
            row.zone, row.changed_at = str(at.tzinfo), self._clock()
            _set(row, kind, int(at.timestamp()), mark)
            session.flush()

    def replaced(self, chat: Chat, first: date, last: date) -> list[tuple[Record, Kind]]:
        """The punches that later ones replaced, oldest first, each as a record that holds it alone."""
        query = select(Row.member_id, Row.day, Row.zone, Row.earlier).where(
            Row.chat == chat, Row.day.between(first.isoformat(), last.isoformat())
        )
        return [
            (
                Record(
                    key, day, zone, **{f"{old['kind']}_at": old["at"], f"{old['kind']}_mark": old["mark"]}
                ),
                old["kind"],
            )
            for key, day, zone, earlier in self._database.rows(query.order_by(Row.day, Row.member_id))
            for old in earlier
            if old["at"] is not None
        ]

    def last_punched(self, chat: Chat, member_id: str, since: datetime) -> date | None:
        """The day that the member's latest punch or make-up was for."""
        query = (
            select(Row.day)
            .filter_by(chat=chat, member_id=member_id)
            .where(Row.changed_at >= since, Row.in_at.is_not(None) | Row.out_at.is_not(None))
            .order_by(Row.changed_at.desc(), Row.day.desc())
        )
        with self._database.read() as session:
            day = session.scalar(query.limit(1))
        return date.fromisoformat(day) if day else None

    def undo(self, chat: Chat, member_id: str, day: date, kind: Kind | None) -> Kind | None:
        """Take back the day's latest punch, or its latest of one kind. Says which it was."""
        with self._database.write() as session:
            row = session.get(Row, (chat, day.isoformat(), member_id))
            places = [i for i, old in enumerate(row.earlier if row else []) if kind in (None, old["kind"])]
            if row is None or not places:
                return None
            earlier = list(row.earlier)
            old = earlier.pop(places[-1])
            undone: Kind = old["kind"]
            row.earlier = earlier
            _set(row, undone, old["at"], old["mark"])
            session.flush()
            return undone

    def excuse(
        self,
        chat: Chat,
        member_id: str,
        halves: Iterable[tuple[date, Collection[Half]]],
        excuse: Excuse | None,
        note: str = "",
        kind: str = "",
    ) -> None:
        """None withdraws whatever excused those halves. Only leave has a `kind`."""
        with self._database.write() as session:
            for day, parts in halves:
                row = self._row(chat, member_id, day)
                for part in parts:
                    setattr(row, part, excuse or "")
                    setattr(row, f"{part}_kind", kind if excuse == "leave" else "")
                row.note = (note or row.note) if row.morning or row.afternoon else ""
            session.flush()

    def _row(self, chat: Chat, member_id: str, day: date) -> Row:
        with self._database.write() as session:
            row = session.get(Row, (chat, day.isoformat(), member_id))
            if row is None:
                blank = Record(member_id, day.isoformat())._asdict()
                row = Row(chat=chat, earlier=[], changed_at=self._clock(), **blank)
                session.add(row)
            return row


def _set(row: Row, kind: Kind, stamp: int | None, mark: Mark) -> None:
    if kind == "in":
        row.in_at, row.in_mark = stamp, mark
    else:
        row.out_at, row.out_mark = stamp, mark
