"""What a member calls others, and their time zone."""

from function_calls.features.members import handlers, readings
from function_calls.registry import declare
from services.switches import Default

feature = declare("members", "称呼和时区", handlers.functions, readings.rules, default=Default.ALWAYS)
