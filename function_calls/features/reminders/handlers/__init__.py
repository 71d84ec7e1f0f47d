"""What each function does, and how it words its reply."""

from function_calls.features.reminders.doing import answering, cycles, history
from function_calls.features.reminders.handlers import changing, creating, ending, listing, refusing, snoozing
from function_calls.features.reminders.rotas import turns
from function_calls.spec import Functions

functions = Functions.joined(
    *(
        part.functions
        for part in (
            creating,
            listing,
            changing,
            snoozing,
            ending,
            answering,
            history,
            cycles,
            turns,
            refusing,
        )
    )
)
