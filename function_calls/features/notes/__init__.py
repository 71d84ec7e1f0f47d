"""Where things are, facts to keep and things done, found again by loose questions."""

from function_calls.features.notes import handlers, readings
from function_calls.features.notes.note import Note
from function_calls.registry import declare
from function_calls.understanding.references import Item
from platforms.messages import Message
from services.hub import Services
from services.records import Records


def _items(services: Services, message: Message) -> list[Item]:
    notes = Records(services.database, services.clock, Note, "notes", message.chat, message.sender, "", False)
    return [Item(record.item.text, record) for record in notes.all()]


feature = declare(
    "notes", "备忘", handlers.functions, readings.rules, aliases=("笔记", "备忘录"), items=_items
)
