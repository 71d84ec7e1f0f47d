"""Setting, listing, changing and cancelling reminders."""

from function_calls.features.reminders import handlers, readings
from function_calls.features.reminders.handlers.restoring import restored
from function_calls.features.reminders.handlers.selection import visible_to
from function_calls.registry import declare
from function_calls.understanding.references import Item
from platforms.messages import Message
from services.hub import Services
from services.switches import Default


def _items(services: Services, message: Message) -> list[Item]:
    reminders = visible_to(services, message, services.access.role(message.sender, message.chat))
    return [Item(reminder.content, reminder, reminder.is_live) for reminder in reminders]


feature = declare(
    "reminders",
    "提醒",
    handlers.functions,
    readings.rules,
    default=Default.ALWAYS,
    aliases=("闹钟",),
    restored=restored,
    items=_items,
)
