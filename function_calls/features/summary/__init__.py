"""A group's history, and summaries of it."""

from function_calls.features.summary import handlers, readings
from function_calls.registry import declare

feature = declare(
    "summary", "群聊总结", handlers.functions, readings.rules, aliases=("总结", "聊天总结", "群总结")
)
