"""Letting a chat in, and the bot's state."""

from function_calls.features.admin import handlers, readings
from function_calls.registry import declare
from services.switches import Default

feature = declare("admin", "管理", handlers.functions, readings.rules, default=Default.ALWAYS)
