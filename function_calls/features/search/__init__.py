"""Searching the web."""

from function_calls.features.search import handlers, readings
from function_calls.registry import declare

feature = declare(
    "search",
    "搜索",
    handlers.functions,
    readings.rules,
    is_configured=lambda services: services.search.configured,
    aliases=("联网搜索", "网络搜索", "网页搜索", "联网"),
)
