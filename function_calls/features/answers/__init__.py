"""Answers to the bot's own questions."""

from function_calls.features.answers import handlers, readings
from function_calls.registry import declare
from services.switches import Default

feature = declare("answers", "问答", handlers.functions, readings.rules, default=Default.ALWAYS)
