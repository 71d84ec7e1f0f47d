"""What is on: the agenda, the morning brief and the feed for calendar apps."""

from function_calls.features.agenda import handlers, readings, setting_up
from function_calls.features.agenda.gathering import firings
from function_calls.registry import declare

feature = declare(
    "agenda",
    "日程",
    handlers.functions,
    readings.rules,
    aliases=("安排",),
    agenda=firings,
    steps=setting_up.STEPS,
)
