"""Setting, listing, changing and cancelling reminders."""

from function_calls.features.reminders import handlers, readings
from function_calls.features.reminders.handlers.restoring import restored
from function_calls.registry import declare
from services.switches import Default

feature = declare(
    "reminders",
    "提醒",
    handlers.functions,
    readings.rules,
    default=Default.ALWAYS,
    aliases=("闹钟",),
    restored=restored,
)
