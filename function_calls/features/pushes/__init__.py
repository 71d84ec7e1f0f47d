"""Putting any query on a schedule."""

from function_calls.features.pushes import handlers, readings
from function_calls.registry import declare
from services.switches import Default

feature = declare("pushes", "定时推送", handlers.functions, readings.rules, default=Default.ALWAYS)
