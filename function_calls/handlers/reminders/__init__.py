"""Setting, listing, changing and cancelling reminders."""

from function_calls.handlers.reminders import changing, creating, ending, listing, snoozing
from function_calls.spec import Functions
from services.switches import Default

functions = Functions.joined(
    creating.functions,
    listing.functions,
    changing.functions,
    snoozing.functions,
    ending.functions,
    default=Default.ALWAYS,
)
