"""Stores what holds from a date on, so that a change leaves earlier days alone."""

from collections.abc import Collection
from datetime import date

from sqlalchemy import ColumnElement, delete, select

from storage.database import Database
from storage.identity import Chat
from storage.tables.attendance import AttendanceTermRow as Row

Timeline = list[tuple[str, str]]
"""The ISO day from which each value holds, the latest first."""


def value_on(timeline: Timeline | None, day: str, otherwise: str = "") -> str:
    for since, value in timeline or ():
        if since <= day:
            return value
    return otherwise


class Terms:
    def __init__(self, database: Database) -> None:
        self._database = database

    def timelines(self, chat: Chat, *conditions: ColumnElement[bool]) -> dict[str, dict[str, Timeline]]:
        """By member, and then by topic."""
        query = select(Row.member_id, Row.topic, Row.since, Row.value).where(Row.chat == chat, *conditions)
        found: dict[str, dict[str, Timeline]] = {}
        for member_id, topic, since, value in self._database.rows(query.order_by(Row.since.desc())):
            found.setdefault(member_id, {}).setdefault(topic, []).append((since, value))
        return found

    def put(
        self, chat: Chat, member_ids: Collection[str], topic: str, value: str, since: date, through: date
    ) -> None:
        """It replaces whatever began from `since` to `through`. What begins later still will."""
        if not member_ids:
            return
        replaced = Row.member_id.in_(member_ids), Row.since.between(str(since), str(through))
        term = {"chat": chat, "topic": topic, "since": str(since), "value": value}
        with self._database.transaction():
            self._database.execute(delete(Row).filter_by(chat=chat, topic=topic).where(*replaced))
            self._database.upsert(Row, [term | {"member_id": key} for key in member_ids])
