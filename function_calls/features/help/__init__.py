"""What the bot can do."""

from function_calls.features.help import handlers, readings
from function_calls.registry import declare
from services.switches import Default

feature = declare("help", "帮助", handlers.functions, readings.rules, default=Default.ALWAYS)
