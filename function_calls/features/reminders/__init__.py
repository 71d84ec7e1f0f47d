"""Setting, listing, changing and cancelling reminders."""

from function_calls.features.reminders import handlers, readings
from function_calls.features.reminders.handlers.restoring import restored
from function_calls.features.reminders.handlers.selection import visible_to
from function_calls.features.reminders.tracked import Tracked
from function_calls.registry import declare
from function_calls.understanding.references import Item
from platforms.messages import Message
from services.hub import Services
from services.switches import Default


def _items(services: Services, message: Message) -> list[Item]:
    reminders = visible_to(services, message, services.access.role(message.sender, message.chat))
    # No words point at the last. Through it a reading reaches the rest of the chat's reminders.
    tracked = Item("", Tracked(services, message), is_current=False)
    return [*(Item(reminder.content, reminder, reminder.is_live) for reminder in reminders), tracked]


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
