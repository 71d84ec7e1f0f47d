"""Pasted and quoted notices, which become an offer of reminders."""

from function_calls.features.notices import handlers, readings
from function_calls.features.notices.pictures import see_notice
from function_calls.registry import declare

feature = declare(
    "notices", "读通知", handlers.functions, readings.rules, aliases=("通知识别",), sees=see_notice
)
