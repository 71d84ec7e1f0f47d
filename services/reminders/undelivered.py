"""Tells whoever set a reminder that its push did not arrive."""

from collections.abc import Sequence

from services.access import Access
from services.reminders.model import Reminder
from services.reminders.store import Reminders
from storage.identity import Chat
from storage.outbox import Letter, Outbox, Queued
from storage.tables.queues import Delivery

UNDELIVERED = "undelivered"
"""The `merge` of these notes. They belong to no reminder, so one that fails never causes another."""
_QUOTED = 20
_FATES = {
    Delivery.REFUSED: "被平台拒收了，这一次没有送到",
    Delivery.UNKNOWN: "发了几次都没有回音，可能没有送到",
    Delivery.QUEUED: "一直发不出去，我还在重试",
}


class Undelivered:
    """An owner hears once of each reminder, until one of its pushes arrives again."""

    def __init__(self, reminders: Reminders, access: Access, outbox: Outbox) -> None:
        self._reminders = reminders
        self._access = access
        self._outbox = outbox
        self._told: dict[Chat, set[int]] = {}

    def tell_owners(self, rows: Sequence[Queued], state: Delivery) -> None:
        """`state` is the one in which the rows were left."""
        chat = rows[0].chat
        told = self._told.get(chat, set())
        ids = {row.reminder_id for row in rows if row.reminder_id} - told
        for reminder in filter(None, map(self._reminders.get, sorted(ids))):
            private = reminder.creator.private_chat
            way = private if self._access.allows(private) else chat
            # A push that is still being tried will get through to its own chat as soon as a note would.
            if way != chat or state is not Delivery.QUEUED:
                self._outbox.put(_note(reminder, way, _FATES[state]))
                told = told | {reminder.id}
        self._told[chat] = told

    def note_delivery(self, rows: Sequence[Queued]) -> None:
        if told := self._told.get(rows[0].chat):
            told.difference_update(row.reminder_id for row in rows)


def _note(reminder: Reminder, way: Chat, fate: str) -> Letter:
    words = " ".join(reminder.content.split()) or "闹钟"
    words = words[:_QUOTED] + "…" * (len(words) > _QUOTED)
    where = "" if way == reminder.chat else "在群里"
    return Letter(
        way,
        f"抱歉，你{where}设的提醒 {reminder.number}「{words}」{fate}。",
        at_list=reminder.creator.id if way.is_group else "",
        addressee=reminder.creator_name if way.is_group else "",
        merge=UNDELIVERED,
    )
