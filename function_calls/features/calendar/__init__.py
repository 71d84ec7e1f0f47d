"""Answers from the calendar, and birthdays and anniversaries."""

from function_calls.features.calendar.birthdays import announcing, occasions
from function_calls.features.calendar.birthdays import handlers as birthday_handlers
from function_calls.features.calendar.birthdays import readings as birthday_readings
from function_calls.features.calendar.dates import handlers, readings
from function_calls.registry import declare
from function_calls.spec import Functions
from function_calls.understanding.rules import Rules

feature = declare(
    occasions.FEATURE,
    "日历",
    Functions.joined(handlers.functions, birthday_handlers.functions, announcing.functions),
    Rules.joined(readings.rules, birthday_readings.rules),
    aliases=("万年历", "生日", "纪念日"),
    items=occasions.items,
    agenda=announcing.on_the_agenda,
)
