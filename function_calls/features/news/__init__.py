"""Headlines."""

from function_calls.features.news import handlers, readings
from function_calls.registry import declare

feature = declare("news", "新闻", handlers.functions, readings.rules, aliases=("资讯", "新闻查询"))
