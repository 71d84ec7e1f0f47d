"""A member has their own data deleted."""

from function_calls.features.privacy import handlers, readings
from function_calls.registry import declare
from services.switches import Default

feature = declare("privacy", "个人数据", handlers.functions, readings.rules, default=Default.ALWAYS)
